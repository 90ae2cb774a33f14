import { generate } from '../generator/index.js'
import { building } from '../harness/contestants.js'
import { coldAndWarm, STATES } from '../harness/race.js'
import { count } from '../harness/rows.js'

export default function* ({ sizes: { small, medium, large }, race, createProject }) {
  // Only Vite gets the large project, and the slowest bundlers get the least, to keep the whole run to minutes.
  const half = medium / 2
  const greatest = { Vite: large, Rollup: half, Rolldown: medium, esbuild: medium, webpack: half, Rspack: medium }

  for (const [bundler, most] of Object.entries(greatest)) {
    for (const size of [small, most]) {
      const project = createProject(generate(size))
      const build = (app) => building(project, bundler.toLowerCase(), app)
      const results = race({ ...coldAndWarm(build('registry')), peer: build('table') })
      for (const state of STATES) {
        yield {
          label: `Build ${count(size, 'plugin')} with ${bundler}, ${state}`,
          unit: 'ms',
          value: results[state].wall,
          peer: { name: 'a step that runs them', value: results.peer.wall },
          isHeadline: size === large && state === 'cold',
        }
      }
    }
  }
}
