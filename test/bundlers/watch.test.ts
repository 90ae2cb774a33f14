import { renameSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { builtFiles, BUNDLERS, watchBundle } from '../support/bundlers.ts'
import { configFile, createProject, pluginFile, pluginSource } from '../support/project.ts'
import { dependingOn, HELLO, mainFile, packageFiles, RUN_COMMANDS } from './projects.ts'

const PATIENCE = { timeout: 30_000, interval: 150 }

const TITLED = pluginSource('a', `commands: { one: { title, run: () => 1 }, two: { title: 'Two', run: () => 2 } }`, {
  above: `import { title } from '../title.js'`,
})

test.each(BUNDLERS)('%s follows every sort of edit, and recovers from errors', async (bundler) => {
  const project = createProject({ ...configFile('kinds: { commands: {} }, dir: []'), ...RUN_COMMANDS })
  const watcher = watchBundle(project, bundler)
  const printed = async () => {
    const { status, stdout } = await project.node('dist/main.js')
    return status === 0 ? stdout.split('\n').filter(Boolean) : watcher.output()
  }
  const expectTable = (...lines: string[]) => expect.poll(printed, PATIENCE).toEqual(lines)
  const expectError = (code: string) => expect.poll(watcher.output, PATIENCE).toContain(`error[${code}]`)

  await expectError('invalid-config')
  project.write(configFile())
  await expectTable()

  project.write({ 'src/title.js': `export const title = 'One'`, 'src/plugins/a.js': TITLED })
  await expectTable('a/commands/one One 1', 'a/commands/two Two 2')

  project.write({ 'src/title.js': `export const title = 'Uno'` })
  await expectTable('a/commands/one Uno 1', 'a/commands/two Two 2')

  project.write(configFile(`kinds: { commands: {} }, split: 'extension'`))
  project.write({ 'src/plugins/a.js': TITLED.replace('() => 2', '() => 22') })
  await expectTable('a/commands/one Uno 1', 'a/commands/two Two 22')

  project.write(pluginFile('b', 'comands: {}'))
  await expectError('unknown-key')
  project.write({ 'src/b.tmp': pluginSource('b', HELLO), 'src/plugins/a.js': null })
  renameSync(join(project.root, 'src/b.tmp'), join(project.root, 'src/plugins/b.js'))
  await expectTable('b/commands/hello Hello hi')

  project.write({ 'src/plugins': null })
  await expectTable()
  project.write({ 'src/plugins/c/index.js': pluginSource('c', HELLO) })
  await expectTable('c/commands/hello Hello hi')

  project.write({
    ...packageFiles('node_modules/extra', 'extra', pluginSource('extra', HELLO)),
    ...dependingOn('extra'),
  })
  await expectError('not-acknowledged')
  await project.cli('acknowledge', '--yes')
  await expectTable('c/commands/hello Hello hi', 'extra/commands/hello Hello hi')
})

const COUNTERS = {
  rollupLike: `{ name: 'count', writeBundle: () => console.log('BUILT') }`,
  esbuild: `{ name: 'count', setup: (build) => build.onEnd(() => console.log('BUILT')) }`,
  webpackLike: `(compiler) => compiler.hooks.done.tap('count', () => console.log('BUILT'))`,
}

test.each(BUNDLERS)('%s builds once for a new plugin, though that rewrites the types', async (bundler) => {
  const project = createProject({ ...configFile(), ...pluginFile('a', HELLO), ...RUN_COMMANDS })
  const counter = COUNTERS[bundler === 'esbuild' ? bundler : bundler.endsWith('pack') ? 'webpackLike' : 'rollupLike']
  const watcher = watchBundle(project, bundler, { plugins: `registry(), ${counter}` })
  const builds = () => watcher.output().split('BUILT').length - 1
  async function expectPlugins(count: number) {
    const printed = async () => (await project.node('dist/main.js')).stdout.split('\n').length - 1
    await expect.poll(printed, PATIENCE).toBe(count)
  }
  const add = (name: string) => {
    project.write({ '../saving.js': pluginSource(name, HELLO) })
    renameSync(join(project.root, '../saving.js'), join(project.root, `src/plugins/${name}.js`))
  }

  // A watcher may take the files of a project as new as this one for changed, so the first rounds don't count.
  await expectPlugins(1)
  add('b')
  await expectPlugins(2)
  const before = builds()
  const names = ['c', 'd', 'e', 'f']
  for (const [index, name] of names.entries()) {
    add(name)
    await expectPlugins(index + 3)
  }
  expect(project.read('src/virtual-plugins.d.ts')).toContain('f/commands/hello')
  expect(builds() - before).toBeLessThan(2 * names.length - 1)
})

test.each(BUNDLERS)(
  "%s drops a server's code from an unchanged plugin once the config asks for it",
  async (bundler) => {
    const config = (only: string) =>
      configFile(`kinds: { commands: { ${only} }, panels: {}, jobs: { only: 'server' } }`)
    const project = createProject({
      ...config(''),
      ...pluginFile('a', `commands: { pay: { run: () => 'SECRET' } }, panels: { cart: {} }`, {
        above: 'export const label = 1',
      }),
      ...mainFile(
        `import * as a from './plugins/a.js'\nimport { commands } from 'virtual:plugins'`,
        `console.log(commands.size, Object.keys(a.default.commands ?? {}).length)`,
      ),
    })
    const watcher = watchBundle(project, bundler, { side: 'client' })
    const printed = async () => (await project.node('dist/main.js')).stdout || watcher.output()
    await expect.poll(printed, PATIENCE).toBe('1 1\n')
    project.write(config(`only: 'server'`))
    await expect.poll(printed, PATIENCE).toBe('0 0\n')
  },
)

test('esbuild builds again for a plugin that appears in the middle of a build', async () => {
  const project = createProject({
    ...configFile(),
    ...pluginFile('a', HELLO),
    '../b.js': pluginSource('b', HELLO),
    ...RUN_COMMANDS,
  })
  const late = `{ name: 'late', setup: (build) => build.onLoad({ filter: /main/ }, async () => {
    await (await import('node:fs/promises')).rename('../b.js', 'src/plugins/b.js').catch(() => {})
  }) }`
  watchBundle(project, 'esbuild', { plugins: `registry(), ${late}` })
  await expect.poll(async () => (await project.node('dist/main.js')).stdout, PATIENCE).toContain('b/commands/hello')
})

test("a worker's bundle follows a new plugin, and a config that now keeps code on the server", async () => {
  const kinds = (db: string) => configFile(`kinds: { commands: {}, db: { ${db} } }`)
  const project = createProject({
    ...kinds(''),
    ...pluginFile('a', `${HELLO}, db: { it: { run: () => 'SECRET' } }`),
    'src/worker.js': `import { commands } from 'virtual:plugins'\nconsole.log([...commands])`,
    'src/main.js': `new Worker(new URL('./worker.js', import.meta.url), { type: 'module' })`,
  })
  watchBundle(project, 'vite', { side: 'client' })
  const found = () => new Set(JSON.stringify(builtFiles(project)).match(/\w\/commands\/hello|SECRET/g))
  const expectInOutput = (...words: string[]) => expect.poll(found, PATIENCE).toEqual(new Set(words))

  await expectInOutput('a/commands/hello', 'SECRET')
  project.write(pluginFile('b', HELLO))
  await expectInOutput('a/commands/hello', 'b/commands/hello', 'SECRET')
  project.write(kinds(`only: 'server'`))
  await expectInOutput('a/commands/hello', 'b/commands/hello')
})

test.each([
  ['webpack', `resolve: { alias: { lib: import.meta.dirname + '/lib' } }`],
  ['rspack', `resolve: { alias: { lib: import.meta.dirname + '/lib' } }`],
  ['esbuild', `alias: { lib: './lib' }`],
] as const)('%s recovers once the file behind an alias appears', async (bundler, more) => {
  const project = createProject({
    ...configFile(),
    ...pluginFile('a', 'commands: { it: { title, run: () => title } }', {
      above: `import { title } from 'lib/title.js'`,
    }),
    ...RUN_COMMANDS,
    'lib/other.js': '',
  })
  const watcher = watchBundle(project, bundler, { more })
  await expect.poll(watcher.output, PATIENCE).toContain("can't be found")
  project.write({ 'lib/title.js': `export const title = 'Late'` })
  await expect.poll(async () => (await project.node('dist/main.js')).stdout, PATIENCE).toBe('a/commands/it Late Late\n')
})
