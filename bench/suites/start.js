import { generate } from '../generator/index.js'
import { building, bytesOf, entryOf, starting } from '../harness/contestants.js'
import { count } from '../harness/rows.js'
import { runNode } from '../harness/run.js'

const PEERS = new Map([
  ['eager-glob', 'eager glob, zod'],
  ['lazy-glob', 'lazy glob, zod'],
  ['table', 'a bare generated table'],
])

export default function* ({ sizes, race, createProject }) {
  for (const size of [sizes.small, sizes.large]) {
    const project = createProject(generate(size))
    const apps = ['registry', ...PEERS.keys()]
    const forEachApp = (valueOf) => Object.fromEntries(apps.map((app) => [app, valueOf(app)]))
    for (const app of apps) runNode(project.root, building(project, 'vite', app).args)
    const times = race(forEachApp((app) => starting(project, entryOf('vite', app))))
    const bytes = forEachApp((app) => bytesOf(project, app))

    const label = `Start an app of ${count(size, 'plugin')}`
    for (const [app, name] of PEERS) {
      const peer = { name, value: times[app].start }
      yield {
        label,
        unit: 'ms',
        value: times.registry.start,
        peer,
        isHeadline: size === sizes.large && app === 'eager-glob',
      }
    }
    for (const [app, name] of PEERS) {
      const peer = { name, value: bytes[app].atStart }
      yield { label: `${label}: gzip loaded`, unit: 'kB', value: bytes.registry.atStart, peer }
    }
  }
}
