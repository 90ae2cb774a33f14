import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { median } from './median.js'
import { CHECKOUT, runNode } from './run.js'

/** Past the least number of rounds, a race goes on only while it has taken less than this. */
const ENOUGH_MS = 30_000

/** The rounds for runs that take seconds each. */
export const ONCE = { least: 1, most: 1 }

const mapValues = (object, change) => Object.fromEntries(Object.entries(object).map(([k, v]) => [k, change(v, k)]))

function takeTurn({ project, args, before }) {
  before?.()
  return runNode(project.root, args)
}

/**
 * A contestant is `{ project, args, before?, verify }`: the arguments of a Node process, what to do before each run,
 * and a function of its output that throws at a wrong answer. A race gives the medians of each one's figures.
 */
export const createRace =
  (rounds) =>
  (contestants, { least, most } = rounds) => {
    for (const [name, contestant] of Object.entries(contestants)) {
      try {
        contestant.verify(takeTurn(contestant).stdout)
      } catch (cause) {
        throw new Error(`The contestant "${name}" gave no right answer.`, { cause })
      }
    }

    const samples = []
    const deadline = performance.now() + ENOUGH_MS
    while (samples.length < least || (samples.length < most && performance.now() < deadline)) {
      samples.push(mapValues(contestants, (contestant) => takeTurn(contestant).figures))
    }
    return mapValues(samples[0], (figures, name) =>
      mapValues(figures, (_, figure) => median(samples.map((sample) => sample[name][figure]))),
    )
  }

/** One contestant as two. They run in this order, so the warm one finds the cache that the cold one left. */
export const coldAndWarm = (contestant, prefix = '') => ({
  [`${prefix}cold`]: {
    ...contestant,
    before() {
      contestant.project.remove('node_modules/.cache/unplugin-registry', 'src/virtual-plugins.d.ts')
      contestant.before?.()
    },
  },
  [`${prefix}warm`]: contestant,
})

/** A cold run that also has to compile the package's own code. The projects link to the checkout, so it is kept there. */
export const firstEver = (contestant) =>
  coldAndWarm({
    ...contestant,
    before: () => rmSync(join(CHECKOUT, 'node_modules/.cache/unplugin-registry'), { recursive: true, force: true }),
  }).cold

export const STATES = ['cold', 'warm']
