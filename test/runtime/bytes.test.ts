import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { builtFiles, bundle } from '../support/bundlers.ts'
import { configFile, createProject, pluginFile, type Tree } from '../support/project.ts'

const everything = {
  ...configFile(`kinds: { commands: {} }, hooks: { save: gate({ subject: 'path' }) },
    configs: { shape: { level: data({ schema: { type: 'integer' } }), command: ref('commands') } }`),
  ...pluginFile(
    'a',
    `commands: { hello: {} }, hooks: { h: { on: 'save', run() {} } }, setup() {}, options: { schema: { type: 'object' } }`,
  ),
}

/** A phrase that only one part has. */
const MARKS = {
  table: 'overridden',
  host: 'ALREADY_STARTED',
  hooks: 'it changed',
  invoke: 'it is not a function',
  links: 'is in several kinds',
  manifests: 'Invalid manifest',
  options: '~standard',
  validator: 'Instance type',
  dev: 'DATA_MISMATCH',
}
const partsIn = (code: string) => Object.keys(MARKS).filter((part) => code.includes(MARKS[part]))
const gzipped = (code: string) => gzipSync(code, { level: 9 }).length

async function build(main: string, tree: Tree = everything) {
  const project = createProject({ ...tree, 'src/main.js': main })
  const more = `output: { dir: 'dist', entryFileNames: 'main.js', minify: true, comments: false }`
  const { status, output } = await bundle(project, 'rolldown', { side: 'client', more })
  expect(status, output).toBe(0)
  const { 'main.js': entry = '', ...later } = builtFiles(project)
  return { entry, later: Object.values(later) }
}

const using = (names: string, tree?: Tree) =>
  build(`import { ${names} } from 'virtual:plugins'\nglobalThis.used = [${names}]`, tree)

/** The registry's data and the names of its chunks, which grow with the project, and the app's own line. */
const DATA = /JSON\.parse\(`.*?`\)|import\(`.*?`\)|globalThis\.used=/g

test.each([
  ['commands', 1024, ['table']],
  ['plugins', 640, []],
  ['configs', 512, []],
  ['host', 3840, ['host']],
  ['host, hooks', 4864, ['host', 'hooks']],
  ['commands, plugins, host, hooks, configs', 5120, ['table', 'host', 'hooks']],
])('%s: adds at most %i bytes of gzipped code to the entry, and no other part', async (names, budget, parts) => {
  const { entry } = await using(names)
  expect(partsIn(entry)).toEqual(parts)
  expect(gzipped(entry.replace(DATA, '')) - gzipped('')).toBeLessThanOrEqual(budget)
})

test('each part that loads later has a budget too', async () => {
  const { later } = await using('commands, host, configs')
  const budgets = { invoke: 640, options: 384, links: 1024, manifests: 1664, validator: 17_408 }
  for (const [part, budget] of Object.entries(budgets)) {
    const chunk = later.find((code) => partsIn(code)[0] === part)
    expect(gzipped(chunk!), part).toBeLessThanOrEqual(budget)
  }
})

test("a build holds no validator where nothing has a schema, and none of the dev server's checks", async () => {
  const { entry, later } = await using('plugins, host, hooks, configs', {
    ...configFile(),
    ...pluginFile('a', 'setup() {}'),
  })
  expect(partsIn(entry + later.join())).toEqual(['host', 'hooks', 'links', 'manifests'])
})
