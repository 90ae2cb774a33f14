import { generate } from '../generator/index.js'
import { EXECUTING, starting } from '../harness/contestants.js'
import { coldAndWarm } from '../harness/race.js'
import { count } from '../harness/rows.js'
import { program } from '../harness/run.js'

export default function* ({ sizes, race, createProject }) {
  for (const size of [sizes.small, sizes.large]) {
    const project = createProject(generate(size))
    const registered = starting(project, 'src/registry.js', ['--import', 'unplugin-registry/register'])
    const { peer, ...results } = race({
      ...coldAndWarm(registered, `\`register\`, ${count(size, 'plugin')}, `),
      ...coldAndWarm(starting(project, 'src/load-registry.js'), `\`loadRegistry\`, ${count(size, 'plugin')}, `),
      peer: starting(project, program('executed.js')),
    })
    for (const [label, { wall }] of Object.entries(results)) {
      yield { label, unit: 'ms', value: wall, peer: { name: EXECUTING, value: peer.wall } }
    }
  }
}
