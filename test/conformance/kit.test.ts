import { EventEmitter } from 'node:events'
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { conform } from '../../dist/conformance.js'
import { CHECKOUT, configFile, createProject, pluginFile, pluginSource, type Tree } from '../support/project.ts'

const root = join(CHECKOUT, 'fixtures/conformance')
const shop = { root, contract: './contract.js' }

const namesOf = (results: { name: string }[]) => results.map(({ name }) => name)
const failuresIn = <T extends { ok: boolean }>(results: T[]) => results.filter(({ ok }) => !ok)

describe('a plugin', () => {
  test('that is sound passes every check', async () => {
    const results = await conform('./sound/tidy.ts', shop)
    expect(failuresIn(results)).toEqual([])
    expect(namesOf(results).join()).toBe(
      'static,load,data,options,setup,teardown,restart,leaks,health,' +
        'whole: keepsZero,whole: staysNear,tidy/prices/down: keepsZero,tidy/prices/down: staysNear',
    )
  })

  test.each(['core', './builtin.js'])('that is built in is found as %s', async (specifier) => {
    const results = await conform(specifier, shop)
    expect(failuresIn(results)).toEqual([])
    expect(namesOf(results)).toEqual(['static', 'load', 'data', 'leaks', 'whole: keepsZero', 'whole: staysNear'])
  })

  // A file is named `<check>.<fault>.js`.
  const faulty = readdirSync(join(root, 'faulty')).filter((file) => !file.startsWith('_'))
  test.each(faulty)('%s fails its check and no other', async (file) => {
    const timeout = /loops|never/.test(file) ? 2000 : undefined
    const results = await conform(`./faulty/${file}`, { ...shop, timeout })
    expect(namesOf(failuresIn(results))).toEqual([expect.stringMatching(`${file.split('.')[0]}$`)])
    const lines = results.map(({ name, ok, message }) => (ok ? `ok ${name}` : `FAIL ${name}: ${message}`))
    await expect(`${lines.join('\n')}\n`).toMatchFileSnapshot(join(root, 'expected', file.replace(/js$/, 'txt')))
  })

  test('that imports a component loads, and fails only where it runs it', async () => {
    const project = createProject({
      'checks.js': `export const renders = (panel) => panel.component()`,
      'Panel.vue': '<template><p>Hello</p></template>',
      'a.js': `import Panel from './Panel.vue'\n${pluginSource('a', `panels: { main: { component: Panel } }`)}`,
    })
    const contract = { apiVersion: 1, kinds: { panels: { conformance: './checks.js' } } }
    const results = await conform('./a.js', { root: project.root, contract })
    expect(namesOf(results)).toEqual(['static', 'load', 'data', 'leaks', 'a/panels/main: renders'])
    expect(failuresIn(results)).toMatchObject([
      { name: 'a/panels/main: renders', message: expect.stringContaining('Panel.vue needs a bundler') },
    ])
  })

  test('that is not there fails, with the nearest name', async () => {
    expect(await conform('cor', shop)).toEqual([
      { name: 'static', ok: false, message: expect.stringContaining('Did you mean "core"?') },
    ])
  })
})

describe('a fixture', () => {
  const contract = { apiVersion: 1, kinds: { jobs: { conformance: './checks.js' } } }

  test('reaches setup and the checks, functions, instances and all', async () => {
    const project = createProject({
      'checks.js': `import assert from 'node:assert/strict'
        export async function works(job, { input, fetchAll, refuse, count }) {
          assert.deepEqual(await job.run(input, fetchAll), ['a!', 'b!'])
          assert.equal(count(job), 2)
          assert.throws(refuse, { message: 'no', code: 'E_NO' })
        }`,
      'a.js': pluginSource(
        'a',
        `options: { schema: { type: 'object', required: ['token'] } },
        jobs: { j: { title: 'Job', run: (input, fetchAll) => fetchAll(input, (each) => each + '!') } },
        setup({ api, options, defer }) {
          const listen = (word) => api.store.set(word, options.token)
          api.events.on('word', listen)
          defer(() => api.events.off('word', listen))
          api.events.emit('word', 'hello')
          api.log(...api.store.keys())
        }`,
      ),
    })
    const logged: string[] = []
    const api = { events: new EventEmitter(), store: new Map(), log: (word: string) => logged.push(word) }
    const seen: object[] = []
    const fixture = {
      api,
      options: { a: { token: 'secret' } },
      input: ['a', 'b'],
      fetchAll: async (items: string[], each: (item: string) => string) => items.map((item) => each(item)),
      count: (job: object) => seen.push(job) && Object.keys(job).length,
      refuse() {
        throw Object.assign(new Error('no'), { code: 'E_NO' })
      },
    }
    const results = await conform('./a.js', { root: project.root, contract, fixture })
    expect(failuresIn(results)).toEqual([])
    expect(namesOf(results)).toContain('a/jobs/j: works')
    expect(seen).toEqual([{ title: 'Job' }])
    expect([logged, [...api.store], api.events.listenerCount('word')]).toEqual([
      ['hello', 'hello', 'hello'],
      [['hello', 'secret']],
      0,
    ])
  })

  test.each([
    [{ 'fixture.js': 'throw new Error("broken")' }, 'fixture', 'broken (fixture.js:1:7)'],
    [{ 'fixture.js': null }, 'fixture', 'There is no module "./fixture.js".'],
    [{ 'checks.js': null }, 'jobs: checks', 'It is not there.'],
    [{ 'checks.js': 'export const none = 1' }, 'jobs: checks', 'It exports no function.'],
  ])('or a module of checks that is at fault is a failure: %j', async (tree, name, message) => {
    const project = createProject({
      'a.js': pluginSource('a', 'jobs: { j: {} }'),
      'fixture.js': 'export default {}',
      ...tree,
    })
    const results = await conform('./a.js', { root: project.root, contract, fixture: './fixture.js' })
    expect(failuresIn(results)).toEqual([{ name, ok: false, message: expect.stringContaining(message) }])
  })
})

describe('a package', () => {
  const manifest = {
    name: 'demo-extra',
    version: '1.0.0',
    type: 'module',
    exports: { '.': './dist/index.js' },
    files: ['dist'],
    pluginEntries: { demo: '.' },
    peerDependencies: { '@acme/host': '^1' },
  }
  const packageWith = (changes: object, more: Tree = {}) =>
    createProject({
      'package.json': JSON.stringify({ ...manifest, ...changes }),
      'dist/index.js': pluginSource('extra', 'commands: { one: { run } }', { above: `import { run } from './run.js'` }),
      'dist/run.js': 'export const run = () => 1',
      'node_modules/@acme/host/package.json': '{ "name": "@acme/host", "type": "module", "exports": "./contract.js" }',
      'node_modules/@acme/host/contract.js': configFile()['registry.config.js'],
      ...more,
    })

  test('that is ready to publish passes, with no specifier', async () => {
    expect(await packageWith({}).cli('conform', '--contract', '@acme/host')).toMatchObject({
      status: 0,
      stdout: `extra\n${['static', 'pluginEntries', 'exports', 'files', 'peer', 'load', 'data', 'leaks'].map((name) => `  ok    ${name}\n`).join('')}\nRan 8 checks on 1 plugin: all passed.\n`,
    })
  })

  test.each<[string, object, string, Tree?]>([
    ['pluginEntries', { pluginEntries: undefined }, 'Add "pluginEntries": { "demo": "." }'],
    ['pluginEntries', { pluginEntries: { other: '.' } }, 'No host will find'],
    ['exports', { pluginEntries: { demo: './dist/index.js' } }, 'does not map "./dist/index.js"'],
    ['files', { files: ['dist/index.js'] }, '"files" leaves "dist/run.js" out'],
    [
      'files',
      { files: undefined },
      '.gitignore leaves "dist/index.js", "dist/run.js" out',
      { '.gitignore': '# built\r\ndist/\r\n' },
    ],
    ['peer', { peerDependencies: { react: '*' } }, 'Add "@acme/host" to "peerDependencies"'],
    ['peer', { dependencies: { '@acme/host': '^1' } }, 'second copy'],
  ])('fails %s alone with %j', async (name, changes, message, more) => {
    const { status, stdout } = await packageWith(changes, more).cli('conform', '--contract', '@acme/host', '--json')
    expect(status).toBe(1)
    expect(failuresIn(JSON.parse(stdout).plugins[0].checks)).toEqual([
      { name, ok: false, message: expect.stringContaining(message) },
    ])
  })

  test('that is held does not run', async () => {
    const project = createProject({
      ...configFile(),
      'package.json': '{ "type": "module", "dependencies": { "demo-extra": "1" } }',
      'node_modules/demo-extra/package.json': JSON.stringify({ ...manifest, peerDependencies: { demo: '*' } }),
      'node_modules/demo-extra/dist/index.js': pluginSource('extra', '', {
        above: `import { writeFileSync } from 'node:fs'\nwriteFileSync('ran', '')`,
      }),
    })
    for (const args of [
      [],
      ['demo-extra'],
      ['node_modules/demo-extra/dist/index.js', '--contract', './registry.config.js'],
    ])
      expect(await project.cli('conform', ...args)).toMatchObject({
        status: 1,
        stderr: expect.stringContaining('not-acknowledged'),
      })
    expect(project.has('ran')).toBe(false)

    await project.cli('acknowledge', '--yes')
    expect((await project.cli('conform', 'demo-extra')).status).toBe(0)
    expect(project.has('ran')).toBe(true)
  })
})

describe('in a project', () => {
  const logging = (name: string, meta = '', body = '') =>
    pluginFile(name, `setup: ({ api }) => api.note('${name}'), ${body}`, { meta })
  const tree = {
    ...configFile(`kinds: { routes: { only: 'server' }, panels: { only: 'client' } }, split: 'kind'`),
    ...logging('a', `dependsOn: ['b'], lazy: true`, `routes: { r: { run() {} } }, panels: { p: { show() {} } }`),
    ...logging('b'),
    ...logging('c', `only: 'client'`),
    'outside.js': pluginSource('outside'),
    'fixture.ts': `import { appendFileSync } from 'node:fs'
      export default () => ({ api: { note: (name: string) => (console.log(name), appendFileSync('notes', name)) } })`,
  }

  test('the command tries each plugin, with just what it depends on', async () => {
    const project = createProject(tree)
    const { ok, plugins } = await project.json('conform', '--fixture', 'fixture.ts')
    expect([ok, namesOf(plugins)]).toEqual([true, ['b', 'a', 'c']])
    expect(project.read('notes')).toBe('bb' + 'baba' + 'cc')
    expect(namesOf((await project.json('conform', 'outside.js')).plugins)).toEqual(['outside'])
  })

  test('a plugin in a folder that must be acknowledged does not run, however it is named', async () => {
    const runs = { above: `import { writeFileSync } from 'node:fs'\nwriteFileSync('ran', '')` }
    const project = createProject({
      ...configFile(`kinds: {}, dirs: [{ path: 'fetched', acknowledge: true }]`),
      'fetched/a.js': pluginSource('a', '', runs),
    })
    const refusal = { status: 1, stderr: expect.stringContaining('not-acknowledged') }
    expect(await project.cli('conform', 'fetched/a.js', '--contract', './registry.config.js')).toMatchObject(refusal)
    project.write({ 'fetched/a.js': null, 'fetched/_b.js': pluginSource('b', '', runs) })
    expect(await project.cli('conform', 'fetched/_b.js')).toMatchObject(refusal)
    expect(project.has('ran')).toBe(false)
  })

  test('the kit runs under node:test', async () => {
    const project = createProject({
      ...tree,
      'kit.test.js': `import assert from 'node:assert/strict'
        import { test } from 'node:test'
        import { conform } from 'unplugin-registry/conformance'
        for (const { name, ok, message } of await conform('b', { fixture: { api: { note() {} } } })) test(name, () => assert.ok(ok, message))`,
    })
    expect(await project.node('--test', '--test-reporter=tap')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('# pass 7'),
    })
  })
})
