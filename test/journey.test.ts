import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { mustRun, npmInstall, pack } from './support/packed.ts'
import { run, temporaryFolder, writeTree } from './support/project.ts'

const contractWith = (fields: string) => `import { data, defineContract, fn } from 'unplugin-registry'
export default defineContract({
  name: 'notes',
  apiVersion: 1,
  requires: ['teardown', 'health'],
  builtins: ['notes/core'],
  kinds: { commands: { shape: { ${fields}, run: fn() } } },
})`

const TITLE = `title: data({ schema: { type: 'string' } })`
const SHORTCUT = `shortcut: data({ schema: { type: 'string' }, optional: true })`

const CORE = `export default {
  meta: { name: 'core' },
  commands: { save: { title: 'Save', run: () => 'saved' } },
  teardown() {},
  health: () => ({ ok: true }),
}`

const MAIN = `import { commands, host } from 'virtual:plugins'
await host.start()
for (const { id, plugin } of commands) console.log(plugin, await commands.invoke(id, 'run', []))
await host.stop()`

const BUILD = `import { build } from 'esbuild'
import registry from 'unplugin-registry/esbuild'
const output = { bundle: true, splitting: true, format: 'esm', platform: 'node', outdir: 'dist' }
await build({ ...output, entryPoints: ['main.js'], plugins: [registry()] }).catch(() => process.exit(1))`

const manifest = (name: string, more = {}) => JSON.stringify({ name, version: '1.0.0', type: 'module', ...more })

const cli = (folder: string, ...args: string[]) =>
  run(folder, join(folder, 'node_modules/.bin/unplugin-registry'), args)

test('a host, an author and a user work together through packed tarballs alone', { timeout: 600_000 }, async () => {
  const [host, author, user] = [temporaryFolder(), temporaryFolder(), temporaryFolder()]
  const registry = await pack()

  // The host freezes its contract, and publishes it.
  writeTree(host, {
    'package.json': manifest('notes', {
      exports: { './contract': './contract.js', './core': './core.js' },
      files: ['contract.js', 'core.js'],
    }),
    'contract.js': contractWith(`${TITLE}, ${SHORTCUT}`),
    'core.js': CORE,
    'registry.config.js': `export { default } from './contract.js'`,
  })
  await npmInstall(host, '--no-save', registry)
  expect(await cli(host, 'contract')).toMatchObject({ status: 0 })
  expect(await cli(host, 'conform')).toMatchObject({ status: 0 })
  const notes = await pack(host)

  // An author who has only that package writes a plugin, and proves it.
  writeTree(author, { 'package.json': manifest('workbench') })
  await npmInstall(author, registry, notes)
  expect(await cli(author, 'new', 'word-count', '--package', '--contract', 'notes/contract')).toMatchObject({
    status: 0,
  })
  const plugin = join(author, 'word-count')
  expect(await mustRun(plugin, 'npm', 'test')).toMatch(/ok +files[^]*ok +peer[^]*ok +health[^]*all passed/)
  const scaffolded = readFileSync(join(plugin, 'index.js'), 'utf8')
  writeTree(plugin, { 'index.js': scaffolded.replace(/throw new Error\(.*\)/, `return '42 words'`) })
  const wordCount = await pack(plugin)

  // A user installs it, and is refused until it is acknowledged.
  writeTree(user, {
    'package.json': manifest('my-notes'),
    'registry.config.js': `export { default } from 'notes/contract'`,
    'main.js': MAIN,
    'build.js': BUILD,
  })
  await npmInstall(user, registry, notes, wordCount)
  const node = (...args: string[]) => run(user, process.execPath, args)
  const registered = ['--import', 'unplugin-registry/register', 'main.js']
  const refused = { status: 1, stdout: '', stderr: expect.stringContaining('not-acknowledged') }
  expect(await node('build.js')).toMatchObject(refused)
  expect(await node(...registered)).toMatchObject(refused)

  expect(await cli(user, 'acknowledge', 'word-count', '--yes')).toMatchObject({ status: 0 })
  expect(await node('build.js')).toMatchObject({ status: 0, stderr: '' })
  const ran = { status: 0, stdout: 'core saved\nword-count 42 words\n' }
  expect(await node('dist/main.js')).toMatchObject(ran)
  expect(await node(...registered)).toMatchObject(ran)
  expect(await cli(user, 'conform', 'word-count')).toMatchObject({ status: 0 })
  expect(await cli(user, 'report')).toMatchObject({ status: 0 })

  // The host can't break them by accident.
  expect(await cli(host, 'contract', '--check')).toMatchObject({ status: 0 })
  writeTree(host, { 'contract.js': contractWith(TITLE) })
  expect(await cli(host, 'contract', '--check')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('shortcut'),
    stderr: expect.stringContaining('breaking-change'),
  })
})
