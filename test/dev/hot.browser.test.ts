import { renameSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { HELLO } from '../bundlers/projects.ts'
import { openPage } from '../support/browser.ts'
import { configFile, pluginFile, pluginSource } from '../support/project.ts'
import { openApp, pageProject, recording, viteConfig } from './app.ts'

const A = 'a/commands/hello'
const B = 'b/commands/hello'

test('an edit swaps just its plugin, be it in the code, the data or a helper', async () => {
  const a = (result: string) =>
    recording('a', {
      title: 'title',
      result,
      above: `import { title } from '../title.js'\nimport { word } from '../word.js'`,
    })
  const project = pageProject({
    'src/title.js': `export const title = 'First'`,
    'src/word.js': `export const word = () => 'one'`,
    'src/plugins/a.js': a('word()'),
    'src/plugins/b.js': recording('b', { above: `import 'virtual:plugins'` }),
  })
  const app = await openApp(project)
  async function expectSwap(edit: Record<string, string>, from: string, to: string) {
    await app.ask('events.length = 0')
    project.write(edit)
    await app.poll('[...new Set(events)]').toEqual([`teardown a ${from}`, `setup a ${to}`, 'notified'])
    await app.pollRun(A).toBe(to)
  }
  await app.pollTable().toEqual([`${A} First`, `${B} Hello`])

  await expectSwap({ 'src/plugins/a.js': a(`word() + '!'`) }, 'one', 'one!')
  await expectSwap({ 'src/word.js': `export const word = () => 'two'` }, 'one!', 'two!')
  await expectSwap({ 'src/title.js': `export const title = 'Second'` }, 'two!', 'two!')
  await app.pollTable().toEqual([`${A} Second`, `${B} Hello`])
  app.expectOnePage()
})

test('plugins come and go, with their folder and with the config, in one page', async () => {
  const project = pageProject({})
  const app = await openApp(project)
  await app.pollTable().toEqual([])

  project.write({ 'src/plugins/a.js': recording('a'), 'src/plugins/b/index.js': recording('b') })
  await app.pollTable().toEqual([`${A} Hello`, `${B} Hello`])
  await app.poll('events').toEqual(expect.arrayContaining(['setup a hi', 'setup b hi']))

  renameSync(join(project.root, 'src/plugins/a.js'), join(project.root, 'src/plugins/z.js'))
  await app.pollTable().toEqual([`${B} Hello`, `${A} Hello`])
  await app.pollRun(A).toBe('hi')

  project.write(configFile(`kinds: { commands: {} }, disable: { plugins: ['a'] }`))
  await app.pollTable().toEqual([`${B} Hello`])

  project.write({ ...configFile(), 'src/plugins': null })
  await app.pollTable().toEqual([])
  await app.poll('events').toContain('teardown b hi')
  app.expectOnePage()
  expect(project.read('src/virtual-plugins.d.ts')).not.toContain(B)
})

test('a new kind reaches the page, and a new id restarts the server', async () => {
  const project = pageProject(pluginFile('a', HELLO))
  const app = await openApp(project)
  await app.pollTable().toEqual([`${A} Hello`])

  project.write(configFile('kinds: { commands: {}, panels: {} }'))
  await app.poll('registry.panels.size').toBe(0)

  project.write(configFile(`kinds: { commands: {} }, id: 'virtual:extras'`))
  await expect.poll(app.server.output).toContain('server restarted')
  project.write({ 'src/main.js': `import extras from 'virtual:extras'\nglobalThis.extras = extras` })
  const { page } = await openPage(app.server.url)
  await expect.poll(() => page.evaluate('globalThis.extras?.commands.size')).toBe(1)
})

test('a bad edit shows the overlay at its line, and the fix clears it with no reload', async () => {
  const project = pageProject({ 'src/plugins/a.js': recording('a'), ...pluginFile('lazy'), ...pluginFile('b', HELLO) })
  const app = await openApp(project)
  await app.pollRun(A).toBe('hi')

  project.write({ 'src/plugins/a.js': recording('a', { title: 'Math.random()' }) })
  await app.pollOverlay().toMatch(/error\[unreadable\][^]*\nat .*src\/plugins\/a\.js:3:\d+$/)
  await app.pollRun(A).toBe('hi')
  project.write({ 'src/plugins/a.js': recording('a', { result: `'fixed'` }) })
  await app.pollOverlay().toBe('')
  await app.pollRun(A).toBe('fixed')

  project.write(pluginFile('lazy', 'comands: {}'))
  await app.pollOverlay().toContain('unknown-key')
  await app.pollRun(B).toBe('hi')
  project.write(pluginFile('lazy'))
  await app.pollOverlay().toBe('')
  app.expectOnePage()
})

test.each([
  ['plugin', pluginFile('a', 'comands: {}'), 'unknown-key'],
  ['config', configFile('kinds: 1'), 'invalid-config'],
])('a page that first loaded with a bad %s starts once it is fixed', async (_, broken, code) => {
  const project = pageProject(broken)
  const app = await openApp(project)
  await app.pollOverlay().toContain(code)
  project.write({ ...configFile(), ...pluginFile('a', HELLO) })
  await app.pollRun(A).toBe('hi')

  project.write(broken)
  await app.pollOverlay().toContain(code)
  await app.page.reload()
  await app.pollOverlay().toContain(code)
  expect(await app.ask('typeof registry')).toBe('undefined')
})

test('a second registry, with its plugins outside the root, follows its own edits', async () => {
  const project = pageProject({
    ...viteConfig(`registry(), registry({ config: 'extras.config.js' })`, '', `base: '/under/'`),
    'extras.config.js': `export default { apiVersion: 1, id: 'extras', dirs: ['../packages/*/plugins'], kinds: { commands: {} } }`,
    '../packages/one/plugins/b.js': pluginSource('b', HELLO),
    ...pluginFile('a', HELLO),
    'src/main.js': `import registry from 'extras'\nimport first from 'virtual:plugins'\nObject.assign(globalThis, { registry, first })`,
  })
  const app = await openApp(project)
  await app.pollRun(B).toBe('hi')

  project.write({ '../packages/one/plugins/b.js': pluginSource('b', HELLO.replace('hi', 'ho')) })
  await app.pollRun(B).toBe('ho')
  project.write({ '../packages/two/plugins/c.js': pluginSource('c', HELLO) })
  await app.pollRun('c/commands/hello').toBe('hi')
  project.write({ '../packages/one': null })
  await app.pollTable().toEqual(['c/commands/hello Hello'])
  expect(await app.ask('first.commands.list().map(({ id }) => id)')).toEqual([A])
  app.expectOnePage()
})

test('a registry grows and shrinks by a hundred plugins at once, and the others keep running', async () => {
  const names = Array.from({ length: 140 }, (_, index) => `src/plugins/many-${index}.js`)
  const project = pageProject({ 'src/plugins/a.js': recording('a') })
  const app = await openApp(project)
  await app.poll('registry.commands.size').toBe(1)

  project.write(Object.fromEntries(names.map((name, index) => [name, pluginSource(`many${index}`, HELLO)])))
  await app.poll('registry.commands.size').toBe(141)
  project.write(Object.fromEntries(names.map((name) => [name, null])))
  await app.poll('registry.commands.size').toBe(1)
  project.write({ 'src/plugins/a.js': recording('a', { result: `'ho'` }) })
  await app
    .poll(`events.filter((event) => event !== 'notified')`)
    .toEqual(['setup a hi', 'teardown a hi', 'setup a ho'])
  app.expectOnePage()
})

test('a dev server that bundles gets the new table by restarting', async () => {
  const project = pageProject({ 'src/plugins/a.js': recording('a') })
  const app = await openApp(project, '--experimentalBundle')
  await app.pollTable().toEqual([`${A} Hello`])
  project.write({ 'src/plugins/a.js': recording('a', { title: `'New'` }) })
  await app.pollTable().toEqual([`${A} New`])
})
