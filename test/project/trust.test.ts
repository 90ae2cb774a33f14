import { describe, expect, test } from 'vitest'
import { dependingOn, packageTree, pluginsOf, problemsOf } from '../support/compile.ts'
import { configFile, createProject, pluginSource } from '../support/project.ts'

const LOCK = 'registry.lock.json'
const MANIFEST = 'node_modules/kit/package.json'
const HELD = ['not-acknowledged node_modules/kit/index.js:2']

async function acknowledged(tree = {}) {
  const project = createProject({
    ...configFile(),
    ...dependingOn('kit'),
    ...packageTree('kit'),
    'node_modules/kit/data/1.txt': 'one',
    ...tree,
  })
  expect((await project.cli('acknowledge', '--yes')).status).toBe(0)
  expect(await problemsOf(project)).toEqual([])
  return project
}

describe('a package', () => {
  test.each([
    ['a changed byte', { 'node_modules/kit/data/1.txt': 'One' }],
    ['an added file', { 'node_modules/kit/.hidden': '' }],
    ['a removed file', { 'node_modules/kit/data': null }],
    ['an added link', { 'node_modules/kit/link.json': { link: '../../package.json' } }],
  ])('is held again by %s', async (_, change) => {
    const project = await acknowledged()
    project.write(change)
    expect(await problemsOf(project)).toEqual(HELD)
  })

  test('is not held by its own node_modules, or by a lock saved on Windows', async () => {
    const project = await acknowledged()
    project.write({
      'node_modules/kit/node_modules/dep/index.js': '',
      [LOCK]: `\uFEFF${project.read(LOCK).replaceAll('\n', '\r\n')}`,
    })
    expect(await problemsOf(project)).toEqual([])
  })

  test('is held behind a re-export', async () => {
    const project = createProject({
      ...configFile(),
      ...packageTree('kit'),
      'src/plugins/mine.js': `export { default } from 'kit'`,
    })
    expect(await problemsOf(project)).toEqual(['not-acknowledged src/plugins/mine.js:1'])
    await project.cli('acknowledge', 'kit', '--yes')
    expect(await pluginsOf(project)).toEqual(['kit'])
  })

  test('is missed when it is locked and declared, but not installed', async () => {
    const project = await acknowledged()
    project.write({ 'node_modules/kit': null })
    expect(await problemsOf(project)).toEqual([`plugin-not-found ${LOCK}:1`])
    project.write(dependingOn())
    expect(await problemsOf(project)).toEqual([])
  })

  const updated = (project, changes) => ({
    [MANIFEST]: JSON.stringify({ ...JSON.parse(project.read(MANIFEST)), version: '2.0.0', ...changes }),
  })

  test.each([
    ['drops its entries', undefined],
    ['offers them to another host', { other: '.' }],
  ])('is held when an update %s, until that is acknowledged', async (_, pluginEntries) => {
    const project = await acknowledged()
    project.write(updated(project, { pluginEntries }))
    expect(await problemsOf(project)).toEqual([`not-acknowledged ${LOCK}:1`])
    expect((await project.cli('acknowledge', '--yes')).stdout).toMatch(/kit .*2\.0\.0 \(changed\)/)
    expect(await problemsOf(project)).toEqual([])
    expect(await pluginsOf(project)).toEqual([])
  })

  test('is not held by an update while the config leaves its plugin out', async () => {
    const project = await acknowledged({ 'node_modules/kit/index.js': pluginSource('tools') })
    project.write({ ...updated(project, {}), ...configFile(`kinds: {}, disable: { plugins: ['tools'] }`) })
    expect(await problemsOf(project)).toEqual([])
  })
})

test("a project's own plugins are taken on sight, even when it is installed itself", async () => {
  const project = createProject(
    { ...configFile(), 'src/plugins/a.js': pluginSource('a') },
    { folder: 'node_modules/cli' },
  )
  expect(await pluginsOf(project)).toEqual(['a'])
})

test('a marked folder holds what changed, and all its plugins for a shared file', async () => {
  const project = createProject({
    ...configFile(`kinds: {}, dirs: [{ path: 'fetched', acknowledge: true }]`),
    'fetched/a.js': pluginSource('a'),
    'fetched/_shared.js': '',
    'elsewhere/b.js': pluginSource('b'),
  })
  await project.cli('acknowledge', '--yes')
  project.write({ 'fetched/b.js': { link: '../elsewhere/b.js' } })
  expect(await problemsOf(project)).toEqual(['not-acknowledged elsewhere/b.js:2'])
  await project.cli('acknowledge', 'fetched', '--yes')
  project.write({ 'fetched/_shared.js': '// more' })
  expect(await problemsOf(project)).toEqual(['not-acknowledged elsewhere/b.js:2', 'not-acknowledged fetched/a.js:2'])
})

describe('the lock', () => {
  test('of format 1 opens, and is what is written', async () => {
    const project = await acknowledged({ 'node_modules/kit/9': '', 'node_modules/kit/10': '' })
    await expect(project.read(LOCK)).toMatchFileSnapshot('../../fixtures/locks/format-1.json')
  })

  test.each([
    '',
    '[]',
    '{ "lockVersion": 1, "packages": { "kit": {} } }',
    '{ "lockVersion": 2 }',
    '{ "lockVersion": 1',
    '{ "lockVersion": "1" }',
  ])('%j trusts nothing, and is overwritten only when asked', async (text) => {
    const project = await acknowledged()
    project.write({ [LOCK]: text })
    expect(await problemsOf(project)).toEqual([`invalid-lock ${LOCK}:1`])
    expect((await project.cli('acknowledge', '--yes')).status).toBe(1)
    expect(project.read(LOCK)).toBe(text)
    await project.cli('acknowledge', '--yes', '--reset')
    expect(await problemsOf(project)).toEqual([])
  })
})

describe('acknowledge', () => {
  test('shows what is new, and records nothing unasked', async () => {
    const source = pluginSource(
      'kit',
      `commands: { open: {} }, hooks: { h: { on: 'call', match: 'rm', run() {} } }, setup() {}`,
    )
    const project = createProject({
      ...configFile(`kinds: { commands: {} }, hooks: { call: gate({ subject: 'tool' }) }`),
      ...dependingOn('kit'),
      ...packageTree('kit', { source }),
    })
    const { status, stdout, stderr } = await project.cli('acknowledge')
    expect(stdout).toMatchInlineSnapshot(`
      "kit 1.0.0 (new, 2 files)
        plugin        kit
          adds        kit/commands/open (commands)
          hooks into  call, for rm
          runs        setup

      "
    `)
    expect([status, project.has(LOCK)]).toEqual([2, false])
    expect(stderr).toContain('--yes')
  })

  test('shows what changed, and records just the package named', async () => {
    const project = await acknowledged()
    project.write({
      ...dependingOn('kit', 'more'),
      ...packageTree('more'),
      ...packageTree('kit', { version: '1.1.0' }),
      'node_modules/kit/new.js': '',
    })
    expect((await project.cli('acknowledge', 'kit', '--yes')).stdout).toMatchInlineSnapshot(`
      "kit 1.0.0 -> 1.1.0 (changed)
        plugin   kit
        added    new.js
        changed  package.json

      Recorded in registry.lock.json. Commit that file.
      "
    `)
    expect(await problemsOf(project)).toEqual(['not-acknowledged node_modules/more/index.js:2'])
    expect((await project.cli('acknowledge', 'moar', '--yes')).stderr).toContain('Did you mean "more"?')
  })
})

test.each([
  [`{\n"lockVersion": 1,\n"packages": 'x'\n}`, "Unexpected token '''"],
  ['{\n"packages": {},\n"lockVersion": null\n}', '"lockVersion" is not 1'],
  ['{\n"lockVersion": 1,\n"folders": []\n}', '"folders" has an entry'],
])('the fault in the lock %j is pointed at', async (text, says) => {
  const project = createProject({ ...configFile(), [LOCK]: text })
  expect((await project.json('check')).diagnostics).toMatchObject([{ line: 3, message: expect.stringContaining(says) }])
})

test('a host with an inline config has its packages acknowledged through its contract', async () => {
  const project = createProject({
    ...dependingOn('kit'),
    ...packageTree('kit'),
    'contract.js': `export default { name: 'demo', apiVersion: 1, kinds: {} }`,
    'main.js': `import { loadRegistry } from 'unplugin-registry/node'
      import contract from './contract.js'
      console.log((await loadRegistry(contract)).plugins.has('kit'))`,
  })
  expect((await project.node('main.js')).stderr).toContain('[not-acknowledged]')
  expect((await project.cli('acknowledge', '--contract', './contract.js', '--yes')).status).toBe(0)
  expect((await project.node('main.js')).stdout).toBe('true\n')
})
