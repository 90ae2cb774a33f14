import { expect } from 'vitest'
import { openPage, startVite } from '../support/browser.ts'
import { configFile, createProject, pluginSource, type Project, type Tree } from '../support/project.ts'

export const viteConfig = (plugins = 'registry()', above = '', more = '') => ({
  'vite.config.js': `import registry from 'unplugin-registry/vite'\n${above}\nexport default { plugins: [${plugins}], ${more} }\n`,
})

/** A page that starts the host, and keeps the registry where a test can reach it. */
const PAGE = {
  ...configFile(),
  ...viteConfig(),
  'index.html': '<!doctype html><div id="app"></div><script type="module" src="/src/main.js"></script>',
  'src/main.js': `import registry from 'virtual:plugins'
    globalThis.events = []
    await registry.host.start()
    registry.host.subscribe(() => events.push('notified'))
    globalThis.registry = registry`,
}

export const pageProject = (tree: Tree, options?: Parameters<typeof createProject>[1]) =>
  createProject({ ...PAGE, ...tree }, options)

/** A plugin that records its lifecycle. `title` and `result` are code. */
export const recording = (name: string, { title = `'Hello'`, result = `'hi'`, above = '' } = {}) =>
  pluginSource(
    name,
    `commands: { hello: { title: ${title}, run: () => ${result} } },
  setup: () => void events.push('setup ${name} ' + ${result}),
  teardown: () => void events.push('teardown ${name} ' + ${result}),`,
    { above },
  )

export async function openApp(project: Project, ...args: string[]) {
  const server = await startVite(project.root, ...args)
  const opened = await openPage(server.url)
  /** What code gives in the page, or why it can't be had just now. */
  const ask = (code: string) => opened.page.evaluate(code).catch((error) => `${error}\n${server.output()}`)
  const poll = (code: string) => expect.poll(() => ask(code))
  return {
    ...opened,
    server,
    ask,
    poll,
    expectOnePage: () => expect([opened.loads(), opened.errors], server.output()).toEqual([1, []]),
    pollTable: () => poll(`registry.commands.list().map(({ id, data }) => id + ' ' + data.title)`),
    pollRun: (id: string) => poll(`registry.commands.load('${id}').then((command) => command.run())`),
    pollOverlay: () =>
      poll(`[...document.querySelector('vite-error-overlay')?.shadowRoot.querySelectorAll('.message-body, .file') ?? []]
        .map((part) => part.textContent).join('\\nat ')`),
  }
}
