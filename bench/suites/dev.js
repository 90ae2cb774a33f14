import { generate } from '../generator/index.js'
import { verifyUse } from '../harness/contestants.js'
import { coldAndWarm, STATES } from '../harness/race.js'
import { count } from '../harness/rows.js'
import { program } from '../harness/run.js'

export default function* ({ sizes, race, createProject }) {
  for (const size of [sizes.small, sizes.large]) {
    const project = createProject(generate(size))
    const serving = (app) => ({
      project,
      args: [program('dev.js'), app, project.command, project.file],
      verify: (stdout) => verifyUse(stdout, project),
    })
    const results = race({ ...coldAndWarm(serving('registry')), peer: serving('eager-glob') })
    const beside = (state, figure) => ({
      unit: 'ms',
      value: results[state][figure],
      peer: { name: 'eager glob, zod', value: results.peer[figure] },
    })
    for (const state of STATES)
      yield { label: `Start with ${count(size, 'plugin')}, ${state}`, ...beside(state, 'start') }
    yield { label: `Edit one of ${count(size, 'plugin')}`, ...beside('cold', 'edit') }
  }
}
