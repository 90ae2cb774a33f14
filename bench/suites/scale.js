import { generate } from '../generator/index.js'
import { EXECUTING, listing, listingByRunning } from '../harness/contestants.js'
import { coldAndWarm, ONCE } from '../harness/race.js'
import { count } from '../harness/rows.js'

const MEASURES = [
  ['cold', 'cold', 'wall', 'ms'],
  ['warm', 'warm', 'wall', 'ms'],
  ['cold: peak memory', 'cold', 'memory', 'MB'],
]

const SHAPES = [
  { nameOf: (size) => count(size, 'plugin'), generated: (size) => generate(size) },
  { nameOf: (size) => `One plugin of ${count(size, 'command')}`, generated: (size) => generate(1, { commands: size }) },
]

export default function* ({ sizes: { large, huge }, race, createProject }) {
  for (const { nameOf, generated } of SHAPES) {
    const [lesser, greater] = [large, huge].map((size) => createProject(generated(size)))
    const base = race(coldAndWarm(listing(lesser)), ONCE)
    const grown = race({ ...coldAndWarm(listing(greater)), peer: listingByRunning(greater, 'esbuild') }, ONCE)
    const factor = huge / large

    for (const [what, state, figure, unit] of MEASURES) {
      const row = { label: `${nameOf(huge)}, ${what}`, unit, value: grown[state][figure] }
      if (row.value === undefined) continue
      yield { ...row, peer: { name: EXECUTING, value: grown.peer[figure] } }
      yield { ...row, limit: { name: `${factor} × that at a tenth of the size`, value: factor * base[state][figure] } }
    }
  }
}
