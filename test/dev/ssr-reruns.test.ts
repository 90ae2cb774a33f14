import { expect, test } from 'vitest'
import { installForReal } from '../bundlers/projects.ts'
import { configFile, createProject } from '../support/project.ts'
import { recording, viteConfig } from './app.ts'

const IMPORT = `const { commands, host } = await import('virtual:plugins')`
const PAUSE = 'await pause()'

const LOADERS = {
  'the module runner': `const load = () => ssr.runner.import('/src/entry.js')
    const outdate = () => ssr.hot.send({ type: 'full-reload' })`,
  ssrLoadModule: `const load = () => vite.ssrLoadModule('/src/entry.js')
    const outdate = () => (ssr.moduleGraph.onFileChange(vite.config.root + '/src/entry.js'), load())`,
}

/** Holds one run of the entry at its pause until a second is there too, and then lets each finish in turn. */
const overlap = (loader: string, order: string) => `import { createServer } from 'vite'
  const vite = await createServer({ logLevel: 'silent', server: { middlewareMode: true, ws: false, watch: null } })
  const { ssr } = vite.environments
  ${loader}
  const paused = () => new Promise((arrive) => (globalThis.pause = () => new Promise(arrive)))
  const finish = (resume) => new Promise((done) => ((globalThis.done = done), resume()))
  globalThis.events = []
  load()
  const older = await paused()
  outdate()
  const newer = await paused()
  for (const resume of [${order}]) await finish(resume)
  const result = await load().then(({ run }) => run()).catch(({ code }) => code)
  console.log(JSON.stringify({ result, events }))
  await vite.close()`

const RESTARTED = ['setup a hi', 'teardown a hi', 'setup a hi']

test.each([
  ['the module runner', 'share a registry', [PAUSE, IMPORT], 'older, newer', RESTARTED],
  ['the module runner', 'have a registry each', [IMPORT, PAUSE], 'older, newer', RESTARTED],
  ['the module runner', 'finish out of order', [IMPORT, PAUSE], 'newer, older', ['setup a hi']],
  ['ssrLoadModule', 'share a registry', [IMPORT, PAUSE], 'older, newer', RESTARTED],
] as const)('under %s, two runs of the app that %s leave one host running', async (loader, _, steps, order, events) => {
  const project = createProject(
    {
      ...configFile(),
      ...viteConfig(),
      'src/plugins/a.js': recording('a'),
      'src/entry.js': `${steps.join('\n')}
        await host.start({ api: {} }).finally(done)
        export const run = () => commands.invoke('a/commands/hello', 'run', [])`,
      'server.js': overlap(LOADERS[loader], order),
    },
    { packages: ['vite'] },
  )
  installForReal(project)
  const { stdout, stderr } = await project.node('server.js')
  expect(stdout, stderr).toContain(JSON.stringify({ result: 'hi', events }))
})
