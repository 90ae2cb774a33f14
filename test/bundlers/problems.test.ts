import { describe, expect, test } from 'vitest'
import { bundle, BUNDLERS } from '../support/bundlers.ts'
import { configFile, createProject, pluginFile, pluginSource } from '../support/project.ts'
import { HELLO, mainFile, RUN_COMMANDS } from './projects.ts'

/** Bundlers indent a message, or put a bar before its lines. */
const words = (text: string) => text.replace(/^\s*│/gm, '').replace(/\s+/g, ' ').trim()

const BAD_PLUGINS = {
  'src/plugins/cut-off.js': 'export default { meta: {',
  'src/plugins/empty.js': '',
  'src/plugins/stale.js': pluginSource('stale', HELLO).replace('apiVersion: 1', 'apiVersion: 7'),
  'src/plugins/twin.js': pluginSource('good', HELLO),
  ...pluginFile('misspelt', 'comands: {}'),
  ...pluginFile('random', 'commands: { roll: { title: Math.random() } }'),
}

describe.each(BUNDLERS)('%s', (bundler) => {
  test.each([
    ['imports the registry', RUN_COMMANDS],
    ['never imports the registry', mainFile('', 'console.log(1)')],
  ])('fails with every problem, as `check` words it, where the app %s', async (_, main) => {
    const project = createProject({ ...configFile(), ...pluginFile('good', HELLO), ...BAD_PLUGINS, ...main })
    const checked = await project.cli('check')
    const problems = (checked.stdout + checked.stderr).match(/^error\[[^]*?(?=\n\n\S|\n*$(?![^]))/gm)!
    expect(problems.length).toBeGreaterThanOrEqual(Object.keys(BAD_PLUGINS).length)

    const { status, output } = await bundle(project, bundler)
    expect(status).toBe(1)
    for (const problem of problems) expect(words(output).split(words(problem)), output).toHaveLength(2)
    expect(output).not.toMatch(/at .*chunk-\w+\.js|not found in|No matching export/)
    expect(project.has('dist/main.js')).toBe(false)
  })

  test('fails on a bad config', async () => {
    const project = createProject({ ...configFile('kinds: {}, dir: []'), ...RUN_COMMANDS })
    expect(await bundle(project, bundler)).toEqual({ status: 1, output: expect.stringContaining('[invalid-config]') })
  })

  test('shows a warning once, and builds', async () => {
    const project = createProject({ ...configFile(), 'src/plugins/stray/part.js': '', ...RUN_COMMANDS })
    const { status, output } = await bundle(project, bundler)
    expect(status).toBe(0)
    expect(output.split('warning[skipped-folder]')).toHaveLength(2)
  })

  test('refuses two registries with one id', async () => {
    const project = createProject({
      ...configFile(),
      'admin/registry.config.js': 'export default { apiVersion: 1, kinds: {} }',
      ...RUN_COMMANDS,
    })
    const { status, output } = await bundle(project, bundler, { plugins: `registry(), registry({ root: 'admin' })` })
    expect(status).toBe(1)
    expect(words(output)).toContain('Two registries in this build have the id "virtual:plugins"')
  })

  test('refuses a module for a kind that is not there', async () => {
    const main = mainFile(`import table from 'virtual:plugins/comands'`, 'console.log(table)')
    const { status, output } = await bundle(createProject({ ...configFile(), ...main }), bundler)
    expect(status).toBe(1)
    expect(words(output)).toContain('There is no module "virtual:plugins/comands"')
    expect(words(output)).toContain('Did you mean "virtual:plugins/commands"?')
  })
})

test.each([
  ['rollup', `output: { file: 'dist/main.js', inlineDynamicImports: true }`],
  ['rolldown', `output: { file: 'dist/main.js', codeSplitting: false }`],
  ['vite', `build: { ssr: true, rolldownOptions: { input: entry, output: { codeSplitting: false } } }`],
  ['esbuild', 'splitting: false'],
] as const)('%s warns where one file makes plugins load at start', async (bundler, more) => {
  const project = createProject({
    ...configFile(),
    ...pluginFile('a', `commands: { hello: { run: () => EOL } }`, { above: `import { EOL } from 'node:os'` }),
    ...RUN_COMMANDS,
  })
  expect(await bundle(project, bundler, { more })).toEqual({ status: 0, output: expect.stringContaining('[not-lazy]') })
  expect((await bundle(project, bundler)).output).not.toContain('not-lazy')
})
