import { expect, test } from 'vitest'
import { commonJs, dependingOn, HELLO, installForReal, packageFiles } from '../bundlers/projects.ts'
import { configFile, pluginFile, pluginSource } from '../support/project.ts'
import { openApp, pageProject } from './app.ts'

const library = (name: string) =>
  packageFiles(`node_modules/${name}`, name, `module.exports = '${name}'`, {
    type: 'commonjs',
    pluginEntries: undefined,
  })

const usingLibrary = (name: string) => ({
  ...pluginFile(name, `commands: { hello: { run: () => word() } }`, { above: `import { word } from '../${name}.js'` }),
  [`src/${name}.js`]: `import text from '${name}-library'\nexport const word = () => text`,
  ...library(`${name}-library`),
})

test.each([
  ['installed', installForReal],
  ['linked', () => {}],
])('with this package %s, plugins and packages load once, and never reload the page', async (_, install) => {
  const counting = `commands: { count: { run: () => [++calls, commands.size, PluginError] } }`
  const project = pageProject({
    ...configFile('kinds: { commands: {} }, acknowledge: false'),
    ...dependingOn('modern', 'plain', 'compiled'),
    ...packageFiles(
      'node_modules/modern',
      'modern',
      pluginSource('modern', counting, {
        above: `import { PluginError } from 'unplugin-registry/runtime'
          import { commands } from 'virtual:plugins'
          let calls = 0`,
      }),
    ),
    ...packageFiles('node_modules/plain', 'plain', commonJs('plain'), { type: 'commonjs' }),
    ...packageFiles('node_modules/compiled', 'compiled', commonJs('compiled', true), { type: 'commonjs' }),
    ...usingLibrary('lazy'),
    ...pluginFile('checked', `options: { schema: { type: 'object' } }`),
    'src/main.js': `import modern from 'modern'
      import { PluginError } from 'unplugin-registry/runtime'
      import registry from 'virtual:plugins'
      modern.commands.count.run()
      Object.assign(globalThis, { registry, PluginError })`,
  })
  install(project)
  const app = await openApp(project)
  await app.poll('registry.commands.size').toBe(4)
  await app.ask('registry.host.start({ options: { checked: { a: 1 } } })')

  await app.pollRun('lazy/commands/hello').toBe('lazy-library')
  await app.pollRun('plain/commands/hello').toBe('hi')
  await app.pollRun('compiled/commands/hello').toBe('hi')
  const answers = await app.ask(`(async () => {
    const [calls, size, TheirError] = (await registry.commands.load('modern/commands/count')).run()
    const error = await registry.commands.load('nothing').catch((error) => error)
    return [calls, size, error instanceof PluginError, error instanceof TheirError]
  })()`)
  expect(answers).toEqual([2, 4, true, true])
  app.expectOnePage()
})

test('a plugin that was added while the server was off has its packages ready before it is opened', async () => {
  const project = pageProject(usingLibrary('first'))
  const before = await openApp(project)
  await before.pollRun('first/commands/hello').toBe('first-library')
  await expect.poll(() => project.has('node_modules/.vite/deps/_metadata.json')).toBe(true)
  await before.server.stop()

  project.write(usingLibrary('second'))
  const app = await openApp(project)
  await expect.poll(() => project.has('node_modules/.vite/deps/second-library.js')).toBe(true)
  expect(app.requests.join()).not.toContain('second.js')
})

test('installing, acknowledging, updating and removing a package all take effect', async () => {
  const extra = (version: string) =>
    packageFiles('node_modules/extra', 'extra', pluginSource('extra', HELLO.replace('hi', version)), { version })
  const project = pageProject({})
  const app = await openApp(project)
  await app.pollTable().toEqual([])

  for (const version of ['1.0.0', '2.0.0']) {
    project.write({ ...extra(version), ...dependingOn('extra') })
    await app.pollOverlay().toContain('not-acknowledged')
    await project.cli('acknowledge', '--yes')
    await app.pollRun('extra/commands/hello').toBe(version)
    await app.pollOverlay().toBe('')
  }

  project.write({ 'node_modules/extra': null, 'registry.lock.json': null, ...dependingOn() })
  await app.pollTable().toEqual([])
})

test("the project's own CommonJS plugin loads, and follows what it requires", async () => {
  const project = pageProject({
    'src/plugins/old.cjs': commonJs('old', false, `commands: { hello: { run: () => require('../word.cjs') } }`),
    'src/word.cjs': `module.exports = 'one'`,
  })
  const app = await openApp(project)
  await app.pollRun('old/commands/hello').toBe('one')
  project.write({ 'src/word.cjs': `module.exports = 'two'` })
  await app.pollRun('old/commands/hello').toBe('two')
  app.expectOnePage()
})
