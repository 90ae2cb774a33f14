import { generate } from '../generator/index.js'
import { building } from '../harness/contestants.js'
import { coldAndWarm, STATES } from '../harness/race.js'
import { count } from '../harness/rows.js'

const BUNDLERS = ['Vite', 'Rollup', 'Rolldown', 'esbuild', 'webpack', 'Rspack']

export default function* ({ sizes: { small, large }, race, createProject }) {
  for (const bundler of BUNDLERS) {
    for (const size of [small, large]) {
      const project = createProject(generate(size))
      const build = (app) => building(project, bundler.toLowerCase(), app)
      const results = race({ ...coldAndWarm(build('registry')), peer: build('table') })
      for (const state of STATES) {
        yield {
          label: `Build ${count(size, 'plugin')} with ${bundler}, ${state}`,
          unit: 'ms',
          value: results[state].wall,
          peer: { name: 'a step that runs them', value: results.peer.wall },
          isHeadline: bundler === 'Vite' && size === large && state === 'cold',
        }
      }
    }
  }
}
