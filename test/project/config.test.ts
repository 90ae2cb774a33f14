import { expect, test } from 'vitest'
import { dataOf, idsOf, problemsOf } from '../support/compile.ts'
import { BIN, configFile, createProject, pluginFile, pluginSource, run } from '../support/project.ts'

const plugin = pluginFile('a', 'commands: { x: {} }')

test.each(['ts', 'mts', 'js', 'mjs'])(
  'registry.config.%s may import the host, in a project of any type',
  async (extension) => {
    const project = createProject({
      'package.json': '{}',
      'tsconfig.json': '{ /* paths */ "compilerOptions": { "paths": { "@host/*": ["./host/*"] } }, }',
      'host/contract.ts': `import { basename } from 'node:path'
      export const kinds: object = { commands: {} }
      export const here = basename(import.meta.dirname) + new URL(import.meta.url).pathname.slice(-12)`,
      [`registry.config.${extension}`]: `\uFEFFimport { here, kinds } from '@host/contract'\r
      if (here !== 'host/contract.ts') throw new Error(here)\r
      export default { apiVersion: 1, kinds }`,
      ...plugin,
    })
    expect(await idsOf(project)).toEqual(['a/commands/x'])
  },
)

test('a plain config loads in a CommonJS project, with no warning', async () => {
  const project = createProject({ 'package.json': '{ "type": "commonjs" }', ...configFile(), ...plugin })
  expect(await project.cli('check')).toMatchObject({ status: 0, stderr: '' })
})

test('--config names a file elsewhere, whose root is relative to it', async () => {
  const project = createProject({
    'config/mine.js': `export default { apiVersion: 1, root: '../site', kinds: { commands: {} } }`,
    'site/src/plugins/b.js': pluginSource('b', 'commands: { x: {} }'),
  })
  expect(await idsOf(project, '--config', 'config/mine.js')).toEqual(['b/commands/x'])
})

test.each([
  ['There is no registry.config.ts', {}],
  ['more than one config file', { ...configFile(), 'registry.config.ts': '' }],
  ['default export is not an object', { 'registry.config.js': 'export const config = {}' }],
  ['apiVersion is missing', { 'registry.config.js': 'export default { kinds: {} }' }],
  ['Could not resolve "./gone.js"', { 'registry.config.js': `import './gone.js'` }],
])('a bad config is a diagnostic: %s', async (words, tree) => {
  const { status, stdout } = await createProject(tree).cli('check', '--json')
  expect(status).toBe(1)
  expect(JSON.parse(stdout).diagnostics).toMatchObject([
    { code: 'invalid-config', message: expect.stringContaining(words) },
  ])
})

test('define, alias and conditions reach the reader', async () => {
  const project = createProject({
    ...configFile(
      `kinds: { commands: {} }, define: { __NAME__: '"defined"', __ON__: false }, alias: { '~': './lib' }, conditions: ['custom']`,
    ),
    'lib/words.js': `export default 'aliased'`,
    'node_modules/dual/package.json': '{ "exports": { "custom": "./custom.mjs", "default": "./plain.mjs" } }',
    'node_modules/dual/custom.mjs': `export default 'custom'`,
    ...pluginFile('a', 'commands: { x: { seen: [__NAME__, __ON__, word, dual, process.env.NODE_ENV] } }', {
      above: `import word from '~/words'\nimport dual from 'dual'`,
    }),
  })
  expect(await dataOf(project)).toEqual({
    'a/commands/x': { seen: ['defined', false, 'aliased', 'custom', 'production'] },
  })
})

test("--contract checks a package's own entries, with no config", async () => {
  const project = createProject({
    'package.json': JSON.stringify({
      name: 'kit',
      type: 'module',
      exports: './plugin.js',
      pluginEntries: { demo: '.' },
    }),
    'node_modules/host/package.json': '{ "type": "module", "exports": { "./contract": "./contract.js" } }',
    'node_modules/host/contract.js': `export const contract = { name: 'demo', apiVersion: 1, kinds: { commands: {} } }`,
    'plugin.js': pluginSource('kit', 'tools: {}'),
  })
  expect(await problemsOf(project, '--contract', 'host/contract')).toEqual(['unknown-key plugin.js:3'])
})

test('a missing config file is named by its path from the root', async () => {
  const { diagnostics } = await createProject({}).json('check', '--config', 'conf/gone.js')
  expect(diagnostics).toMatchObject([{ message: 'The config file "conf/gone.js" is missing.' }])
})

test('a compiled config is run each time, and compiled again when anything behind it changes', async () => {
  const paths = (to: string) => ({ 'tsconfig.json': JSON.stringify({ compilerOptions: { paths: { version: [to] } } }) })
  const project = createProject({
    'registry.config.ts': `import { readFileSync } from 'node:fs'
      import version from 'version'
      export default { apiVersion: version + Number(readFileSync('offset', 'utf8')), kinds: {} }`,
    'host/one/index.ts': 'export default 1',
    'host/two.ts': 'export default 2',
    offset: '0',
    ...paths('./host/one'),
  })
  const after = async (changes: object) => {
    project.write(changes)
    return (await project.json('list')).apiVersion
  }
  expect(await after({})).toBe(1)
  // With no esbuild to start, only the kept bundle can give this.
  const { stdout } = await run(project.root, process.execPath, [BIN, 'list', '--json'], {
    ESBUILD_BINARY_PATH: process.execPath,
  })
  expect(JSON.parse(stdout).apiVersion).toBe(1)
  expect(await after({ offset: '10' })).toBe(11)
  expect(await after({ 'host/one/index.ts': 'export default 3' })).toBe(13)
  expect(await after({ 'host/one.ts': 'export default 4' })).toBe(14)
  expect(await after(paths('./host/two'))).toBe(12)
})
