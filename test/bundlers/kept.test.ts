import { readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { builtFiles, bundle, bundleAndRun } from '../support/bundlers.ts'
import { configFile, createProject, pluginFile, type Project } from '../support/project.ts'
import { RUN_COMMANDS } from './projects.ts'

const CACHE = 'node_modules/.cache/unplugin-registry'
const TYPES = 'src/virtual-plugins.d.ts'
const titled = (title: string) => pluginFile('a', `commands: { it: { title: '${title}', run: () => 'ran' } }`)
const tree = { ...configFile(), ...titled('é😀'), ...RUN_COMMANDS }

/** Changes whenever a compile has its modules kept anew. */
function keptIn({ root }: Project) {
  const folder = join(root, CACHE)
  return readdirSync(folder).flatMap((name) => (name.endsWith('.vite') ? statSync(join(folder, name)).ino : []))
}

test('a second Vite build gives the same files from what the first kept, and restores the types', async () => {
  const project = createProject(tree)
  await bundle(project, 'vite')
  const [files, types, kept] = [builtFiles(project), project.read(TYPES), keptIn(project)]
  expect(kept).toHaveLength(1)
  project.write({ [TYPES]: null })
  expect(await bundleAndRun(project, 'vite')).toEqual(['a/commands/it é😀 ran'])
  expect([builtFiles(project), project.read(TYPES), keptIn(project)]).toEqual([files, types, kept])
})

test('it follows an edit, and fails on a bad one', async () => {
  const project = createProject(tree)
  await bundle(project, 'vite')
  project.write(titled('new'))
  expect(await bundleAndRun(project, 'vite')).toEqual(['a/commands/it new ran'])
  project.write(pluginFile('b', 'comands: {}'))
  expect(await bundle(project, 'vite')).toEqual({ status: 1, output: expect.stringContaining('[unknown-key]') })
})

test.each([
  ['a plugin', pluginFile('b', 'comands: {}')],
  ['the app', { 'src/main.js': `import 'virtual:plugins'\nimport './gone.js'` }],
])('a build that fails on %s still leaves what it read in the cache', async (_, fault) => {
  const project = createProject({ ...tree, ...fault })
  expect((await bundle(project, 'vite')).status).toBe(1)
  const rows = readdirSync(join(project.root, CACHE)).find((name) => name.endsWith('.plugins'))
  expect(project.read(`${CACHE}/${rows}`)).toContain('é😀')
})

test('it serves what the app did not import before, and still refuses what is not there', async () => {
  const main = (from: string) => ({ 'src/main.js': `import table from '${from}'\nconsole.log(table.size)` })
  const project = createProject({ ...tree, ...main('virtual:plugins/commands') })
  expect(await bundleAndRun(project, 'vite')).toEqual(['1'])
  project.write(RUN_COMMANDS)
  expect(await bundleAndRun(project, 'vite')).toEqual(['a/commands/it é😀 ran'])
  project.write(main('virtual:plugins/comands'))
  expect((await bundle(project, 'vite')).output).toContain('Did you mean')
  project.write(RUN_COMMANDS)
  expect((await bundle(project, 'vite', { plugins: 'registry(), registry()' })).output).toContain('Two registries')
})

test('it warns again, and keeps the server out of the client again', async () => {
  const warned = createProject({ ...tree, 'src/plugins/drafts/b.js': '' })
  const sided = createProject({
    ...tree,
    ...pluginFile('b', `commands: { it: { run: () => 'SECRET' } }`, { meta: `only: 'server'` }),
    'src/main.js': `import './plugins/b.js'\nimport { commands } from 'virtual:plugins'\nconsole.log(commands.size)`,
  })
  await bundle(sided, 'vite')
  for (const _ of ['first', 'second']) {
    expect((await bundle(warned, 'vite')).output).toContain('[skipped-folder]')
    expect(await bundleAndRun(sided, 'vite', { side: 'client' })).toEqual(['1'])
    expect(JSON.stringify(builtFiles(sided))).not.toContain('SECRET')
  }
})
