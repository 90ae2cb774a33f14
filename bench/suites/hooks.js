import assert from 'node:assert/strict'
import { building } from '../harness/contestants.js'
import { program, runNode } from '../harness/run.js'

const PEERS = ['tapable', 'tapable, HookMap', 'hookable']

const CASES = {
  sparse: 'Call a gate, 2 of 200 hooks match',
  dense: 'Call a gate, 10 of 10 hooks match',
  async: 'Call a gate, 10 of 10 async hooks match',
}

/** What each gate says of an ordinary path, `secret7` and `secret8`, for the tool `tool7`. */
const ANSWERS = {
  sparse: ['allow', 'guard7', 'allow'],
  dense: ['allow', 'guard7', 'guard8'],
  async: ['allow', 'guard7', 'guard8'],
}

function pluginOf(index) {
  const run = `({ path }) => (path === 'secret${index}' ? { decision: 'block', reason: 'guard${index}' } : undefined)`
  const hooks = [`sparse: { on: 'sparse', match: 'tool${index % 100}', run: ${run} }`]
  if (index < 10) hooks.push(`dense: { on: 'dense', run: ${run} }`, `async: { on: 'async', run: async ${run} }`)
  const meta = `{ name: 'guard${index}', namespace: 'guard${index}', apiVersion: 1 }`
  return [`src/plugins/guard${index}.js`, `export default { meta: ${meta}, hooks: { ${hooks.join(', ')} } }`]
}

const files = {
  ...Object.fromEntries(Array.from({ length: 200 }, (_, index) => pluginOf(index))),
  'registry.config.js': `import { gate } from 'unplugin-registry'
const byTool = gate({ subject: 'tool' })
export default { apiVersion: 1, kinds: { tools: {} }, hooks: { sparse: byTool, dense: byTool, async: byTool } }`,
  'src/registry.js': `import { hooks, host } from 'virtual:plugins'
globalThis.started = host.start().then(() => ({ hooks }))`,
}

export default function* ({ race, createProject }) {
  const project = createProject({ files })
  runNode(project.root, building(project, 'vite', 'registry').args)
  const verify = (stdout) => assert.deepEqual(JSON.parse(stdout), ANSWERS)
  const results = race(
    Object.fromEntries(
      ['registry', ...PEERS].map((name) => [name, { project, args: [program('hooks.js'), name], verify }]),
    ),
  )

  for (const [event, label] of Object.entries(CASES)) {
    const peers = PEERS.map((name) => ({ name, value: results[name][event] })).sort((a, b) => a.value - b.value)
    for (const peer of peers) {
      yield {
        label,
        unit: 'ns',
        value: results.registry[event],
        peer,
        isHeadline: event === 'dense' && peer === peers[0],
      }
    }
  }
}
