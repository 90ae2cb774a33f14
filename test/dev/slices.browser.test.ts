import { expect, test } from 'vitest'
import { packageFiles } from '../bundlers/projects.ts'
import { configFile, pluginFile, pluginSource } from '../support/project.ts'
import { openApp, pageProject } from './app.ts'

/** Each response, with its inline source map decoded. */
const decoded = (responses: string[]) =>
  responses
    .map((text) => text.replace(/base64,([\w+/=]+)/g, (_, data) => Buffer.from(data, 'base64').toString()))
    .join()

const shop = (word: string, above = '') => ({
  'src/plugins/shop.ts': pluginSource(
    'shop',
    `commands: { cart: { run: (): string => label + ' ${word}' } },
  actions: { pay: { table: 'SECRET_DATA', run: () => query('SECRET_CODE') } }`,
    { above: `import query from 'driver'\nexport const label = 'cart'\n${above}` },
  ),
})

const SIDES = {
  ...configFile(`kinds: { commands: {}, actions: { only: 'server' } }`),
  ...packageFiles('node_modules/driver', 'driver', `export default () => 'SECRET_DRIVER'`),
}

test("a page gets none of the server's text, before an edit or after it", async () => {
  const project = pageProject({ ...SIDES, ...shop('one') })
  const app = await openApp(project)
  await app.pollRun('shop/commands/cart').toBe('cart one')
  project.write(shop('two'))
  await app.pollRun('shop/commands/cart').toBe('cart two')
  expect(await app.ask(`import('/src/plugins/shop.ts').then(({ label }) => label)`)).toBe('cart')

  const received = decoded(await app.received())
  expect(received).toContain('run: (): string => label')
  expect(received).not.toContain('SECRET')
  expect(project.has('node_modules/.vite/deps/driver.js')).toBe(false)
  app.expectOnePage()
})

test.each([
  ['plugin', shop('one', `eval('label')`), 'unreadable'],
  ['config', { ...shop('one'), ...configFile('kinds: 1') }, 'invalid-config'],
])('an app that imports a plugin does not get it whole while the %s is broken', async (_, files, code) => {
  const app = await openApp(pageProject({ ...SIDES, ...files, 'src/main.js': `import './plugins/shop.ts'` }))
  await app.pollOverlay().toContain(code)
  expect(decoded(await app.received())).not.toContain('SECRET')
})

test('slices load apart, share their state, and are swapped together', async () => {
  const counter = (start: number) =>
    pluginFile('a', `commands: { up: { run: () => ++state.count }, read: { run: () => 'READ_BODY' + state.count } }`, {
      above: `const state = { count: ${start} }`,
    })
  const project = pageProject(counter(0))
  const app = await openApp(project)
  await app.pollRun('a/commands/read').toBe('READ_BODY0')

  project.write(configFile(`kinds: { commands: {} }, split: 'extension'`))
  await expect
    .poll(async () => [await app.ask(`registry.commands.load('a/commands/read')`), app.requests].join())
    .toContain('slice=')
  project.write(counter(10))
  await app.pollRun('a/commands/read').toBe('READ_BODY10')
  expect(await app.ask(`registry.commands.load('a/commands/up').then(({ run }) => run())`)).toBe(11)
  await app.pollRun('a/commands/read').toBe('READ_BODY11')
  app.expectOnePage()
})

test('a sound plugin still opens, cut, while another is broken', async () => {
  const project = pageProject({ ...SIDES, ...shop('one') })
  const app = await openApp(project)
  await app.poll('registry.commands.size').toBe(1)
  project.write({ 'src/plugins/empty.js': '' })
  await app.pollOverlay().toContain('no-plugin-export')
  await app.pollRun('shop/commands/cart').toBe('cart one')
  project.write({ 'src/plugins/empty.js': null })
  await app.pollOverlay().toBe('')
  expect(decoded(await app.received())).not.toContain('SECRET')
  app.expectOnePage()
})
