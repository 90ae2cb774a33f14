import { readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { bundle, bundleAndRun, type Bundler, type BundleOptions } from '../support/bundlers.ts'
import { configFile, createProject, pluginFile, pluginSource, type Project, type Tree } from '../support/project.ts'
import { RUN_COMMANDS } from './projects.ts'

const word = (value: string) => `export const word = '${value}'`
const here = (path: string) => `import.meta.dirname + '/${path}'`

/** The reader works out the title, and the bundle the result. */
const importing = (specifier: string, name = 'a') =>
  pluginFile(name, 'commands: { it: { title: word, run: () => word } }', {
    above: `import { word } from '${specifier}'`,
  })

/** Each of its files says its own name. */
const dependency = (manifest: object, folder = 'node_modules/dep'): Tree => ({
  [`${folder}/package.json`]: JSON.stringify({ type: 'module', ...manifest }),
  [`${folder}/main.js`]: word('main'),
  [`${folder}/module.js`]: word('module'),
  [`${folder}/required.cjs`]: `exports.word = 'required'`,
})

const tsconfig = (target: string) =>
  JSON.stringify({ compilerOptions: { allowJs: true, paths: { dep: [`./lib/${target}.js`] } } })

const BY_FIELD = { main: 'main.js', module: 'module.js' }
const BY_CONDITION = { exports: { module: './module.js', require: './required.cjs', default: './main.js' } }
const PATHS = { 'tsconfig.json': tsconfig('one') }
const BASE = {
  ...configFile(),
  ...RUN_COMMANDS,
  ...importing('dep'),
  ...dependency(BY_FIELD),
  'lib/one.js': word('one'),
  'lib/two.js': word('two'),
}

/** `dep` only hands on what its own dependency gives. */
const INDIRECT = {
  ...dependency(BY_CONDITION, 'node_modules/dep/node_modules/inner'),
  'node_modules/dep/main.js': `export * from 'inner'`,
}

const resolving = (id: string) => `registry({ side }), {
  name: 'other', enforce: 'pre',
  buildStart() { globalThis.isReady = true },
  resolveId: (name, importer) => (name === 'dep' && globalThis.isReady ? ${id} : null),
  load: (id) => (id === '\\0made' ? "${word('one')}" : null),
}`

const expectWord = async (project: Project, bundler: Bundler, options: BundleOptions, value: string) =>
  expect(await bundleAndRun(project, bundler, options)).toEqual([`a/commands/it ${value} ${value}`])

const agrees = (tree: Tree) => (bundler: Bundler, more: string, value: string) =>
  expectWord(createProject({ ...BASE, ...tree }), bundler, { more }, value)

describe('a package that is left to Node', () => {
  test.each([
    ['vite', '', 'main'],
    ['vite', `ssr: { noExternal: ['dep'] }`, 'module'],
    ['webpack', `externals: { dep: 'module dep' }`, 'main'],
    ['webpack', `externals: [{ dep: false }]`, 'module'],
    ['rspack', `externalsType: 'module', externals: ['other', /^dep$/]`, 'main'],
  ] as const)('is read by its main field in %s with {%s}', agrees({}))

  const byCallback = `externals: ({ request }, done) => request === 'dep' ? done(null, 'node-commonjs dep') : done()`
  const byPromise = `externals: async ({ context, request, getResolve }) =>
    request === 'dep' && (await getResolve()(context, request)).includes('node_modules') && 'module dep'`

  test.each([
    ['vite', '', 'main'],
    ['esbuild', `external: ['dep']`, 'main'],
    ['webpack', byCallback, 'required'],
    ['rspack', byPromise, 'main'],
  ] as const)("is read under Node's conditions in %s with {%s}", agrees(dependency(BY_CONDITION)))

  test.each([
    ['vite', '', 'main'],
    ['rolldown', `external: ['dep'], resolve: { conditionNames: ['module'] }`, 'main'],
    ['webpack', `externals: { dep: 'module dep' }`, 'main'],
  ] as const)('leaves its own imports to Node in %s', agrees(INDIRECT))

  test("is read where the config's alias leads", () =>
    agrees({
      ...configFile(`kinds: { commands: {} }, alias: { dep: './lib/one.js' }`),
      'node_modules/dep/main.js': `export const word = globalThis.word ?? 'one'`,
    })('vite', '', 'one'))

  test("may be one that the bundler's alias leads to", () =>
    agrees(importing('other'))('vite', `resolve: { alias: { other: 'dep' } }`, 'main'))

  test('is required by a CommonJS bundle', async () => {
    const project = createProject({ ...BASE, ...dependency(BY_CONDITION) })
    const more = `external: ['dep'], output: { dir: 'dist', format: 'cjs', entryFileNames: 'main.cjs', chunkFileNames: '[name].cjs' }`
    expect(await bundle(project, 'rolldown', { more })).toMatchObject({ status: 0 })
    expect((await project.node('dist/main.cjs')).stdout).toBe('a/commands/it required required\n')
  })
})

test.each([
  ['vite', `ssr: { noExternal: true }`, 'module'],
  ['vite', `ssr: { noExternal: true }, resolve: { tsconfigPaths: true }`, 'one'],
  ['rollup', '', 'main'],
  ['rspack', '', 'module'],
  ['esbuild', `tsconfig: 'other.json'`, 'two'],
  ['rolldown', `tsconfig: 'other.json'`, 'two'],
  ['webpack', `resolve: { tsconfig: ${here('other.json')} }`, 'two'],
  ['rspack', `resolve: { tsConfig: ${here('other.json')} }`, 'two'],
] as const)('%s with {%s} decides which tsconfig counts', agrees({ ...PATHS, 'other.json': tsconfig('two') }))

describe.each(['rolldown', 'webpack', 'rspack'] as const)('%s', (bundler) => {
  test('decides which folders hold modules', () =>
    agrees({ 'lib/dep.js': word('lib') })(bundler, `resolve: { modules: [${here('lib')}, 'node_modules'] }`, 'lib'))

  test.each([
    ['server', 'main'],
    ['client', 'module'],
  ] as const)('is asked with its own defaults for a %s', (side, value) => {
    const exports = { browser: { import: './module.js' }, node: { import: './main.js' }, default: './required.cjs' }
    return expectWord(createProject({ ...BASE, ...dependency({ exports }) }), bundler, { side }, value)
  })

  test('passes on its extensionAlias', () =>
    agrees({ ...importing('../../lib/one.js'), 'lib/one.web.js': word('web') })(
      bundler,
      `resolve: { extensionAlias: { '.js': ['.web.js', '.js'] } }`,
      'web',
    ))
})

test("Vite's dedupe picks the copy", () => {
  const project = createProject({ ...BASE, ...dependency({ main: 'main.js' }, 'src/node_modules/dep') })
  return expectWord(project, 'vite', { side: 'client', more: `resolve: { dedupe: ['dep'] }` }, 'module')
})

test.each(['server', 'client'] as const)("Vite is asked for a package's own copy of another, for a %s", (side) => {
  const project = createProject({
    ...BASE,
    ...dependency({ main: 'main.js' }, 'node_modules/inner'),
    ...dependency({ main: 'module.js' }, 'node_modules/dep/node_modules/inner'),
    'node_modules/dep/module.js': `export * from 'inner'`,
  })
  return expectWord(project, 'vite', { side, more: 'ssr: { noExternal: true }' }, 'module')
})

test("Rollup's CommonJS plugin decides where a `require` leads", () => {
  const pluginOf = (name: string) =>
    `(await import(${JSON.stringify(import.meta.resolve(`@rollup/plugin-${name}`))})).default`
  const project = createProject({
    ...BASE,
    ...importing('../../lib/relay.cjs'),
    ...dependency({ exports: { import: './main.js', custom: './required.cjs', default: './other.cjs' } }),
    'node_modules/dep/other.cjs': `exports.word = 'other'`,
    'lib/relay.cjs': `exports.word = require('dep').word`,
  })
  const plugins = `registry({ side }), ${pluginOf('node-resolve')}({ exportConditions: ['custom'] }), ${pluginOf('commonjs')}()`
  return expectWord(project, 'rollup', { plugins }, 'required')
})

test.each([
  ['webpack', `externals: { kit: 'node-commonjs kit' }`],
  ['rspack', `externals: { kit: 'node-commonjs kit' }`],
] as const)('an installed plugin is read as the table imports it, in %s with {%s}', (bundler, more) => {
  const sourceOf = (value: string) =>
    pluginSource('a', `commands: { it: { title: '${value}', run: () => '${value}' } }`)
  const project = createProject({
    ...configFile(`name: 'host', acknowledge: false, plugins: ['kit'], dirs: [], kinds: { commands: {} }`),
    ...RUN_COMMANDS,
    ...dependency({ name: 'kit', exports: { import: './main.js', require: './required.cjs' } }, 'node_modules/kit'),
    'node_modules/kit/main.js': sourceOf('imported'),
    'node_modules/kit/required.cjs': sourceOf('required').replace('export default', 'module.exports ='),
  })
  return expectWord(project, bundler, { more }, 'imported')
})

test('a package that is not installed is said to need installing', async () => {
  const { output } = await bundle(createProject({ ...BASE, 'node_modules/dep': null }), 'esbuild')
  expect(output).toContain('Install the package')
})

test("the config's alias stands for a request that a webpack plugin rewrites", () => {
  const project = createProject({ ...BASE, ...configFile(`kinds: { commands: {} }, alias: { dep: './lib/one.js' }`) })
  const plugins = `registry(), (compiler) =>
    new compiler.webpack.NormalModuleReplacementPlugin(/^dep$/, ${here('lib/one.js')}).apply(compiler)`
  return expectWord(project, 'webpack', { plugins }, 'one')
})

describe.each(['vite', 'rollup', 'rolldown'] as const)('another plugin in %s', (bundler) => {
  test('may give each importer its own file, where we found none', async () => {
    const project = createProject({ ...BASE, ...importing('dep', 'b'), 'node_modules/dep': null })
    const plugins = resolving(`${here('lib/')} + (importer.endsWith('a.js') ? 'one.js' : 'two.js')`)
    expect(await bundleAndRun(project, bundler, { plugins })).toEqual([
      'a/commands/it one one',
      'b/commands/it two two',
    ])
  })

  test('may make up a module that only code uses', async () => {
    const above = `import { word } from 'dep'`
    const plugin = pluginFile('a', `commands: { it: { title: 'one', run: () => word } }`, { above })
    await expectWord(
      createProject({ ...BASE, ...PATHS, ...plugin }),
      bundler,
      { plugins: resolving(`'\\0made'`) },
      'one',
    )
  })

  test('fails the build where it makes up a module that data comes from, until an alias stands in', async () => {
    const project = createProject(BASE)
    const options = { plugins: resolving(`'\\0made'`) }
    expect(await bundle(project, bundler, options)).toEqual({
      status: 1,
      output: expect.stringContaining(`"dep" can't be found`),
    })
    project.write(configFile(`kinds: { commands: {} }, alias: { dep: './lib/one.js' }`))
    await expectWord(project, bundler, options, 'one')
  })
})

test('what Vite kept lasts for as long as it resolves alike, and no longer', async () => {
  const project = createProject(BASE)
  const folder = join(project.root, 'node_modules/.cache/unplugin-registry')
  const written = () => readdirSync(folder).map((name) => [name, statSync(join(folder, name)).mtimeMs])
  await expectWord(project, 'vite', {}, 'main')
  const first = written()
  expect(first).toContainEqual([expect.stringMatching(/\.vite$/), expect.anything()])
  await expectWord(project, 'vite', {}, 'main')
  expect(written()).toEqual(first)
  await expectWord(project, 'vite', { more: 'ssr: { noExternal: true }' }, 'module')
  await expectWord(project, 'vite', { plugins: resolving(here('lib/two.js')) }, 'two')
  await expectWord(project, 'vite', {}, 'main')
})

describe("Vite's dev server", () => {
  const serve = (tree: Tree, settings: string, work: string) =>
    createProject(
      {
        ...BASE,
        ...tree,
        'serve.js': `import registry from 'unplugin-registry/vite'
          import { createServer } from 'vite'
          const server = { middlewareMode: true, ws: false }
          const vite = await createServer({ plugins: [registry()], logLevel: 'error', server, ${settings} })
          ${work}
          await vite.close()`,
      },
      { packages: ['vite'] },
    ).node('serve.js')

  test.each([
    ['', {}, 'main'],
    ['', INDIRECT, 'main'],
    [`ssr: { noExternal: ['d*'] }`, PATHS, 'module'],
    [`ssr: { resolve: { externalConditions: ['module'] } }`, dependency(BY_CONDITION), 'module'],
  ])('reads what a server runs with {%s}', async (settings, tree, value) => {
    const work = `const [it] = (await vite.ssrLoadModule('virtual:plugins')).commands
      console.log(it.data.title, (await it.load()).run())`
    expect(await serve(tree, settings, work)).toMatchObject({ stdout: `${value} ${value}\n`, stderr: '' })
  })

  test('reads the file that is prebundled for a page', async () => {
    const work = `const { client } = vite.environments
      await client.transformRequest('/src/plugins/a.js')
      console.log((await client.transformRequest('virtual:plugins/registry-shard-0')).code)`
    const { stdout } = await serve({ ...PATHS, 'node_modules/dep/module.js': word('of the package') }, '', work)
    expect(stdout).toContain('of the package')
  })
})
