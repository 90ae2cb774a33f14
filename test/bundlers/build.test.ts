import { dirname, join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { builtFiles, bundle, bundleAndRun, BUNDLERS, runBundle } from '../support/bundlers.ts'
import { npmInstall } from '../support/packed.ts'
import { configFile, createProject, pluginFile, pluginSource, temporaryFolder } from '../support/project.ts'
import { fixtureProject, HELLO, installForReal, mainFile, RUN_COMMANDS } from './projects.ts'

describe.each(BUNDLERS)('%s', (bundler) => {
  test('builds a bundle that runs, and the same bytes from another folder', async () => {
    const projects = ['shop', 'Café (old) [v2] {x} "shop"'].map((folder) => fixtureProject('shop', { folder }))
    const [first, second] = projects
    for (const project of projects) {
      installForReal(project)
      expect(await bundle(project, bundler, { entry: 'src/main.ts' })).toEqual({
        status: 0,
        output: expect.not.stringMatching(/warn|\(!\)/i),
      })
    }
    expect(await runBundle(second)).toEqual(second.read('expected.txt').trimEnd().split('\n'))
    expect(builtFiles(second)).toEqual(builtFiles(first))
    expect(Object.values(builtFiles(first)).join()).not.toContain(dirname(first.root))
    expect(first.read('src/virtual-plugins.d.ts')).toContain('basket/commands/add')
  })

  test('takes any name for a file, and a folder outside the root', async () => {
    const names = [
      "chef's menu.js",
      '(beta)/index.js',
      '[id] {x}.js',
      'crème "brûlée".js',
      '$& `${x}`.js',
      '100%.js',
      'wow!.js',
      'hey!/index.js',
    ]
    const project = createProject({
      ...configFile(`kinds: { commands: {} }, dirs: ['src/plugins', '../shared plugins']`),
      ...Object.fromEntries(names.map((name, index) => [`src/plugins/${name}`, pluginSource(`p${index}`, HELLO)])),
      '../shared plugins/far.js': pluginSource('far', HELLO),
      ...RUN_COMMANDS,
    })
    const expected = [...names.map((_, index) => `p${index}`), 'far'].map((name) => `${name}/commands/hello Hello hi`)
    expect((await bundleAndRun(project, bundler)).sort()).toEqual(expected.sort())
  })

  test('leaves a kind that the app does not import out of what it loads', async () => {
    const project = createProject({
      ...configFile('kinds: { commands: {}, panels: {} }'),
      ...pluginFile('a', HELLO),
      ...pluginFile('b', `panels: { side: { title: 'UNUSED_DATA', render: () => 'UNUSED_CODE' } }`),
      ...mainFile(`import { commands } from 'virtual:plugins'`, 'console.log(commands.size)'),
    })
    expect(await bundleAndRun(project, bundler, { side: 'client' })).toEqual(['1'])
    const scripts = Object.entries(builtFiles(project)).filter(([name]) => name.endsWith('.js'))
    // These two write a chunk for each import() that they have met, even where nothing is left that loads it.
    const loaded = ['esbuild', 'webpack'].includes(bundler) ? project.read('dist/main.js') : scripts.join()
    expect(loaded).not.toContain('UNUSED')
  })

  test('holds two registries, one with its config inline', async () => {
    const project = createProject({
      'admin/registry.config.js': `export default { apiVersion: 1, id: 'admin-plugins', kinds: { commands: {} } }`,
      'admin/src/plugins/b.js': pluginSource('b', HELLO),
      ...pluginFile('a', HELLO),
      ...mainFile(
        `import app from 'virtual:plugins/commands'\nimport { commands as admin } from 'admin-plugins'`,
        'for (const { id, load } of [...app, ...admin]) console.log(id, (await load()).run())',
      ),
    })
    const plugins = `registry({ apiVersion: 1, kinds: { commands: {} } }), registry({ root: 'admin' })`
    expect(await bundleAndRun(project, bundler, { plugins })).toEqual(['a/commands/hello hi', 'b/commands/hello hi'])
  })
})

test.each([
  ['rollup', 'C# and! more'],
  ['rolldown', 'C# and! more'],
  ['esbuild', 'C# and! more'],
  ['webpack', 'C# and more'],
  ['rspack', 'C# and more'],
  ['vite', 'wow! more'],
] as const)('%s takes a project and a plugin in folders named "%s"', async (bundler, folder) => {
  const project = createProject(
    { ...configFile(), [`src/plugins/${folder}/index.js`]: pluginSource('a', HELLO), ...RUN_COMMANDS },
    { folder },
  )
  installForReal(project)
  expect(await bundleAndRun(project, bundler)).toEqual(['a/commands/hello Hello hi'])
})

test.each([
  ['webpack', `cache: { type: 'filesystem' }`],
  ['rspack', `cache: { type: 'persistent' }`],
] as const)("%s's cache on disk never gives an old table or an old cut", async (bundler, more) => {
  const project = createProject({ ...configFile(), ...pluginFile('a', `${HELLO}`), ...RUN_COMMANDS })
  installForReal(project)
  expect(await bundleAndRun(project, bundler, { more })).toEqual(['a/commands/hello Hello hi'])
  project.write(pluginFile('b', HELLO))
  expect(await bundleAndRun(project, bundler, { more })).toHaveLength(2)

  const importing = (only: string) => ({
    ...configFile(`kinds: { commands: { ${only} }, panels: {} }`),
    ...pluginFile('b', `commands: { pay: { run: () => 'SECRET' } }, panels: { cart: {} }`),
    ...mainFile(`import b from './plugins/b.js'`, 'console.log(Object.keys(b.commands ?? {}).length)'),
  })
  project.write(importing(''))
  expect(await bundleAndRun(project, bundler, { more, side: 'client' })).toEqual(['1'])
  project.write({ 'registry.config.js': importing(`only: 'server'`)['registry.config.js'] })
  await bundle(project, bundler, { more, side: 'client' })
  expect(Object.values(builtFiles(project)).join()).not.toContain('SECRET')
})

test('Rollup 4 builds a registry as Rollup 5 does', async () => {
  const project = createProject({ ...configFile(), 'src/plugins/a.js': pluginSource('a', HELLO), ...RUN_COMMANDS })
  const tools = temporaryFolder()
  await npmInstall(tools, '--prefix', tools, 'rollup@4')
  const command = [join(tools, 'node_modules/rollup/dist/bin/rollup'), '--config']
  expect(await bundleAndRun(project, 'rollup', { command })).toEqual(['a/commands/hello Hello hi'])
})
