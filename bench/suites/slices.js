import { generate } from '../generator/index.js'
import { building, bytesOf } from '../harness/contestants.js'
import { coldAndWarm, ONCE } from '../harness/race.js'
import { count } from '../harness/rows.js'

const CUTS = ['kind', 'extension']

export default function* ({ sizes: { large: size }, race, createProject }) {
  const projects = new Map(
    ['plugin', ...CUTS].map((split) => [split, createProject(generate(size, { config: { split } }))]),
  )
  const coldBuild = (project) => coldAndWarm(building(project, 'vite', 'registry')).cold
  const builds = Array.from(projects, ([split, project]) => [split, coldBuild(project)])
  const times = race(Object.fromEntries(builds), ONCE)
  const bytes = (split) => bytesOf(projects.get(split), 'registry', projects.get(split).firstCommands)
  const whole = bytes('plugin')

  for (const split of CUTS) {
    const label = `\`'${split}'\`, ${count(size, 'plugin')}`
    const cut = bytes(split)
    const beside = (figure) => ({
      unit: 'kB',
      value: cut[figure],
      peer: { name: "`'plugin'`", value: whole[figure] },
    })
    yield { label: `${label}: gzip for one command`, ...beside('forOne') }
    yield { label: `${label}: gzip at start`, ...beside('atStart') }
    const limit = { name: "2 × `'plugin'`", value: 2 * times.plugin.wall }
    yield { label: `${label}: cold build`, unit: 'ms', value: times[split].wall, limit }
  }
}
