import fs from 'node:fs'
import { dirname, join } from 'node:path'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { createBuilder } from '../../src/project/builder.ts'
import { listingOf } from '../../src/project/listing.ts'
import { dataOf, problemsOf } from '../support/compile.ts'
import { BIN, configFile, createProject, pluginFile, run } from '../support/project.ts'

const CACHE = 'node_modules/.cache/unplugin-registry'
const CONFIG = { apiVersion: 1, kinds: { commands: {} } }

const titled = (name: string, from: string) =>
  pluginFile(name, 'commands: { x: { title } }', { above: `import { title } from '${from}'` })
const words = (title: string) => `export const title = ${JSON.stringify(title)}`
const tree = { ...titled('a', '../words'), ...pluginFile('b'), 'src/words/index.js': words('first') }

/** Builds as a new process would, and tells how many plugins it had to read. */
async function buildAnew(root: string, config: object = CONFIG, surroundings = {}) {
  let read = 0
  const build = await createBuilder(config, { root, ...surroundings }, { onProgress: () => read++ }).build()
  return {
    read,
    title: build.ok ? listingOf(build.model, build.config).extensions[0].data.title : build.diagnostics[0].code,
  }
}

afterEach(() => vi.useRealTimers())

describe.each([
  ['just written', 0],
  ['written long ago', 3_600_000],
])('with files %s, the cache', (_, age) => {
  async function warmed() {
    const project = createProject(tree)
    vi.setSystemTime(Date.now() + age)
    expect(await buildAnew(project.root)).toEqual({ read: 2, title: 'first' })
    return project
  }

  test('spares reading', async () => {
    expect(await buildAnew((await warmed()).root)).toEqual({ read: 0, title: 'first' })
  })

  test('misses an edit that keeps size and modification time', async () => {
    const project = await warmed()
    const file = join(project.root, 'src/words/index.js')
    const { atime, mtime } = fs.statSync(file)
    project.write({ 'src/words/index.js': words('other') })
    fs.utimesSync(file, atime, mtime)
    expect(await buildAnew(project.root)).toEqual({ read: 1, title: 'other' })
  })

  test('misses a new file that changes how an import resolves', async () => {
    const project = await warmed()
    project.write({ 'src/words.ts': words('nearer') })
    expect(await buildAnew(project.root)).toEqual({ read: 1, title: 'nearer' })
  })
})

test('a changed config, define or tsconfig misses', async () => {
  const paths = (to: string) => ({ 'tsconfig.json': JSON.stringify({ compilerOptions: { paths: { words: [to] } } }) })
  const project = createProject({
    ...titled('a', 'words'),
    'one.js': 'export const title = WORD',
    'two.js': words('two'),
    ...paths('./one.js'),
  })
  expect((await buildAnew(project.root, CONFIG, { define: { WORD: '"x"' } })).title).toBe('x')
  expect((await buildAnew(project.root, CONFIG, { define: { WORD: '"y"' } })).title).toBe('y')
  project.write(paths('./two.js'))
  expect((await buildAnew(project.root, CONFIG, { define: { WORD: '"y"' } })).title).toBe('two')
  expect(
    (await buildAnew(project.root, { ...CONFIG, kinds: { commands: { names: /y/ } } }, { define: { WORD: '"y"' } }))
      .title,
  ).toBe('invalid-name')
})

test("a tsconfig's new rules miss for each plugin that shares a TypeScript module", async () => {
  const project = createProject({
    ...titled('a', '../words.ts'),
    ...titled('b', '../words.ts'),
    'src/words.ts': `import { list } from './list'\nimport { Loud } from './loud'\nexport const title = list.join()`,
    'src/list.ts': `export const list = ['quiet']`,
    'src/loud.ts': `import { list } from './list'\nlist.push('loud')\nexport class Loud {}`,
  })
  expect(await buildAnew(project.root)).toEqual({ read: 2, title: 'quiet' })
  project.write({ 'tsconfig.json': '{ "compilerOptions": { "strict": true } }' })
  expect(await buildAnew(project.root)).toEqual({ read: 0, title: 'quiet' })
  project.write({ 'tsconfig.json': '{ "compilerOptions": { "verbatimModuleSyntax": true } }' })
  expect(await buildAnew(project.root)).toEqual({ read: 2, title: 'quiet,loud' })
})

test('a Standard Schema is asked again, since it may answer otherwise', async () => {
  const project = createProject(tree)
  const adding = (suffix: string) => {
    const schema = {
      '~standard': { version: 1, vendor: 'test', validate: (value: string) => ({ value: value + suffix }) },
    }
    return { apiVersion: 1, kinds: { commands: { shape: { title: { role: 'data', schema } } } } }
  }
  expect(await buildAnew(project.root, adding('!'))).toEqual({ read: 2, title: 'first!' })
  expect(await buildAnew(project.root, adding('!'))).toEqual({ read: 0, title: 'first!' })
  expect(await buildAnew(project.root, adding('?'))).toEqual({ read: 1, title: 'first?' })
})

const cacheFile = ({ root }, ending: string) =>
  `${CACHE}/${fs.readdirSync(join(root, CACHE)).find((name) => name.endsWith(ending))}`

describe.each(['.record', '.plugins'])('the table is right with a %s file', (ending) => {
  test.each([
    ['from another version of the tool', (text) => text.replace(/\d+\.\d+\.\d+/, '0.0.0')],
    ['cut short', (text) => text.slice(0, -20)],
    ['emptied', () => ''],
    ['damaged', (text) => text.replace('words/index', 'worse/index')],
    ['deleted', () => null],
  ])('%s, and the cache mends itself', async (_, spoil) => {
    const project = createProject(tree)
    await buildAnew(project.root)
    const file = cacheFile(project, ending)
    project.write({ [file]: spoil(project.read(file)) })
    expect(await buildAnew(project.root)).toEqual({ read: 2, title: 'first' })
    expect(await buildAnew(project.root)).toEqual({ read: 0, title: 'first' })
  })

  test('left from an earlier build, as by a kill between two writes', async () => {
    const project = createProject(tree)
    await buildAnew(project.root)
    const file = cacheFile(project, ending)
    const earlier = project.read(file)
    project.write({ 'src/words/index.js': words('other') })
    await buildAnew(project.root)
    project.write({ [file]: earlier })
    expect(await buildAnew(project.root)).toEqual({ read: 2, title: 'other' })
  })
})

test('the table is right with a file in place of the cache', async () => {
  const project = createProject({ ...tree, [CACHE]: 'nothing can be written below it' })
  expect(await buildAnew(project.root)).toEqual({ read: 2, title: 'first' })
})

test('builds that share a cache all give the right table, and errors are replayed', async () => {
  const project = createProject({ ...configFile(), ...tree })
  const tables = await Promise.all([1, 2, 3, 4].map(() => dataOf(project)))
  expect(tables).toEqual(Array(4).fill({ 'a/commands/x': { title: 'first' } }))
  project.write(pluginFile('b', 'extras: {}'))
  const cold = await run(project.root, process.execPath, [BIN, 'check'])
  expect(await run(project.root, process.execPath, [BIN, 'check'])).toEqual(cold)
  expect(await problemsOf(project)).toEqual(['unknown-key src/plugins/b.js:3'])
})

/** Permissions don't bind the superuser. */
async function withPermissions(project, modes: Record<string, number>, work: () => Promise<void>) {
  const user = process.geteuid!()
  fs.chmodSync(dirname(project.root), 0o755)
  for (const [path, mode] of Object.entries(modes)) fs.chmodSync(join(project.root, path), mode)
  if (user === 0) process.seteuid!('nobody')
  try {
    await work()
  } finally {
    process.seteuid!(user)
  }
}

test('a read-only cache is used as far as it is right, and left as it is', async () => {
  const project = createProject(tree)
  await buildAnew(project.root)
  project.write({ 'src/words/index.js': words('other') })
  await withPermissions(project, { [CACHE]: 0o555 }, async () => {
    expect(await buildAnew(project.root)).toEqual({ read: 1, title: 'other' })
    expect(await buildAnew(project.root)).toEqual({ read: 1, title: 'other' })
  })
  fs.chmodSync(join(project.root, CACHE), 0o755)
})

test.runIf(process.geteuid!() === 0)("a file that one user couldn't open is read for the next", async () => {
  const project = createProject(tree)
  vi.setSystemTime(Date.now() + 3_600_000)
  await withPermissions(project, { node_modules: 0o777, 'src/plugins/a.js': 0o600 }, async () => {
    expect((await buildAnew(project.root)).title).toBe('unreadable')
  })
  expect(await buildAnew(project.root)).toEqual({ read: 1, title: 'first' })
})

describe('one builder', () => {
  test('gives the same build until something changes, then reads just that', async () => {
    const project = createProject(tree)
    const builder = createBuilder(CONFIG, { root: project.root })
    const first = await builder.build()
    expect(await builder.build()).toBe(first)
    project.write({ 'src/words/index.js': words('second') })
    const second = await builder.build([join(project.root, 'src/words/index.js')])
    expect(second.model.plugins.map(({ module }, index) => module === first.model.plugins[index].module)).toEqual([
      false,
      true,
    ])
    expect(second.model.tables.get('commands')[0].extension.data).toEqual({ title: 'second' })
  })

  test('watches what it read, listed and missed', async () => {
    const project = createProject({
      ...configFile(`kinds: { commands: {} }, after: [{ path: 'last', optional: true }]`),
      ...tree,
      ...titled('c', '../gone'),
    })
    const { files, folders, missing } = (await createBuilder({}, { root: project.root }).build()).watched()
    const inRoot = (...paths: string[]) => expect.arrayContaining(paths.map((path) => join(project.root, path)))
    expect(files).toEqual(inRoot('registry.config.js', 'package.json', 'src/plugins/a.js', 'src/words/index.js'))
    expect(folders).toEqual(inRoot('src/plugins'))
    expect(missing).toEqual(inRoot('last', 'registry.lock.json', 'src/gone.ts'))
  })

  test('writes the types only when they change, and keeps them through a failure', async () => {
    const project = createProject(tree)
    const build = () => createBuilder(CONFIG, { root: project.root }, { writesTypes: true }).build()
    const identity = () => fs.statSync(join(project.root, 'src/virtual-plugins.d.ts')).ino
    await build()
    const first = identity()
    await build()
    project.write(pluginFile('b', 'commands: { y: {} }, extras: {}'))
    expect((await build()).ok).toBe(false)
    expect(identity()).toBe(first)
    project.write(pluginFile('b', 'commands: { y: {} }'))
    await build()
    expect(project.read('src/virtual-plugins.d.ts')).toContain('b/commands/y')
  })
})
