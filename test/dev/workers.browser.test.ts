import { expect, test } from 'vitest'
import { HELLO } from '../bundlers/projects.ts'
import { openPage, startVite } from '../support/browser.ts'
import { installed } from '../support/bundlers.ts'
import { pluginFile } from '../support/project.ts'
import { pageProject } from './app.ts'

test.each(['dev', 'preview'])('a worker has the table, under vite %s', async (command) => {
  const project = pageProject({
    ...pluginFile('a', HELLO),
    'src/worker.js': `import { commands } from 'virtual:plugins'
      for (const { id, load } of commands) load().then(({ run }) => postMessage(id + ' ' + run()))`,
    'src/main.js': `const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' })
      worker.onmessage = ({ data }) => (document.title = data)`,
  })
  if (command === 'preview')
    expect(await project.node(installed('.bin/vite'), 'build')).toMatchObject({ status: 0, stderr: '' })
  const { page } = await openPage((await startVite(project.root, command)).url)
  await expect.poll(() => page.title()).toBe('a/commands/hello hi')
})
