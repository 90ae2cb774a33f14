import { expect, test, vi } from 'vitest'
import { commonJs, dependingOn, HELLO, installForReal, packageFiles } from '../bundlers/projects.ts'
import { installed } from '../support/bundlers.ts'
import { startNode } from '../support/processes.ts'
import { configFile, createProject, pluginFile, pluginSource } from '../support/project.ts'
import { recording, viteConfig } from './app.ts'

const PATIENCE = { timeout: 20_000 }

const PACKAGES = {
  ...configFile(`kinds: { commands: { only: 'server' } }, acknowledge: false`),
  ...viteConfig(),
  ...dependingOn('modern', 'plain', 'framework'),
  ...packageFiles(
    'node_modules/modern',
    'modern',
    pluginSource('modern', `commands: { hello: { run: () => commands.size } }`, {
      above: `import { commands } from 'virtual:plugins'`,
    }),
  ),
  ...packageFiles('node_modules/plain', 'plain', commonJs('plain'), { type: 'commonjs' }),
  ...packageFiles('node_modules/framework', 'framework', `export * from 'virtual:plugins'`, {
    pluginEntries: undefined,
    peerDependencies: { 'unplugin-registry': '*' },
  }),
  'src/plugins/old.cjs': commonJs('old', false, `commands: { hello: { run: () => require('node:path').sep } }`),
  'src/entry.js': `import { commands, host } from 'framework'
    import { PluginError } from 'unplugin-registry/runtime'
    globalThis.events ??= []
    await host.start({ api: {} })
    export async function render() {
      const error = await commands.load('nothing').catch((reason) => reason)
      const results = commands.list().map(async ({ plugin, load }) => plugin + ' ' + (await load()).run())
      return { results: await Promise.all(results), events, isOurs: error instanceof PluginError }
    }`,
}

const server = (load: string, settings: string) => `import { createServer as createHttp } from 'node:http'
  import { createServer } from 'vite'
  const vite = await createServer({ appType: 'custom', server: { middlewareMode: true, ws: false, ${settings} } })
  const http = createHttp(async (request, response) => {
    const answer = await ${load}('/src/entry.js').then(({ render }) => render()).catch(({ message }) => ({ message }))
    response.end(JSON.stringify(answer))
  }).listen(0, '127.0.0.1', () => console.log('port', http.address().port))`

test.each([
  ['ssrLoadModule', 'vite.ssrLoadModule', ''],
  ['ssrLoadModule with no HMR', 'vite.ssrLoadModule', 'hmr: false'],
  ['the module runner', 'vite.environments.ssr.runner.import', ''],
])('%s serves the registry, its packages and its edits', async (_, load, settings) => {
  const project = createProject(
    { ...PACKAGES, 'src/plugins/a.js': recording('a'), 'server.js': server(load, settings) },
    { packages: ['vite'] },
  )
  installForReal(project)
  const running = startNode(project.root, ['server.js'])
  const port = await vi.waitUntil(() => /port (\d+)/.exec(running.output())?.[1], PATIENCE)
  const ask = async () => (await fetch(`http://127.0.0.1:${port}`)).json()
  const poll = () => expect.poll(ask, PATIENCE)

  await poll().toEqual({ results: ['a hi', 'old /', 'modern 4', 'plain hi'], events: ['setup a hi'], isOurs: true })

  project.write({ 'src/plugins/a.js': recording('a', { result: `'ho'` }) })
  await poll().toMatchObject({
    results: ['a ho', 'old /', 'modern 4', 'plain hi'],
    events: expect.arrayContaining(['teardown a hi', 'setup a ho']),
  })

  project.write(pluginFile('b', 'comands: {}'))
  await poll().toEqual({ message: expect.stringContaining('error[unknown-key]') })
  project.write(pluginFile('b', HELLO))
  await poll().toMatchObject({ results: ['a ho', 'b hi', 'old /', 'modern 5', 'plain hi'] })

  project.write({ 'src/entry.js': PACKAGES['src/entry.js'].replace('isOurs:', 'isNew: true, isOurs:') })
  await poll().toMatchObject({ isNew: true })
  const { events } = await ask()
  expect(events.map((event) => event.split(' ')[0]).join()).toMatch(/^(setup,teardown,)+setup$/)
})

test('a build for the server runs with the same packages', async () => {
  const project = createProject(PACKAGES)
  installForReal(project)
  expect(await project.node(installed('.bin/vite'), 'build', '--ssr', 'src/entry.js')).toMatchObject({ status: 0 })
  const { stdout } = await project.node(
    '-e',
    `import('./dist/entry.js').then(({ render }) => render()).then(JSON.stringify).then(console.log)`,
  )
  expect(JSON.parse(stdout)).toMatchObject({ results: ['old /', 'modern 3', 'plain hi'], isOurs: true })
})

test('one command builds both sides, each with its own table', async () => {
  const input = (side: string) =>
    `build: { outDir: 'dist/${side}', modulePreload: false, rolldownOptions: { input: 'src/main.js', output: { entryFileNames: 'main.js' } } }`
  const project = createProject({
    ...configFile(`kinds: { commands: { only: 'server' }, panels: { only: 'client' } }`),
    ...viteConfig(
      'registry()',
      '',
      `builder: { sharedConfigBuild: true }, environments: { client: { ${input('client')} }, ssr: { ${input('server')} } }`,
    ),
    ...pluginFile('a', `${HELLO}, panels: { one: {}, two: {} }`),
    'src/main.js': `import { commands, panels } from 'virtual:plugins'\nconsole.log(commands.size, panels.size)`,
  })
  expect(await project.node(installed('.bin/vite'), 'build')).toMatchObject({ status: 0, stderr: '' })
  expect((await project.node('dist/client/main.js')).stdout).toBe('0 2\n')
  expect((await project.node('dist/server/main.js')).stdout).toBe('1 0\n')
})

test('Vitest tests against the table, and fails on a bad plugin', async () => {
  const project = createProject(
    {
      ...PACKAGES,
      'registry.test.js': `import { expect, test } from 'vitest'
        import { host } from 'virtual:plugins'
        import { render } from './src/entry.js'
        test('starts once', () => expect(host.start({ api: {} })).rejects.toMatchObject({ code: 'ALREADY_STARTED' }))
        test('runs', async () => expect(await render()).toMatchObject({ results: ['old /', 'modern 3', 'plain hi'], isOurs: true }))`,
    },
    { packages: ['vitest'] },
  )
  installForReal(project)
  const passed = await project.node(installed('.bin/vitest'), 'run')
  expect(passed.status, passed.stdout + passed.stderr).toBe(0)

  project.write(pluginFile('b', 'comands: {}'))
  expect(await project.node(installed('.bin/vitest'), 'run')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('error[unknown-key]'),
  })
})
