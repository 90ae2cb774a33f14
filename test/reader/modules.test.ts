import { describe, expect, test } from 'vitest'
import { CODE, installed, readerOf, UNKNOWN } from './support.ts'

describe('installed packages', () => {
  const library = installed('library', 'export const describe = (list) => ({ size: list.length })')
  const onlyData = { keys: new Map([['data', 'all']]), rest: 'nothing' }
  const plugin = (data: string) => `import { describe } from 'library'
    const LIST = ['a']
    export default { schema: describe(LIST), data: ${data} }`

  test('one that only code needs is left unread', () => {
    const { read } = readerOf({ 'main.js': plugin('["b"]'), ...library })
    const { value, modules } = read('main.js', { demand: onlyData })
    expect(modules).toEqual(['main.js'])
    expect(value.members.get('data').value.items).toHaveLength(1)
  })

  test('one that is handed needed data is read', () => {
    const { read } = readerOf({ 'main.js': plugin('LIST'), ...library })
    const { value, modules } = read('main.js', { demand: onlyData })
    expect(modules).toContain('node_modules/library/index.js')
    expect(value.members.get('data').value.items[0].value.value).toBe('a')
  })

  describe('one that another read may claim', () => {
    const BUSY = 'for (let i = 0; i < 1e4; i++);'
    const slowOn = installed('library', `${BUSY} export const describe = (list) => { if (list.length > 1) ${BUSY} }`)
    const tree = {
      'needs.js': plugin('LIST'),
      'cheap.js': plugin('1'),
      'needs-much.js': plugin('LIST').replace("['a']", "['a', 'b']"),
      'costly.js': plugin('1').replace("['a']", "['a', 'b']"),
      ...slowOn,
    }

    test('is claimed for all unless using it is costly, whatever loading it costs', () => {
      const { read } = readerOf(tree)
      const claimsOf = (file: string) =>
        read(file, { demand: onlyData }).packages.claims.filter(([claim]) => claim.endsWith('/library')).length
      expect(['needs.js', 'needs-much.js', 'needs.js'].map(claimsOf)).toEqual([1, 0, 1])
    })

    test('is read for others only on that claim, and while it is cheap', () => {
      const { read } = readerOf(tree)
      const claimed = new Map(read('needs.js', { demand: onlyData }).packages.claims)
      const countOf = (file: string, more = {}) => read(file, { demand: onlyData, ...more }).modules.length
      expect([countOf('cheap.js'), countOf('cheap.js', { claimed }), countOf('costly.js', { claimed })]).toEqual([
        1, 2, 1,
      ])
    })

    test("does not come along with another package's module that another read has run", () => {
      const { read } = readerOf({
        'a.js': `export { size as default } from 'outer'`,
        'b.js': `export { name as default } from 'outer'`,
        ...installed('outer', `import { describe } from 'library'; export const name = 'b', { size } = describe([])`),
        ...library,
      })
      expect(['a.js', 'b.js', 'a.js'].map((file) => read(file).modules.length)).toEqual([3, 2, 3])
    })

    test("does not come along with a project's module that another read has run", () => {
      const viaKit = (data: string) => plugin(data).replace("'library'", "'./kit.js'")
      const { read } = readerOf({
        'kit.js': `export { describe } from 'library'`,
        'a.js': viaKit('LIST'),
        'b.js': viaKit('1'),
        ...library,
      })
      expect(['a.js', 'b.js'].map((file) => read(file, { demand: onlyData }).modules.length)).toEqual([3, 2])
    })
  })

  test('one that depends on a workspace package is read, and one that only shares its name with the project is not', () => {
    const { read, value } = readerOf({
      'main.js': 'import { a } from "addon"; import { b } from "icons"; import rules from "host"; export default rules',
      'host/package.json': '{ "name": "host", "type": "module", "main": "index.js" }',
      'host/index.js': 'export default {}',
      'node_modules/host': { link: '../host' },
      ...installed('addon', 'import rules from "host"; export const a = (rules.added = 1)', {
        peerDependencies: { host: '*' },
      }),
      ...installed('icons', 'export const b = 1', { peerDependencies: { app: '*' } }),
    })
    expect(value()).toEqual({ added: 1 })
    expect(read().modules.join()).not.toContain('icons')
  })

  test('one that can reach the package that a value came from is read, through others too', () => {
    const reader = readerOf({
      'main.js': 'import { unused } from "outer"; import rules from "store"; export default rules',
      ...installed('outer', 'export { unused } from "inner"', { dependencies: { inner: '*' } }),
      ...installed('inner', 'import rules from "store"; export const unused = (rules.added = 1)', {
        peerDependencies: { store: '*' },
      }),
      ...installed('store', 'export default {}'),
    })
    expect(reader.value()).toEqual({ added: 1 })
  })
})

describe('modules that plugins share', () => {
  const host = {
    'host/index.js': 'import "./fill.js"; export * from "./state.js"',
    'host/fill.js': 'import { names } from "./state.js"; names.push("host")',
    'host/state.js': 'let count = 0; export const names = [], next = () => ++count',
  }

  test('each read starts from the state that it would find if it loaded first', () => {
    const reader = readerOf({
      'a.js': 'import { names, next } from "./host/index.js"; names.push("a"); export default [names, next()]',
      'b.js': 'import { names, next } from "./host/index.js"; export default [names, next()]',
      'c.js': 'export { names as default } from "./host/state.js"',
      ...host,
    })
    const values = ['a.js', 'b.js', 'c.js', 'b.js'].map((file) => reader.value(file))
    expect(values).toEqual([[['host', 'a'], 1], [['host'], 1], [], [['host'], 1]])
  })

  test('a reused module counts among the inputs of each read', () => {
    const source = 'export { names as default } from "./host/index.js"'
    const { files, read } = readerOf({ 'a.js': source, 'b.js': source, ...host })
    const inputsOf = (file: string) => [...files.track(() => read(file)).inputs].filter((key) => key.includes('host/'))
    const first = inputsOf('a.js')
    expect(first.join()).toContain('fill.js')
    expect(inputsOf('b.js').sort()).toEqual(first.sort())
  })

  test('what another plugin writes is unknown, and what the host writes once is not', () => {
    const source = 'import { names, next } from "./host/index.js"; export default [names, next()]'
    const reader = readerOf({ 'a.js': source, 'b.js': source, ...host })
    const foreignWrites = reader.read('a.js').sharedWrites
    expect(foreignWrites.map(({ at }) => reader.textAt(at)).sort()).toEqual(['count', 'names.push("host")'])
    expect(reader.value('b.js', { foreignWrites })).toEqual([['host'], UNKNOWN])
    expect(reader.value('b.js')).toEqual([['host'], 1])
  })
})

test('an import with another type than JSON is not the module', () => {
  const tree = {
    'main.js': `import json from './a.json' with { type: 'json' }
      import text from './a.json' with { type: 'text' }
      import { again } from './b.js'
      const later = (await import('./b.js', { with: { type: 'text' } })).default
      export default { json, kinds: [text.a, again.a, later] }`,
    'a.json': '{ "a": 1 }',
    'b.js': `export { default as again } from './a.json' with { 'type': 'bytes' }\nexport default 2`,
  }
  const { json, kinds } = readerOf(tree).value()
  expect(json).toEqual({ a: 1 })
  expect(kinds).toEqual([CODE, CODE, CODE])
})

test("Node and bundlers disagree on a CommonJS module's export 'module.exports'", () => {
  const tree = {
    'main.js': `import { 'module.exports' as all } from './a.cjs'\nexport default all?.n`,
    'a.cjs': 'exports.n = 1',
  }
  expect(readerOf(tree).value()).toEqual(UNKNOWN)
})

test("under `type: 'json'`, only some bundlers give a file's keys as exports", () => {
  const tree = {
    'main.js': `import * as early from './a.json' with { type: 'json' }
      const late = await import('./a.json', { with: { type: 'json' } })
      export default [early.a, late.a, early.default.a, late.default.a, (await import('./a.json')).a]`,
    'a.json': '{ "a": 1 }',
  }
  expect(readerOf(tree).value()).toEqual([UNKNOWN, UNKNOWN, 1, 1, 1])
})
