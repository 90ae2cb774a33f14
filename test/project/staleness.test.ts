import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { createBuilder } from '../../src/project/builder.ts'
import { dataOf, packageTree, pluginsOf } from '../support/compile.ts'
import { BIN, configFile, createProject, pluginFile, run, type Tree } from '../support/project.ts'

const CONFIG = { apiVersion: 1, kinds: { commands: {} } }

const titled = (name: string, title: string, above = '') =>
  pluginFile(name, `commands: { x: { title: ${title} } }`, { above })

/** Each error's code, or else each title, as a new process would find them. */
async function outcomeOf(root: string, config: object = CONFIG, surroundings = {}) {
  const build = await createBuilder(config, { root, ...surroundings }).build()
  return build.ok
    ? build.model.tables.get('commands').map(({ extension }) => extension.data.title)
    : build.diagnostics.map(({ code }) => code)
}

describe('an installed package that plugins share', () => {
  const library = packageTree('library', {
    pluginEntries: undefined,
    source:
      'export const items = [], add = (item) => items.push(item), same = (value) => value' +
      ', work = () => { for (let i = 0; i < 1e4; i++); }',
  })
  const IMPORT = `import { add, items, same, work } from 'library';`
  const BUSY = 'for (let i = 0; i < 5000; i++);'
  const ROLES = {
    counts: (name) => titled(name, 'items.length', IMPORT),
    adds: (name) => titled(name, `'adds'`, `${IMPORT} add(1)`),
    countsSlowly: (name) => titled(name, 'items.length', `${IMPORT} ${BUSY}`),
    addsSlowly: (name) => titled(name, `'adds'`, `${IMPORT} ${BUSY} add(1)`),
    countsAtCost: (name) => titled(name, 'items.length', `${IMPORT} const done = work()`),
    addsAtCost: (name) => titled(name, `'adds'`, `${IMPORT} work(); add(same(1))`),
    assignsAtCost: (name) => titled(name, `'adds'`, `${IMPORT} const done = work(); items[0] = 1`),
    addsByHelper: (name) => ({ ...titled(name, `'adds'`, `import '../adds.js'`), 'src/adds.js': `${IMPORT} add(1)` }),
    wraps: (name) => titled(name, `same('wraps')`, IMPORT),
    throws: (name) => titled(name, `'throws'`, `${IMPORT} items[9].x`),
    ignores: (name) => titled(name, `'ignores'`),
    gone: (name): Tree => ({ [`src/plugins/${name}.js`]: null }),
  }

  test.each([
    ['a', 'b'],
    ['b', 'a'],
  ])('is unknown to %s where %s writes to it', async (reader, writer) => {
    const project = createProject({ ...library, ...ROLES.counts(reader), ...ROLES.adds(writer) })
    expect(await outcomeOf(project.root)).toEqual(['unreadable'])
    project.write({ ...ROLES.countsSlowly(reader), ...ROLES.addsSlowly(writer) })
    expect(await outcomeOf(project.root)).toEqual(['unreadable'])
  })

  test.each([
    ['countsAtCost', 'adds'],
    ['countsAtCost', 'addsByHelper'],
    ['countsAtCost', 'assignsAtCost'],
    ['counts', 'addsAtCost'],
  ])('is unknown to one that %s where another %s, in either order', async (reader, writer) => {
    for (const [first, second] of ['ab', 'ba']) {
      const { root } = createProject({ ...library, ...ROLES[reader](first), ...ROLES[writer](second) })
      expect(await outcomeOf(root)).toEqual(['unreadable'])
    }
  })

  /** The first to take data from the package stops doing so. */
  const HANDOVER = [
    ['c', 'countsAtCost'],
    ['a', 'counts'],
    ['c', 'addsAtCost'],
  ]

  test('gives the same with a cache as without, after any edits', async () => {
    const edit = fc.tuple(fc.constantFrom('a', 'b', 'c'), fc.constantFrom(...Object.keys(ROLES)))
    const property = fc.asyncProperty(fc.array(edit, { minLength: 6, maxLength: 6 }), async (edits) => {
      const [warm, cold] = [createProject(library), createProject(library)]
      for (const [name, role] of edits) {
        warm.write(ROLES[role](name))
        cold.write({ ...ROLES[role](name), 'node_modules/.cache': null })
        expect(await outcomeOf(warm.root)).toEqual(await outcomeOf(cold.root))
      }
    })
    await fc.assert(property, { seed: 1, numRuns: 40, examples: [[HANDOVER]] })
  })
})

test('a schema that two fields shared is asked for each once they differ', async () => {
  const upTo = (most: number) => ({
    role: 'data',
    schema: {
      '~standard': {
        version: 1,
        vendor: 'test',
        validate: (value: string) => (value.length > most ? { issues: [{ message: 'too long' }] } : { value }),
      },
    },
  })
  const shaped = (title, note) => ({ apiVersion: 1, kinds: { commands: { shape: { title, note } } } })
  const { root } = createProject(pluginFile('a', `commands: { x: { title: 'a', note: 'long' } }`))
  const roomy = upTo(9)
  expect(await outcomeOf(root, shaped(roomy, roomy))).toEqual(['a'])
  expect(await outcomeOf(root, shaped(roomy, upTo(3)))).toEqual(['invalid-field'])
})

test('an alias of a relative path holds only where it is written that way', async () => {
  const { root } = createProject({
    'src/word.js': `export const word = 'plain'`,
    'src/other.js': `export const word = 'aliased'`,
    'src/relay.js': `export { word } from './word.js'`,
    ...titled('a', 'word', `import { word } from '../relay.js'`),
    ...titled('b', 'word', `import { word } from '../word.js'`),
  })
  const alias = [{ find: './word.js', replacement: `${root}/src/other.js` }]
  expect(await outcomeOf(root, CONFIG, { alias })).toEqual(['aliased', 'plain'])
})

test('a file that is no longer a built-in falls under `forbid`', async () => {
  const core = `export default { meta: { name: 'core' } }`
  const project = createProject({
    'src/old.js': `import 'node:fs'\n${core}`,
    'src/new.js': core,
    'src/core.js': { link: 'old.js' },
    ...titled('a', `'a'`, `import '../old.js'`),
  })
  const config = { ...CONFIG, builtins: ['./src/core.js'], forbid: { imports: ['node:fs'] } }
  expect(await outcomeOf(project.root, config)).toEqual(['a'])
  project.write({ 'src/core.js': { link: 'new.js' } })
  expect(await outcomeOf(project.root, config)).toEqual(['forbidden'])
})

test('another version of Node starts afresh', async () => {
  const project = createProject({
    ...configFile(),
    ...titled('a', `new URL('https://example.com/').href`),
    'other-node.cjs': `Object.defineProperty(process, 'version', { value: 'v99.0.0' })
      Object.defineProperty(URL.prototype, 'href', { get: ((get) => function () {
        return get.call(this).replace('example.com', 'example.org')
      })(Object.getOwnPropertyDescriptor(URL.prototype, 'href').get) })`,
  })
  expect(await dataOf(project)).toEqual({ 'a/commands/x': { title: 'https://example.com/' } })
  const { stdout } = await project.node('--require', './other-node.cjs', BIN, 'list', '--json')
  expect(stdout).toContain('https://example.org/')
})

describe('a compiled config', () => {
  const disabling = (above: string) => ({
    'registry.config.ts': `${above}\nexport default { apiVersion: 1, kinds: {}, disable: { plugins: [name] } }`,
    ...pluginFile('a'),
    ...pluginFile('b'),
  })

  test('follows a file that is no script', async () => {
    const project = createProject({ ...disabling(`import name from './off.txt'`), 'off.txt': 'a' })
    expect(await pluginsOf(project)).toEqual(['b'])
    project.write({ 'off.txt': 'b' })
    expect(await pluginsOf(project)).toEqual(['a'])
  })

  test('finds a new file that a template imports', async () => {
    const project = createProject({
      ...disabling('const { name } = await import(`./stages/${process.env.STAGE}.js`)'),
      'stages/one.js': `export const name = 'a'`,
    })
    const statusAt = async (STAGE: string) =>
      (await run(project.root, process.execPath, [BIN, 'check'], { STAGE })).status
    expect(await statusAt('one')).toBe(0)
    project.write({ 'stages/two.js': `export const name = 'b'` })
    expect(await statusAt('two')).toBe(0)
  })
})
