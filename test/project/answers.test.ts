import fs from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { z } from 'zod'
import { data } from '../../src/index.ts'
import { createBuilder } from '../../src/project/builder.ts'
import { dependingOn, packageTree } from '../support/compile.ts'
import { configFile, createProject, pluginFile, type Tree } from '../support/project.ts'

const CACHE = 'node_modules/.cache/unplugin-registry'
const CONFIG = { name: 'demo', apiVersion: 1, kinds: { commands: {} } }
const REQUEST = { name: 'test', details: 1 }

const tree = {
  ...dependingOn('kit'),
  ...pluginFile('a', 'commands: { x: { title } }', { above: `import { title } from '../words'` }),
  ...pluginFile('b', 'commands: { y: {} }'),
  'src/words/index.js': `export const title = 'first'`,
}

describe('a builder', () => {
  async function remember(root: string, config: object = CONFIG) {
    const builder = createBuilder(config, { root })
    await builder.build()
    builder.remember(REQUEST, Buffer.from('kept'))
  }
  const recall = async (root: string, config: object = CONFIG, request = REQUEST) =>
    (await createBuilder(config, { root }).recall(request))?.toString()

  test('recalls an answer for the same request and config alone', async () => {
    const { root } = createProject(tree)
    await remember(root)
    expect(await recall(root)).toBe('kept')
    expect(await recall(root, CONFIG, { ...REQUEST, details: 2 })).toBeUndefined()
    expect(await recall(root, { ...CONFIG, disable: { plugins: ['b'] } })).toBeUndefined()
  })

  test('looks at the disk each time that it is asked', async () => {
    const project = createProject(tree)
    await remember(project.root)
    const builder = createBuilder(CONFIG, { root: project.root })
    expect(String(await builder.recall(REQUEST))).toBe('kept')
    project.write({ 'src/words/index.js': `export const title = 'other'` })
    expect([await builder.recall(REQUEST), await builder.recall(REQUEST)]).toEqual([undefined, undefined])
    expect((await builder.build()).model.tables.get('commands')[0].extension.data).toEqual({ title: 'other' })
  })

  test('forgets it once another tool has brought the cache up to date', async () => {
    const project = createProject(tree)
    await remember(project.root)
    project.write({ 'src/plugins/b.js': null })
    await createBuilder(CONFIG, { root: project.root }).build()
    expect(await recall(project.root)).toBeUndefined()
  })

  test('holds it against the folders of its own config, whichever config wrote the cache', async () => {
    const project = createProject({ ...tree, 'more/_notes.js': '' })
    const wider = { ...CONFIG, after: ['more'] }
    await createBuilder(CONFIG, { root: project.root }).build()
    await remember(project.root, wider)
    expect(await recall(project.root, wider)).toBe('kept')
    project.write({ 'more/c.js': '' })
    expect(await recall(project.root, wider)).toBeUndefined()
  })

  test('keeps none that trust or a Standard Schema has a say in', async () => {
    const held = createProject({ ...tree, ...packageTree('kit') })
    await remember(held.root)
    expect(await recall(held.root)).toBeUndefined()

    const { root } = createProject(tree)
    const config = { ...CONFIG, kinds: { commands: { shape: { title: data(z.string().optional()) } } } }
    await remember(root, config)
    expect(await recall(root, config)).toBeUndefined()
  })
})

const CHANGES: Record<string, Tree> = {
  'an edit of the same size': { 'src/words/index.js': `export const title = 'other'` },
  'a nearer file for an import': { 'src/words.ts': `export const title = 'nearer'` },
  'a new plugin': pluginFile('c'),
  'a lost plugin': { 'src/plugins/b.js': null },
  'a broken plugin': pluginFile('b', 'comands: {}'),
  'a folder that gives a warning': { 'src/plugins/drafts/c.js': '' },
  'an installed package': packageTree('kit'),
  'a broken lock': { 'registry.lock.json': '{' },
  'a changed config': configFile(`kinds: { commands: {} }, disable: { commands: ['b/commands/y'] }`),
}

test.each(Object.entries(CHANGES))(
  'after %s, list and check print what they would with no cache',
  async (_, change) => {
    const project = createProject({ ...configFile(), ...tree })
    const outputs = async () => [await project.cli('list'), await project.cli('check')]
    const before = await outputs()
    project.write(change)
    const [first, second] = [await outputs(), await outputs()]
    project.write({ [CACHE]: null })
    const fresh = await outputs()
    expect(fresh).not.toEqual(before)
    expect([first, second]).toEqual([fresh, fresh])
  },
)

test('a kept answer is printed for the same call alone, and only while it is whole', async () => {
  const project = createProject({ ...configFile(), ...tree })
  const { stdout } = await project.cli('list')
  const file = join(
    project.root,
    CACHE,
    fs.readdirSync(join(project.root, CACHE)).find((name) => name.endsWith('.list'))!,
  )
  const { ino } = fs.statSync(file)
  expect((await project.cli('list')).stdout).toBe(stdout)
  expect(fs.statSync(file).ino).toBe(ino)

  fs.truncateSync(file, fs.statSync(file).size - 5)
  expect((await project.cli('list')).stdout).toBe(stdout)
  expect((await project.cli('list', 'commands')).stdout).not.toContain('plugins (')
  expect((await project.json('list')).plugins).toHaveLength(2)
})
