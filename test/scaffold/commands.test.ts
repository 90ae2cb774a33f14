import { describe, expect, test } from 'vitest'
import { BIN, configFile, createProject, pluginFile, type Project, run } from '../support/project.ts'
import { typeErrors } from '../support/tsc.ts'

const CONTRACT = `{
  name: 'demo',
  apiVersion: '0.3.1',
  builtins: ['./base.js'],
  requires: ['teardown', 'health'],
  hooks: { beforeTool: gate({ subject: 'tool' }) },
  kinds: {
    tools: {
      flat: true,
      names: /^[a-z]+(_[a-z]+)*$/,
      capabilities: { streams: 'required', cancels: 'advisory' },
      shape: {
        description: data(z.string().min(20)),
        key: data({ schema: { type: 'string', pattern: '^F[1-3]$' }, unique: true }),
        'odd */ name': data({ optional: true }),
        runner: ref('runners'),
        steps: ref('metrics', { many: true, at: 'uses.*.type' }),
        icon: code({ eager: true }),
        execute: fn(),
      },
    },
    runners: { builtinOnly: true },
    metrics: { shape: fn(), capabilities: { pure: 'required' } },
    colors: { shape: data({ schema: { type: 'string', pattern: '^#[0-9a-f]{6}$' } }), names: /^[A-Z]{3}\\d$/ },
    routes: { only: 'server' },
  },
}`
const IMPORTS = `import { code, data, defineConfig, fn, gate, ref } from 'unplugin-registry'\nimport { z } from 'zod'\n`
const BASE = `export default { meta: { name: 'base' }, runners: { node: {} }, teardown() {}, health: () => ({ ok: true }) }`

const idsOf = async (project: Project, ...args: string[]) =>
  (await project.json('list', ...args)).extensions.map(({ id }) => id)

describe('new', () => {
  test('plugins for a demanding contract pass check and tsc, and do not collide', async () => {
    const project = createProject(
      {
        'registry.config.ts': `${IMPORTS}export default defineConfig(${CONTRACT})`,
        'base.js': BASE,
        'src/main.ts': '',
      },
      { packages: ['zod'] },
    )
    expect(await project.json('new', 'web-search')).toMatchObject({
      created: ['src/plugins/web-search.ts'],
      unfinished: [],
    })
    expect(await project.json('new', '@acme/notes')).toMatchObject({
      created: ['src/plugins/acme-notes.ts'],
      unfinished: [],
    })
    expect(await project.json('check')).toEqual({ diagnostics: [] })
    expect(await idsOf(project)).toEqual(
      expect.arrayContaining(['web_search', 'acme_notes', 'web-search/colors/AAA0', 'acme-notes/routes/example']),
    )
    expect(await typeErrors(project, 'typescript')).toBe('')
    expect(await project.cli('conform')).toMatchObject({ status: 0 })
  })

  test('an example that could not pass is a comment, and so is one that needs it', async () => {
    const project = createProject({
      ...configFile(`kinds: {
        judges: { conformance: './checks.js' },
        suites: { shape: { judge: ref('judges') } },
        codes: { shape: { value: data({ schema: false }) } },
        notes: {},
      }`),
      'checks.js': 'export const judges = () => { throw new Error("no") }',
    })
    const { unfinished } = await project.json('new', 'a')
    expect(unfinished.map(({ kind }) => kind)).toEqual(['judges', 'suites', 'codes'])
    expect(await idsOf(project)).toEqual(['a/notes/example'])
  })

  test('an example of an open kind has the data that all the others have', async () => {
    const project = createProject({
      ...configFile(),
      ...pluginFile('a', `commands: { x: { label: 'X', rank: 3, key: 'x' }, y: { label: 'Y', rank: 4 } }`),
    })
    await project.cli('new', 'b')
    expect((await project.json('list')).extensions.at(-1).data).toEqual({ label: 'B label', rank: 3 })
  })

  test.each([
    ['a file of that name', { 'src/plugins/a.js': 'half written' }],
    ['a link that leads nowhere', { 'src/plugins/a.js': { link: 'elsewhere.js' } }],
    ['a plugin of that name', { 'src/plugins/other.js': pluginFile('a')['src/plugins/a.js'] }],
    ['no plain folder', configFile(`kinds: {}, dirs: ['features/*']`)],
  ])('with %s it writes nothing', async (_, tree) => {
    const project = createProject({ ...configFile(), ...tree })
    const { status, stderr } = await project.cli('new', 'a')
    expect([status, stderr]).toEqual([1, expect.stringContaining('cannot-scaffold')])
    expect(project.has('src/plugins/a.js') && project.read('src/plugins/a.js')).toBeOneOf([false, 'half written'])
  })

  const withField = (field: string) => configFile(`kinds: { k: { shape: { v: ${field} } } }`)

  test.each([
    [{ type: 'string', pattern: '^\\_$' }, 'v.schema.pattern is not a regular expression under the u flag'],
    [{ $ref: '#/$defs/no' }, 'leads to nothing in the schema'],
    [{ $ref: '#' }, 'leads back to itself without end'],
    [{ $id: 'https://example.com/a', $ref: 'b' }, 'kinds.k.shape.v is broken (Unresolved $ref "b")'],
    [{ $id: 'https://example.com/a', $ref: 'a' }, 'is broken (a $ref leads back to itself without end)'],
  ])('with the broken schema %j it writes nothing', async (schema, said) => {
    const project = createProject(withField(`data({ schema: ${JSON.stringify(schema)} })`))
    const { status, stderr } = await project.cli('new', 'a')
    expect([status, stderr, project.has('src/plugins/a.js')]).toEqual([1, expect.stringContaining(said), false])
  })

  test('a Standard Schema may have a pattern that the u flag would refuse', async () => {
    const config = `${IMPORTS}export default { apiVersion: 1, kinds: { k: { shape: { v: data(z.string().regex(/^[\\w-.]+$/)) } } } }`
    const project = createProject({ 'registry.config.js': config }, { packages: ['zod'] })
    expect((await project.cli('new', 'a')).status).toBe(0)
    expect((await project.json('list')).extensions[0].data.v).toMatch(/^[\w.-]+$/)
  })

  test.each([['../up'], ['a b'], ['Capital', '--package'], ['@scope/..', '--package']])(
    'the name %j is a wrong call',
    async (...args) => {
      expect((await createProject(configFile()).cli('new', ...args)).status).toBe(2)
    },
  )

  test('a package for a published contract needs no config, and passes its own scripts', async () => {
    const project = createProject(
      {
        'node_modules/demo-host/package.json': JSON.stringify({
          name: 'demo-host',
          version: '4.1.0',
          type: 'module',
          exports: { './contract': './contract.js', './base': './base.js' },
        }),
        'node_modules/demo-host/contract.js': `${IMPORTS}export const contract = ${CONTRACT.replace('./base.js', 'demo-host/base')}`,
        'node_modules/demo-host/base.js': BASE,
      },
      { packages: ['zod'] },
    )
    const args = ['new', '@acme/search', '--package', '--contract', 'demo-host/contract']
    expect(await project.json(...args)).toMatchObject({
      created: ['search/package.json', 'search/index.js', 'search/README.md'],
      unfinished: [],
    })
    const manifest = JSON.parse(project.read('search/package.json'))
    expect(manifest).toMatchObject({
      name: '@acme/search',
      pluginEntries: { demo: '.' },
      peerDependencies: { 'demo-host': '^4.1.0' },
    })
    for (const script of Object.values<string>(manifest.scripts)) {
      expect(await run(`${project.root}/search`, process.execPath, [BIN, ...script.split(' ').slice(1)])).toMatchObject(
        { status: 0 },
      )
    }
    expect((await project.cli(...args)).status).toBe(1)
  })
})

describe('init', () => {
  test('it sets up a project that checks, and says how to add the bundler plugin', async () => {
    const project = createProject({ 'tsconfig.json': '{}', 'vite.config.ts': 'export default {}' })
    const { created, steps } = await project.json('init')
    expect(created).toEqual(['registry.config.ts', 'src/plugins/hello.ts', 'src/virtual-plugins.d.ts'])
    expect(steps).toEqual([expect.stringMatching(/vite\.config\.ts[^]*unplugin-registry\/vite/)])
    expect(await idsOf(project)).toEqual(['hello/commands/example'])
    expect(await typeErrors(project, 'typescript')).toBe('')
    project.write({ 'vite.config.ts': `import registry from 'unplugin-registry/vite'` })
    expect((await project.json('init')).steps).toEqual([])
  })

  test('it keeps a config that is there', async () => {
    const project = createProject({ ...configFile(), 'src/virtual-plugins.d.ts': '// mine' })
    expect(await project.json('init')).toMatchObject({ created: [], kept: ['registry.config.js'] })
    expect(project.read('src/virtual-plugins.d.ts')).toBe('// mine')
  })

  test('it goes round a src/plugins that holds other things', async () => {
    const project = createProject({ 'package.json': '{}', 'src/plugins/router.js': 'export default { install() {} }' })
    expect((await project.json('init')).created).toContain('src/extensions/hello.mjs')
    expect(await idsOf(project)).toEqual(['hello/commands/example'])
  })

  test('it adds no example beside real plugins', async () => {
    const project = createProject(pluginFile('a', 'commands: { b: {} }'))
    await project.cli('init')
    expect(await idsOf(project)).toEqual(['a/commands/b'])
  })
})

test('init and new write TypeScript that compiles in a CommonJS package', async () => {
  const options = { module: 'nodenext', verbatimModuleSyntax: true }
  const project = createProject({
    'package.json': '{ "name": "app" }',
    'tsconfig.json': JSON.stringify({ compilerOptions: options }),
  })
  await project.cli('init')
  await project.cli('new', 'more')
  expect(project.has('src/plugins/more.mts')).toBe(true)
  expect(await typeErrors(project, 'typescript', options, ['src', 'registry.config.mts'])).toBe('')
})
