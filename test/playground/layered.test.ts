import { expect, test } from 'vitest'
import { writeTree } from '../support/project.ts'
import { copyHost, linesOf } from './copy.ts'

const tool = (name: string, fields = '') => `export default {
  meta: { name: 'mine', namespace: 'mine', apiVersion: 1 },
  tools: { ${name}: { ${fields} description: 'Mine', run: async (shelf) => [(await shelf.list()).length + ' documents'] } },
}`

test('the provider in `after` replaces the built-in one, and changes only what `read` gives', async () => {
  const shelf = copyHost('layered')
  const [list, show] = [await shelf.main('list'), await shelf.main('show', 'garden.md')]
  shelf.write({ 'after/privacy.ts': null })
  const [plainList, plainShow] = [await shelf.main('list'), await shelf.main('show', 'garden.md')]

  expect(linesOf(list.stdout)).toHaveLength(2)
  expect(list.stdout).toBe(plainList.stdout)
  expect(plainShow.stdout).toBe(shelf.read('sample/garden.md'))
  expect(show.stdout).toBe(plainShow.stdout.replace('seeds@example.org', '[address]'))
  expect(show.stdout).toContain('[address]')
})

test('a changed file in the fetched folder does not run until it is acknowledged', async () => {
  const shelf = copyHost('layered')
  shelf.edit('fetched/search.ts', 'export default', 'console.log("changed code ran")\nexport default')

  const held = await shelf.main('find', 'onion')
  expect(held).toMatchObject({ status: 1, stdout: '' })
  expect(held.stderr).toContain('not-acknowledged')

  const acknowledged = await shelf.cli('acknowledge', '--yes')
  expect(acknowledged.stdout + acknowledged.stderr).toContain('search.ts')
  expect(linesOf((await shelf.main('find', 'onion')).stdout)).toEqual([
    'changed code ran',
    'soup.txt:2: Simmer them with an onion for an hour.',
  ])
})

test("a plugin in the user's home is taken on sight, and needs `overrides` to take a tool's name", async () => {
  const shelf = copyHost('layered')
  const install = (text: string) => writeTree(shelf.home, { '.config/shelf/plugins/mine.mjs': text })

  install(tool('total'))
  expect((await shelf.main('total')).stdout).toBe('2 documents\n')
  install(tool('list'))
  expect((await shelf.main('list')).stderr).toContain('duplicate-id')
  install(tool('total', "overrides: 'list',"))
  expect((await shelf.main('list')).stdout).toBe('2 documents\n')
})

test('a wrong call or a missing document is one line and exit 1', async () => {
  const shelf = copyHost('layered')
  expect(await shelf.main('show')).toMatchObject({ status: 1, stderr: '"show" takes name.\n' })
  expect(await shelf.main('show', 'absent.txt')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^"show" failed in run: ENOENT.*\n$/),
  })
})
