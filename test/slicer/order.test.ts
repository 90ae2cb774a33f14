import { describe, expect, test } from 'vitest'
import { builtFiles, bundleAndRun } from '../support/bundlers.ts'
import { configFile, createProject, pluginFile, run, type Tree } from '../support/project.ts'

const EAGER = configFile(`kinds: { commands: { shape: { icon: code({ eager: true }), run: fn() } } }`)
const SPLIT = configFile(`split: 'extension', kinds: { commands: {} }`)
const plugin = (above: string, commands: string) => pluginFile('p', `commands: { ${commands} }`, { above })

/** What it prints in Node, which drops no import as a bundler may. */
async function printed(files: Tree, main: string) {
  const { root } = createProject({
    ...files,
    'src/main.js': `import { commands } from 'virtual:plugins'
      const icon = () => console.log([...commands][0].eager.icon())
      const run = async (name) => console.log(String((await commands.load('p/commands/' + name)).run()))
      ${main}`,
  })
  const { stdout, stderr } = await run(root, process.execPath, [
    '--import',
    'unplugin-registry/register',
    'src/main.js',
  ])
  expect(stderr).toBe('')
  return stdout.trim().split('\n')
}

const ENV = { 'src/env.js': `console.log('env')\nprocess.env.SLICED_API = 'prod'\nexport default 1` }
const LIB = { 'src/lib.js': `export const api = process.env.SLICED_API, icon = () => '*'` }
const TOOLS = {
  'src/tools.js': 'export const tools = []',
  'src/search.js': `import { tools } from './tools.js'\nexport const search = () => 'found'\ntools.push('search')`,
}
const HEAVY = { 'src/heavy.js': `console.log('heavy')\nexport const heavy = () => 1` }
const USES_TOOLS = `import { tools } from '../tools.js'\nimport { search } from '../search.js'`
const HELP = 'help: { names: [...tools], run() { return this.names } }'

const installed = (name: string, source: string) => ({
  [`node_modules/${name}/package.json`]: JSON.stringify({ name, type: 'module', main: 'index.js' }),
  [`node_modules/${name}/index.js`]: source,
})

describe('an eager field', () => {
  const FROM_LIB = `import { api, icon } from '../lib.js'`

  test.each<[string, string, string, Tree, string[]]>([
    ['follows a bare import', `import '../env.js'\n${FROM_LIB}`, 'icon, run: () => api', {}, ['env', '*', 'prod']],
    [
      'follows a package that is imported for its effect',
      `import 'settings'\n${FROM_LIB}`,
      'icon, run: () => api',
      installed('settings', ENV['src/env.js']),
      ['env', '*', 'prod'],
    ],
    [
      'follows an import whose name is unused',
      `import unused from 'settings'\n${FROM_LIB}`,
      'icon, run: () => api',
      installed('settings', ENV['src/env.js']),
      ['env', '*', 'prod'],
    ],
    [
      'finds a global prepared',
      `import 'settings'\nconst api = process.env.SLICED_API`,
      'icon: () => api, run: () => api',
      installed('settings', ENV['src/env.js']),
      ['env', 'prod', 'prod'],
    ],
    [
      "follows a bare import where the environment comes from Node's module",
      `import 'settings'\n${FROM_LIB}`,
      'icon, run: () => api',
      {
        ...installed('settings', ENV['src/env.js']),
        'src/lib.js': `import { env } from 'node:process'\nexport const api = env.SLICED_API, icon = () => '*'`,
      },
      ['env', '*', 'prod'],
    ],
    ['finds a list filled', USES_TOOLS, 'icon: () => tools.join(), run: search', TOOLS, ['search', 'found']],
    [
      "leaves an earlier import for later if it can't notice it",
      `import '../env.js'\nimport { icon } from '../icon.js'`,
      'icon, run: () => 1',
      { 'src/icon.js': `export const icon = () => '*'` },
      ['*', 'env', '1'],
    ],
    [
      'leaves a later import for later',
      `import { icon } from 'icons'\nimport '../env.js'`,
      'icon, run: () => 1',
      installed('icons', `export const icon = () => '*'`),
      ['*', 'env', '1'],
    ],
  ])('%s', async (_, above, fields, others, lines) => {
    const files = { ...EAGER, ...ENV, ...LIB, ...others, ...plugin(above, `go: { ${fields} }`) }
    expect(await printed(files, `icon(); await run('go')`)).toEqual(lines)
  })
})

describe('an extension that is loaded first', () => {
  const SEARCH = `import { search } from '../search.js'`
  const SEEN = { 'src/seen.js': `import { tools } from './tools.js'\nexport const seen = tools.length` }

  test.each<[string, string, string, Tree, string[]]>([
    [
      "finds what another's import wrote",
      USES_TOOLS,
      `a: { run: () => tools }, b: { run: search }`,
      {},
      ['search', 'found'],
    ],
    [
      'finds it through other modules',
      `import { list } from '../list.js'\nimport { search } from '../all.js'`,
      'a: { run: list }, b: { run: search }',
      {
        'src/list.js': `import { tools } from './tools.js'\nexport const list = () => tools`,
        'src/all.js': `export * from './search.js'`,
      },
      ['search', 'found'],
    ],
    [
      'keeps two writers in order',
      `${USES_TOOLS}\nimport { fetch } from '../fetch.js'`,
      'a: { run: fetch }, b: { run: () => search() + tools }',
      { 'src/fetch.js': `import { tools } from './tools.js'\ntools.push('fetch')\nexport const fetch = () => 1` },
      ['1', 'foundsearch,fetch'],
    ],
    [
      'lets an earlier import look before it writes',
      `import { seen } from '../seen.js'\n${SEARCH}`,
      'a: { run: search }, b: { run: () => seen }',
      SEEN,
      ['found', '0'],
    ],
    [
      'lets an import look before the plugin writes',
      `import { tools } from '../tools.js'\nimport { seen } from '../seen.js'\ntools.push('own')`,
      'a: { run: () => tools }, b: { run: () => seen }',
      SEEN,
      ['own', '0'],
    ],
    [
      "finds a variable that another's import set",
      `import one from '../env.js'\nimport { api } from '../lib.js'`,
      'a: { run: () => api }, b: { run: () => one }',
      { ...ENV, ...LIB },
      ['env', 'prod', '1'],
    ],
    [
      "finds a global that another's import set",
      `import { one } from '../one.js'`,
      'a: { run: () => VERSION }, b: { run: one }',
      { 'src/one.js': 'globalThis.VERSION = 7\nexport const one = () => 1' },
      ['7', '1'],
    ],
    [
      "finds what another's import registered with a package",
      `import { names } from 'registry'\n${SEARCH}`,
      'a: { names: names(), run() { return this.names } }, b: { run: search }',
      {
        ...installed('registry', 'const all = []\nexport const add = (x) => all.push(x), names = () => [...all]'),
        'src/search.js': `import { add } from 'registry'\nadd('search')\nexport const search = () => 'found'`,
      },
      ['search', 'found'],
    ],
    [
      "leaves a writer for later if it can't see the state",
      SEARCH,
      `a: { run: () => 'a' }, b: { run: search }`,
      { 'src/search.js': `import './heavy.js'\n${TOOLS['src/search.js']}` },
      ['a', 'heavy', 'found'],
    ],
    [
      'leaves another user of the same writer for later',
      `import { b } from '../b.js'\nimport { a } from '../a.js'`,
      'a: { run: a }, b: { run: b }',
      {
        'src/a.js': `export { search as a } from './search.js'`,
        'src/b.js': `import './search.js'\nexport { heavy as b } from './heavy.js'`,
      },
      ['found', 'heavy', '1'],
    ],
    [
      "leaves for later an import that only fills a package's cache",
      `import { make } from 'schemas'\nimport { b } from '../b.js'`,
      `a: { schema: make('a'), run: () => 'a' }, b: { schema: b, run: () => 'b' }`,
      {
        ...installed('schemas', 'const all = []\nexport const make = (name) => (all.push(name), { name })'),
        'src/b.js': `import './heavy.js'\nimport { make } from 'schemas'\nexport const b = make('b')`,
      },
      ['a', 'heavy', 'b'],
    ],
  ])('%s', async (_, above, commands, others, lines) => {
    const files = { ...SPLIT, ...TOOLS, ...HEAVY, ...others, ...plugin(above, commands) }
    expect(await printed(files, `await run('a'); await run('b')`)).toEqual(lines)
  })
})

test.each([
  ['const g = globalThis, h = g\nh.VERSION ??= 7', 'globalThis.VERSION'],
  ['Object.assign(globalThis, { VERSION: 7 })', 'globalThis.VERSION'],
  ['Object.assign(process.env, { SLICED: 7 })', 'process.env.SLICED'],
  [`import process from 'node:process'\nprocess.env.SLICED = 7`, 'process.env.SLICED'],
  [`import { env } from 'node:process'\nenv.SLICED = 7`, 'process.env.SLICED'],
  ['String.prototype.seven = () => 7', `''.seven()`],
])("an extension finds what another's import set by %j", async (write, read) => {
  const files = {
    ...SPLIT,
    'src/one.js': `${write}\nexport const one = () => 1`,
    ...plugin(`import { one } from '../one.js'`, `a: { run: () => ${read} }, b: { run: one }`),
  }
  expect(await printed(files, `await run('a')`)).toEqual(['7'])
})

test('a bundled extension holds what the table says of it', async () => {
  const project = createProject({
    ...SPLIT,
    ...TOOLS,
    ...plugin(USES_TOOLS, `${HELP}, search: { run: search }`),
    'src/main.js': `import { commands } from 'virtual:plugins'
      console.log([...commands][0].data.names + ' ' + (await commands.load('p/commands/help')).run())`,
  })
  expect(await bundleAndRun(project, 'vite')).toEqual(['search search'])
})

test('a writer that only the server imports stays out of the client', async () => {
  const project = createProject({
    ...configFile(`split: 'extension', kinds: { commands: {}, actions: { only: 'server' } }`),
    ...TOOLS,
    'src/search.js': TOOLS['src/search.js'].replace('found', 'SECRET'),
    ...pluginFile(
      'p',
      'commands: { count: { run: () => tools.length } }, actions: { search: { run: () => search() } }',
      {
        above: USES_TOOLS,
      },
    ),
    'src/main.js': `import { commands } from 'virtual:plugins'
      console.log((await commands.load('p/commands/count')).run())`,
  })
  expect(await bundleAndRun(project, 'vite', { side: 'client' })).toEqual(['0'])
  expect(JSON.stringify(builtFiles(project))).not.toContain('SECRET')
})
