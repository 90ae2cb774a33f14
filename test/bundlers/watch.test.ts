import { renameSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { BUNDLERS, watchBundle } from '../support/bundlers.ts'
import { configFile, createProject, pluginFile, pluginSource } from '../support/project.ts'
import { dependingOn, HELLO, packageFiles, RUN_COMMANDS } from './projects.ts'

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
