import { createHash } from 'node:crypto'
import { expect, test } from 'vitest'
import { openPage, startVite } from '../support/browser.ts'
import { installed } from '../support/bundlers.ts'
import { configFile, createProject, pluginFile } from '../support/project.ts'

test('the built runtime works in a page, which fetches the validator only for options that need it', async () => {
  const project = createProject({
    ...configFile(`kinds: { commands: {} }, hooks: { save: gate() }, configs: { shape: { level: data() } }`),
    ...pluginFile(
      'a',
      `setup() {}, options: { schema: { properties: { port: { type: 'integer' } } } },
      hooks: { hangs: { on: 'save', run: () => new Promise(() => {}) } }`,
    ),
    'vite.config.js': `import registry from 'unplugin-registry/vite'\nexport default { plugins: [registry()] }`,
    'index.html': '<script type="module" src="/src/main.js"></script>',
    'src/main.js': `import registry from 'virtual:plugins'\nObject.assign(window, registry)`,
  })
  expect(await project.node(installed('.bin/vite'), 'build')).toMatchObject({ status: 0 })
  const { page, requests, errors } = await openPage((await startVite(project.root, 'preview')).url)
  const hasValidator = () => requests.some((url) => url.includes('json-schema'))

  await page.evaluate(`host.start({ timeouts: { hooks: 10 }, onError() {} })`)
  expect(await page.evaluate(`hooks.call('save')`)).toMatchObject({ decision: 'block', by: 'a' })
  expect(await page.evaluate(`configs.resolve({ level: 'é' })`)).toEqual({
    config: { level: 'é' },
    identity: createHash('sha256').update('{"level":"é"}').digest('hex'),
  })
  expect(hasValidator()).toBe(false)
  const refusal = await page.evaluate(`host.reload('a', { options: { port: '80' } }).catch((error) => error.message)`)
  expect([refusal, hasValidator(), errors]).toEqual([
    '"a" has invalid options: options.port must be an integer',
    true,
    [],
  ])
})
