import { expect, test } from 'vitest'
import { HELLO } from '../bundlers/projects.ts'
import { startVite } from '../support/browser.ts'
import { configFile, pluginFile, pluginSource } from '../support/project.ts'
import { pageProject, viteConfig } from './app.ts'

test('the dev server writes the types unasked, and serves a current report for each registry', async () => {
  const project = pageProject({
    ...configFile(`kinds: { commands: { only: 'server' } }`),
    ...viteConfig(`registry(), registry({ config: 'admin.config.js' })`),
    'admin.config.js': `export default { apiVersion: 1, id: 'virtual:admin', dirs: ['admin'], kinds: { commands: {} } }`,
    'admin/users.js': pluginSource('users', HELLO),
    ...pluginFile('a', HELLO),
  })
  const { url } = await startVite(project.root)
  await expect.poll(() => project.has('src/virtual-plugins.d.ts'), { timeout: 20_000 }).toBe(true)
  const report = async (query = '') => (await fetch(`${url}__registry${query}`)).text()

  expect(await report()).toContain('a/commands/hello')
  expect(await report('?id=virtual:admin')).toContain('users/commands/hello')
  project.write(pluginFile('b', 'comands: {}'))
  expect(await report()).toContain('error[unknown-key]')
})
