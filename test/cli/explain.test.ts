import { expect, test } from 'vitest'
import { configFile, createProject, pluginFile } from '../support/project.ts'

const tree = {
  ...configFile(`kinds: {
    panels: { collisions: 'override' },
    tools: { shape: { panel: ref('panels') } },
    stores: { capabilities: { durable: 'required' } },
  }, disable: { plugins: ['old'] }`),
  ...pluginFile('base', `panels: { side: { title: TITLE } }, stores: { memory: {} }`, {
    above: `import { TITLE } from './_words.js'`,
  }),
  ...pluginFile(
    'theme',
    `panels: { dark: { overrides: 'base/panels/side' } }, tools: { open: { panel: 'base/panels/side' } }`,
    { meta: `dependsOn: ['base']` },
  ),
  ...pluginFile('old', 'panels: { side: {} }'),
  'src/plugins/_words.js': `export const TITLE = 'Side'`,
  'src/main.js': '',
}

test('explains what is present and what is absent', async () => {
  const project = createProject(tree)
  const names = [
    'base/panels/side',
    'base',
    'src/plugins/theme.js',
    'theme/panels/dark',
    'old',
    'old/panels/side',
    'base/stores/memory',
    'src/plugins/_words.js',
    'src/main.js',
    'bsae',
  ]
  const outputs = []
  for (const name of names) outputs.push((await project.cli('explain', name)).stdout)
  await expect(outputs.join('\n')).toMatchFileSnapshot('../../fixtures/explain.txt')
})

test('explains a file that is too broken to be a plugin', async () => {
  const { status, stdout } = await createProject({ ...tree, 'src/plugins/bad.js': '=' }).cli(
    'explain',
    'src/plugins/bad.js',
    '--json',
  )
  expect(status).toBe(1)
  expect(JSON.parse(stdout).explanations).toMatchObject([
    {
      isPresent: false,
      facts: [{ text: 'it has errors' }, { label: 'error', text: expect.stringContaining('syntax-error, line 1') }],
    },
  ])
})

test('tells how a plugin is cut for each side', async () => {
  const project = createProject({
    ...configFile(`kinds: { panels: {}, routes: { only: 'server' } }`),
    ...pluginFile('shop', 'panels: { cart: {} }, routes: { pay: {} }'),
  })
  expect((await project.cli('explain', 'shop')).stdout).toMatch(
    /server: stays whole .*\n +client: slice .*panels\/cart/,
  )
  expect((await project.cli('explain', 'shop/routes/pay')).stdout).toMatch(
    /client: left out +it belongs to the other side/,
  )
})

test('knows a plugin that does not parse by the name that disables it', async () => {
  const project = createProject({
    ...configFile(`kinds: {}, disable: { plugins: ['bad'] }`),
    'src/plugins/bad.js': '=',
  })
  expect((await project.cli('explain', 'bad')).stdout).toContain('src/plugins/bad.js: it is disabled in the config')
})

test("an extension's bare name leads to its id", async () => {
  const project = createProject({ ...configFile(), ...pluginFile('a', 'commands: { hello: {} }') })
  expect((await project.cli('explain', 'hello')).stdout).toContain('a/commands/hello')
})
