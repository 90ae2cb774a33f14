import { describe, expect, test } from 'vitest'
import { bundle, bundleAndRun, type Bundler, BUNDLERS, type BundleOptions, installed } from '../support/bundlers.ts'
import { configFile, createProject, pluginFile } from '../support/project.ts'
import { packageFiles, RUN_COMMANDS } from './projects.ts'

const DEFINE = `{ EDITION: '"pro"', 'BUILD.number': '7' }`
const LIB = `import.meta.dirname + '/lib'`
const definePlugin = (path: string) =>
  `registry(), new (await import(${JSON.stringify(installed(path))})).default.DefinePlugin({ EDITION: '"pro"', BUILD: { number: 7 } })`

const SETTINGS: Partial<Record<Bundler, BundleOptions>> = {
  vite: { more: `define: ${DEFINE}, resolve: { alias: { '@lib': ${LIB} } }` },
  rolldown: { more: `transform: { define: ${DEFINE} }, resolve: { alias: { '@lib': ${LIB} } }` },
  esbuild: { more: `define: ${DEFINE}, alias: { '@lib': './lib' }` },
  webpack: { plugins: definePlugin('webpack/lib/index.js'), more: `resolve: { alias: { '@lib': ${LIB} } }` },
  rspack: { plugins: definePlugin('@rspack/core/dist/index.js'), more: `resolve: { alias: { '@lib': ${LIB} } }` },
}

/** The reader works out the title, and the bundler the result. */
const sameTwice = (code: string, above = '') =>
  pluginFile('a', `commands: { it: { title: ${code}, run: () => ${code} } }`, { above })

/** A package that says under which export condition it was found. */
const WHERE = {
  ...packageFiles('node_modules/where', 'where', `export default 'default'`, {
    exports: { source: './source.js', node: './node.js', browser: './browser.js', default: './index.js' },
  }),
  ...Object.fromEntries(
    ['source', 'node', 'browser'].map((name) => [`node_modules/where/${name}.js`, `export default '${name}'`]),
  ),
}

describe.each(Object.entries(SETTINGS) as [Bundler, BundleOptions][])('%s', (bundler, settings) => {
  test.each([
    ['server', 'node'],
    ['client', 'browser'],
  ] as const)(
    "passes on its definitions, aliases and conditions for a %s, over the config's",
    async (side, condition) => {
      const project = createProject({
        ...configFile(
          `kinds: { commands: {} }, define: { EDITION: '"free"' }, alias: { '@lib': './old' }, conditions: ['source']`,
        ),
        'lib/word.js': `export const word = 'aliased'`,
        'old/word.js': `export const word = 'stale'`,
        ...WHERE,
        ...sameTwice(
          '[EDITION, BUILD.number, word, where].join()',
          `import { word } from '@lib/word.js'\nimport where from 'where'`,
        ),
        ...RUN_COMMANDS,
      })
      const value = `pro,7,aliased,${condition}`
      expect(await bundleAndRun(project, bundler, { ...settings, side })).toEqual([`a/commands/it ${value} ${value}`])
    },
  )
})

test.each([
  [
    'vite',
    '[process.env.NODE_ENV, import.meta.env.MODE, import.meta.env.SSR, import.meta.env.VITE_X, import.meta.env.NO]',
    'production,production,false,x,',
  ],
  ['esbuild', '[process.env.NODE_ENV]', 'development'],
  ['rolldown', '[process.env.NODE_ENV]', 'development'],
  ['webpack', '[process.env.NODE_ENV, import.meta.env.PROD, import.meta.env.SSR]', 'production,true,false'],
  ['rspack', '[process.env.NODE_ENV]', 'production'],
] as const)('%s passes on what it replaces by itself', async (bundler, list, value) => {
  const project = createProject({
    ...configFile(`kinds: { commands: {} }, define: { 'import.meta.env.VITE_X': '"for the CLI"' }`),
    '.env': 'VITE_X=x',
    ...sameTwice(`${list}.join()`),
    ...RUN_COMMANDS,
  })
  expect(await bundleAndRun(project, bundler, { side: 'client' })).toEqual([`a/commands/it ${value} ${value}`])
})

test.each(BUNDLERS.filter((bundler) => !bundler.endsWith('pack')))(
  "%s leaves a server's NODE_ENV to run time, so it is no data",
  async (bundler) => {
    const project = createProject({ ...configFile(), ...sameTwice('process.env.NODE_ENV'), ...RUN_COMMANDS })
    expect(await bundle(project, bundler)).toEqual({ status: 1, output: expect.stringContaining('[unreadable]') })
  },
)

test.each([
  ['rollup', { plugins: 'registry()' }],
  ['rolldown', { more: 'platform: undefined' }],
  ['esbuild', { more: `platform: 'neutral'` }],
  ['webpack', { more: `target: ['web', 'node26']` }],
] as const)('%s asks for a side where its target names none', async (bundler, options) => {
  const project = createProject({ ...configFile(`kinds: { commands: { only: 'server' } }`), ...RUN_COMMANDS })
  const { status, output } = await bundle(project, bundler, options)
  expect(status).toBe(1)
  expect(output).toMatch(/\[invalid-config\].*side/)
})

test.each(BUNDLERS.filter((bundler) => bundler !== 'rollup'))(
  "%s doesn't put the server's code into a client's bundle on the config file's word",
  async (bundler) => {
    const project = createProject({
      ...configFile(`side: 'server', kinds: { commands: { only: 'server' } }`),
      ...sameTwice(`'secret'`),
      ...RUN_COMMANDS,
    })
    const { status, output } = await bundle(project, bundler, { side: 'client' })
    expect(status).toBe(1)
    expect(output).toMatch(/\[invalid-config\].*side is unclear/)
    expect(await bundleAndRun(project, bundler)).toEqual(['a/commands/it secret secret'])
  },
)

test('rolldown resolves for Node where it writes CommonJS', async () => {
  const project = createProject({
    ...configFile(),
    ...WHERE,
    ...sameTwice('where', `import where from 'where'`),
    'src/main.js': `import { commands } from 'virtual:plugins'
      for (const { data, load } of commands) load().then(({ run }) => console.log(data.title, run()))`,
  })
  const more = `platform: undefined, output: { dir: 'dist', format: 'cjs', entryFileNames: 'main.cjs', chunkFileNames: '[name].cjs' }`
  expect(await bundle(project, 'rolldown', { more })).toMatchObject({ status: 0 })
  expect((await project.node('dist/main.cjs')).stdout).toBe('node node\n')
})

describe("rollup's own plugins", () => {
  const nodeResolve = (settings = '') =>
    `registry({ side }), (await import(${JSON.stringify(installed('@rollup/plugin-node-resolve/dist/es/index.js'))})).nodeResolve(${settings})`
  const tree = { ...configFile(), ...WHERE, ...sameTwice('where', `import where from 'where'`), ...RUN_COMMANDS }

  test.each([
    ['node', 'registry({ side })'],
    ['default', nodeResolve()],
    ['source', nodeResolve(`{ exportConditions: ['source'] }`)],
  ])('decide that a package is read as %s', async (value, plugins) => {
    expect(await bundleAndRun(createProject(tree), 'rollup', { plugins })).toEqual([`a/commands/it ${value} ${value}`])
  })

  test('decide where an alias leads', async () => {
    const project = createProject({
      ...tree,
      'lib/word.js': `export default 'aliased'`,
      ...sameTwice('word', `import word from '@word'`),
    })
    const plugins = `registry({ side }), { resolveId: (name) => (name === '@word' ? ${LIB} + '/word.js' : null) }`
    expect(await bundleAndRun(project, 'rollup', { plugins })).toEqual(['a/commands/it aliased aliased'])
  })
})
