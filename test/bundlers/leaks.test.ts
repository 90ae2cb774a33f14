import { describe, expect, test } from 'vitest'
import { builtFiles, bundle, bundleAndRun, type Bundler, type BundleOptions, BUNDLERS } from '../support/bundlers.ts'
import { configFile, createProject, pluginFile } from '../support/project.ts'
import { mainFile } from './projects.ts'

test.each([
  ['rollup', { plugins: 'registry()' }],
  ['rolldown', { more: 'platform: undefined' }],
  ['esbuild', { more: `platform: 'neutral'` }],
] as const)("%s names a plugin's files only in a build that is known to be a server's", async (bundler, noSide) => {
  const project = createProject({
    ...configFile(),
    ...pluginFile('a'),
    ...mainFile(`import { plugins } from 'virtual:plugins'`, `console.log(String(plugins.get('a').files))`),
  })
  expect(await bundleAndRun(project, bundler, noSide)).toEqual(['undefined'])
  expect(await bundleAndRun(project, bundler)).toEqual(['src/plugins/a.js'])
})

const READ = `(file) => process.getBuiltinModule('node:fs').readFileSync(file.split('?')[0], 'utf8')`
const TRANSFORM = `{ name: 'reread', transform: (_, id) => id.includes('/plugins/shop') ? { code: (${READ})(id), map: null } : null }`
const LOADER = `module: { rules: [{ test: /shop\\.js$/, loader: import.meta.dirname + '/reread.js' }] }`

/** Compilers that take a file from the disk, whatever text they were given. */
const REREADING: Record<Bundler, BundleOptions> = {
  vite: { plugins: `registry(), ${TRANSFORM}` },
  rollup: { plugins: `registry({ side }), ${TRANSFORM}` },
  rolldown: { plugins: `registry(), ${TRANSFORM}` },
  esbuild: {
    plugins: `{ name: 'reread', setup: (build) => build.onLoad({ filter: /shop\\.js$/ }, ({ path }) => ({ contents: (${READ})(path) })) }, registry()`,
  },
  webpack: { more: LOADER },
  rspack: { more: LOADER },
}

const SIDED = configFile(`kinds: { panels: {}, actions: { only: 'server' } }`)
const IMPORTS_SHOP = {
  ...SIDED,
  ...pluginFile('shop', `panels: { cart: { run: () => label } }, actions: { pay: { run() {} } }`, {
    above: `export const label = 'cart'`,
  }),
  ...mainFile(`import * as shop from './plugins/shop.js'`, `console.log(Object.keys(shop).sort().join())`),
}

test('esbuild finds no leak where its working folder is a link', async () => {
  const project = createProject({ ...IMPORTS_SHOP, '../linked': { link: 'app' } })
  const more = `absWorkingDir: ${JSON.stringify(`${project.root}/../linked`)}`
  expect(await bundleAndRun(project, 'esbuild', { side: 'client', more })).toEqual(['default,label'])
})

describe.each(BUNDLERS)('%s', (bundler) => {
  test("gives an app that imports a client's part of a plugin just that file's exports", async () => {
    expect(await bundleAndRun(createProject(IMPORTS_SHOP), bundler, { side: 'client' })).toEqual(['default,label'])
  })

  test.each([
    ['a slice', `actions: { pay: { run: () => 'SECRET' } }`, `import { panels } from 'virtual:plugins'`, 'panels'],
    [
      'the file',
      `hooks: { bill: { on: 'paid', run: () => 'SECRET' } }`,
      `import shop from './plugins/shop.js'`,
      'shop',
    ],
  ])("fails, and writes no server's code, where another plugin reads %s from the disk", async (_, part, line, name) => {
    const project = createProject({
      ...configFile(`kinds: { panels: {}, actions: { only: 'server' } }, hooks: { paid: event({ only: 'server' }) }`),
      ...pluginFile('shop', `panels: { cart: { run: () => 'cart' } }, ${part}`),
      'reread.js': `export default function () { return (${READ})(this.resourcePath) }`,
      ...mainFile(line, `console.log(${name})`),
    })
    const { status, output } = await bundle(project, bundler, { ...REREADING[bundler], side: 'client' })
    expect(output).toMatch(/error\[cannot-split\]: .*"src\/plugins\/shop\.js"/)
    expect(status).not.toBe(0)
    expect(project.has('dist') ? Object.values(builtFiles(project)).join() : '').not.toContain('SECRET')
  })
})

describe.each(['webpack', 'rspack'] as const)('%s, which escapes a # in a path,', (bundler) => {
  const inOddFolder = () =>
    createProject(
      {
        ...SIDED,
        ...pluginFile('shop', `panels: { cart: { run: () => 'cart' } }, actions: { pay: { run: () => 'SECRET' } }`),
        'reread.js': `export default function () { return (${READ})(this.resourcePath) }`,
        ...mainFile(`import shop from './plugins/shop.js'`, `console.log(Object.keys(shop.actions ?? {}).length)`),
      },
      { folder: 'C#' },
    )

  test("cuts a server's code out there", async () => {
    const project = inOddFolder()
    expect(await bundleAndRun(project, bundler, { side: 'client' })).toEqual(['0'])
    expect(Object.values(builtFiles(project)).join()).not.toContain('SECRET')
  })

  test('finds a leak there', async () => {
    const { output } = await bundle(inOddFolder(), bundler, { ...REREADING[bundler], side: 'client' })
    expect(output).toContain('error[cannot-split]')
  })
})
