import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { inDependencyOrder } from '../../src/compiler/4-link/order.ts'
import { idsOf, pluginsOf, problemsOf } from '../support/compile.ts'
import { configFile, createProject, pluginFile, pluginSource } from '../support/project.ts'

const holders = async (project) => (await project.json('list')).extensions.map(({ id, plugin }) => `${id} ${plugin}`)

test('dependsOn moves a plugin behind what it needs, and moves no other', async () => {
  const project = createProject({
    ...configFile(),
    ...pluginFile('a', 'commands: { x: {} }', { meta: `dependsOn: ['c'], optionalDependsOn: ['absent']` }),
    ...pluginFile('b', 'commands: { x: {} }'),
    ...pluginFile('c', 'commands: { x: {} }'),
    ...pluginFile('d'),
  })
  expect(await pluginsOf(project)).toEqual(['b', 'c', 'a', 'd'])
  expect(await idsOf(project)).toEqual(['b/commands/x', 'c/commands/x', 'a/commands/x'])
})

test('any graph gives each plugin once, and is either in order or a cycle', async () => {
  const graphs = fc.array(fc.uniqueArray(fc.nat(11), { maxLength: 2 }), { maxLength: 12 })
  await fc.assert(
    fc.property(graphs, (graph) => {
      const plugins = graph.map((needs, index) => ({
        meta: { name: String(index), dependsOn: [], optionalDependsOn: [] },
        after: needs.filter((need) => need < graph.length).map(String),
      }))
      const problems = []
      const names = inDependencyOrder(plugins, problems).map(({ meta }) => meta.name)
      const isInOrder = plugins.every(({ meta, after }) =>
        after.every((need) => names.indexOf(need) < names.indexOf(meta.name)),
      )
      expect(new Set(names).size).toBe(plugins.length)
      expect(problems.length === 0).toBe(isInOrder)
    }),
    { seed: 7, numRuns: 500 },
  )
})

describe('overrides', () => {
  const tree = {
    ...pluginFile('base', 'commands: { open: {}, save: {} }'),
    ...pluginFile('a', `commands: { mine: { overrides: 'base/commands/open' } }`),
  }
  const config = (more = '') => configFile(`kinds: { commands: { collisions: 'override' } }, ${more}`)

  test('take the id and its place, even from a later plugin', async () => {
    expect(await holders(createProject({ ...config(), ...tree }))).toEqual([
      'base/commands/open a',
      'base/commands/save base',
    ])
  })

  test('give it back when their plugin is disabled, and go with a disabled id', async () => {
    const project = createProject({ ...config(`disable: { plugins: ['a'] }`), ...tree })
    expect(await holders(project)).toEqual(['base/commands/open base', 'base/commands/save base'])
    project.write(config(`disable: { commands: ['base/commands/open'] }`))
    expect(await holders(project)).toEqual(['base/commands/save base'])
  })

  test('yield to a plugin in after that replaces by name', async () => {
    const project = createProject({
      ...configFile(`kinds: { commands: { flat: true, collisions: 'replace' } }, after: ['last']`),
      ...pluginFile('a', 'commands: { open: {} }'),
      ...pluginFile('b', `commands: { mine: { overrides: 'open' } }`),
      'last/c.js': pluginSource('c', 'commands: { open: {} }'),
    })
    expect(await holders(project)).toEqual(['open c'])
  })
})

describe('a broken plugin', () => {
  const config = (more = '') => configFile(`kinds: { panels: {}, tools: { shape: { panel: ref('panels') } } }, ${more}`)
  const broken = { 'src/plugins/file-name.js': pluginSource('side', 'panels: { main: = }') }

  test('excuses references into it, and no others', async () => {
    const tools = `tools: { a: { panel: 'side/panels/main' },\nb: { panel: 'other/panels/main' } }`
    const project = createProject({
      ...config(),
      ...broken,
      ...pluginFile('user', tools, { meta: `dependsOn: ['side']` }),
    })
    expect(await problemsOf(project)).toEqual([
      'syntax-error src/plugins/file-name.js:3',
      'unknown-reference src/plugins/user.js:4',
    ])
  })

  test.each(['side', 'file-name'])('can be disabled as %s', async (name) => {
    expect(await pluginsOf(createProject({ ...config(`disable: { plugins: ['${name}'] }`), ...broken }))).toEqual([])
  })
})

describe('sides', () => {
  const tree = {
    ...configFile(
      `kinds: { stores: { flat: true }, actions: { only: 'server' }, panels: { shape: { action: ref('actions') } } }`,
    ),
    ...pluginFile('disk', 'stores: { main: {} }', { meta: `only: 'server'` }),
    ...pluginFile('local', 'stores: { main: {} }', { meta: `only: 'client'` }),
    ...pluginFile('shop', `actions: { pay: {} }, panels: { cart: { action: 'shop/actions/pay' } }`, {
      meta: `dependsOn: ['disk']`,
    }),
  }

  test('each get their own, and may name what the other has', async () => {
    const project = createProject(tree)
    expect(await problemsOf(project)).toEqual([])
    expect(await pluginsOf(project)).toEqual(['disk', 'local', 'shop'])
    expect(await idsOf(project, '--side', 'server')).toEqual(['main', 'shop/actions/pay', 'shop/panels/cart'])
    expect(await idsOf(project, '--side', 'client')).toEqual(['main', 'shop/panels/cart'])
  })

  test('are both checked unless one is asked for', async () => {
    const project = createProject({ ...tree, ...pluginFile('user', '', { meta: `dependsOn: ['disk']` }) })
    expect(await problemsOf(project, '--side', 'server')).toEqual([])
    expect(await problemsOf(project)).toEqual(['missing-dependency src/plugins/user.js:2'])
  })
})

test('a wrong reference is offered the whole id, or one from the other side', async () => {
  const project = createProject({
    ...configFile(
      `kinds: { routes: { only: 'server' }, panels: { shape: { routes: ref('routes', { many: true }) } } }`,
    ),
    ...pluginFile('a', 'routes: { pay: {} }'),
    ...pluginFile('b', `routes: { pay: {} }, panels: { cart: { routes: ['pay', 'a/routes/pai'] } }`),
  })
  const { diagnostics } = await project.json('check', '--side', 'client')
  expect(diagnostics.map(({ hint }) => hint)).toEqual(['Did you mean "b/routes/pay"?', 'Did you mean "a/routes/pay"?'])
})

test('a default that fails its own schema is marked', async () => {
  const options = `options: {\nschema: { properties: { depth: { maximum: 3 } } },\ndefaults: { depth: 9 } }`
  expect(await problemsOf(createProject({ ...configFile(), ...pluginFile('a', options) }))).toEqual([
    'invalid-options src/plugins/a.js:5',
  ])
})

test("a plugin's broken options schema is named as the fault", async () => {
  const project = createProject({ ...configFile(), ...pluginFile('a', 'options: { schema: { required: true } }') })
  const { diagnostics } = await project.json('check')
  expect(diagnostics).toMatchObject([
    { code: 'invalid-options', message: expect.stringContaining('schema.required must be a list of property names') },
  ])
})

test('two built-ins cannot give one shared config', async () => {
  const builtin = (name: string) => `export default { meta: { name: '${name}' }, configs: { strict: {} } }`
  const config = configFile(`kinds: {}, configs: { shape: {} }, builtins: ['./a.js', './b.js']`)
  expect(await problemsOf(createProject({ ...config, 'a.js': builtin('a'), 'b.js': builtin('b') }))).toEqual([
    'duplicate-id b.js:1',
  ])
})
