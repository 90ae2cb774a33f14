import { generate } from '../generator/index.js'
import { EXECUTING, listing, listingByRunning } from '../harness/contestants.js'
import { coldAndWarm, firstEver, STATES } from '../harness/race.js'
import { count } from '../harness/rows.js'

export default function* ({ sizes, race, createProject }) {
  for (const size of [sizes.small, sizes.large]) {
    const project = createProject(generate(size))
    const results = race({
      first: firstEver(listing(project)),
      ...coldAndWarm(listing(project)),
      edited: {
        ...listing(project),
        before: () => project.write({ [project.file]: `${project.read(project.file)}\n` }),
      },
      ...coldAndWarm(listing(project, '--config', 'zod.config.js'), 'zod '),
      esbuild: listingByRunning(project, 'esbuild'),
      jiti: listingByRunning(project, 'jiti'),
    })
    const { cold, esbuild, jiti } = results
    const label = `Check ${count(size, 'plugin')}`
    const isHeadline = size === sizes.large
    const [peer, slower] = [
      { name: EXECUTING, value: esbuild.wall },
      { name: 'jiti with its cache, zod', value: jiti.wall },
    ].sort((a, b) => a.value - b.value)

    for (const state of STATES) {
      yield { label: `${label}, ${state}`, unit: 'ms', value: results[state].wall, peer, isHeadline }
    }
    yield { label: `${label}, one edited`, unit: 'ms', value: results.edited.wall, peer, isHeadline }
    yield { label: `${label}, cold`, unit: 'ms', value: cold.wall, peer: slower }
    yield { label: `${label}, first run after an install`, unit: 'ms', value: results.first.wall, peer }
    for (const state of STATES) {
      yield { label: `${label} with zod, ${state}`, unit: 'ms', value: results[`zod ${state}`].wall, peer }
    }
    if (cold.cpu) {
      const beside = (figure) => ({ value: cold[figure], peer: { name: EXECUTING, value: esbuild[figure] } })
      yield { label: `${label}, cold: CPU`, unit: 'ms', ...beside('cpu') }
      yield { label: `${label}, cold: peak memory`, unit: 'MB', ...beside('memory'), isHeadline }
    }
    yield { label: `Source of ${count(size, 'plugin')}`, unit: 'kB', value: project.bytes / 1000 }
  }
}
