import { describe, expect, test } from 'vitest'
import { CODE, installed, readerOf, UNKNOWN } from './support.ts'

describe('TypeScript', () => {
  test.each([
    ['enums, merged', 'enum E { A, B = A + 5, C } enum E { D = "d" } export default [E.C, E[5], E.D]', [6, 'B', 'd']],
    [
      'namespaces, whose exported variables are their properties',
      'namespace A.B { export let n = 1; export const up = () => n++ } A.B.up(); export default A.B.n',
      2,
    ],
    [
      'a namespace on a function',
      'function f() {} namespace f { export const tag = "t" } import alias = f.tag; export default alias',
      't',
    ],
    [
      'parameter properties, overloads and abstract members',
      `abstract class A { abstract x: number; declare y: string; constructor(readonly a: number) {} }
       class B extends A { constructor(); constructor(private b = 2) { super(1) } x = 3 }
       export default new B()`,
      { a: 1, b: 2, x: 3 },
    ],
    ['a `this` parameter', 'function f(this: object, a: number) { return a } export default f(7)', 7],
    [
      'a decorator',
      'const d = (c) => c; @d class A { static n = 1 } export default { n: A.n, k: 2 }',
      { n: UNKNOWN, k: 2 },
    ],
  ])('%s', (_, source, expected) => {
    expect(readerOf({ 'main.ts': source }).value()).toEqual(expected)
  })

  test('`export =` and `import … = require`', () => {
    const tree = { 'main.cts': 'import a = require("./a.cts"); export = { a }', 'a.cts': 'export = [1]' }
    expect(readerOf(tree).value()).toEqual({ a: [1] })
  })

  const typeImport = {
    'main.ts': 'import { list } from "./list"; import { Shape } from "./shape"; export default list as Shape[]',
    'shape.ts': 'import { list } from "./list"; list.push("loaded"); export class Shape {}',
    'list.ts': 'export const list = []',
  }

  test('an import that is only used as a type is erased', () => {
    expect(readerOf(typeImport).value()).toEqual([])
  })

  test('but not under verbatimModuleSyntax', () => {
    const configs = {
      'tsconfig.json': '{ "extends": "./base.json" }',
      'base.json': '{ "compilerOptions": { "verbatimModuleSyntax": true } }',
    }
    expect(readerOf({ ...typeImport, ...configs }).value()).toEqual(['loaded'])
  })

  test.each([
    ['import "./shape"', false, ['loaded']],
    ['import {} from "./shape"', false, UNKNOWN],
    ['export {} from "./shape"', false, UNKNOWN],
    ['import {} from "./shape"', true, ['loaded']],
    ['export { type Shape } from "./shape"', false, []],
    ['export { type Shape } from "./shape"', true, UNKNOWN],
  ])('`%s` with verbatimModuleSyntax %s counts only as far as compilers agree', (line, verbatimModuleSyntax, value) => {
    const main = `import { list } from "./list"; ${line}; export default list`
    const config = JSON.stringify({ compilerOptions: { verbatimModuleSyntax } })
    expect(readerOf({ ...typeImport, 'main.ts': main, 'tsconfig.json': config }).value()).toEqual(value)
  })
})

describe('what a bundler changes', () => {
  test("a function's name is unknown to a bundler, unless it is a method's or was set", () => {
    const source = `function a() {}
      class B { c() {} }
      const d = Object.defineProperty(() => {}, 'name', { value: 'set' })
      export default [a.name, B.name, new B().c.name, d.name, typeof a.name]`
    expect(readerOf({ 'main.js': source }, { mayRename: true }).value()).toEqual([
      UNKNOWN,
      UNKNOWN,
      'c',
      'set',
      'string',
    ])
    expect(readerOf({ 'main.js': source }).value()).toEqual(['a', 'B', 'c', 'set', 'string'])
  })

  test('`define` replaces globals, and decides branches', () => {
    const source = `const local = (process) => process.env.MODE
      export default [process.env.MODE === 'a' ? __LIST__ : 0, import.meta.env.DEV, local({ env: {} }), process.env.OTHER]`
    const define = { 'process.env.MODE': '"a"', __LIST__: '[1]', 'import.meta.env.DEV': 'false' }
    expect(readerOf({ 'main.js': source }, { define }).value()).toEqual([[1], false, { $js: 'undefined' }, UNKNOWN])
  })

  test('files that are no scripts are code, with all that is taken from them', () => {
    const reader = readerOf({
      'main.jsx': `import Panel, { part } from './Panel.vue'; import styles from './a.css'; import raw from './main.jsx?raw'
        const title = 'kept'
        export default { Panel, part, name: styles.name, raw, element: <Panel title={title} />, title }`,
      'Panel.vue': '',
      'a.css': '',
    })
    const forms = [...reader.read().value.members.values()].map(({ value }) => value.form ?? value.value)
    expect(forms).toEqual(['asset', 'asset', 'asset', 'asset', 'jsx', 'kept'])
  })

  test('paths and globs are unknown', () => {
    const tree = { 'main.js': 'export default [import.meta.url, import.meta.glob("./*.js")]' }
    expect(readerOf(tree).value()).toEqual([UNKNOWN, UNKNOWN])
    expect(readerOf(tree, { keepsPaths: true }).value()[0]).toMatch(/^file:.*main\.js$/)
  })

  test("an installed package's own paths still lead to its files", () => {
    const source = `import { createRequire } from 'node:module'; import { join } from 'node:path'
      const require = createRequire(import.meta.url)
      export default [require('./package.json').name, require(join(import.meta.dirname, 'a.json')), import.meta.dirname]`
    const tree = { 'main.js': 'export { default } from "p"', ...installed('p', source), 'node_modules/p/a.json': '1' }
    expect(readerOf(tree).value()).toEqual(['p', 1, UNKNOWN])
  })

  test.each([
    ['module', { default: 'inner' }],
    ['commonjs', 'inner'],
  ])('the default import of compiled CommonJS, from a package of type %s', (type, expected) => {
    const reader = readerOf({
      'main.ts': 'import value from "./compiled.cjs"; export default [value]',
      'compiled.cjs': 'Object.defineProperty(exports, "__esModule", { value: true }); exports.default = "inner"',
      'package.json': JSON.stringify({ type }),
    })
    expect(reader.value()).toEqual([expected])
  })

  test('a CommonJS export that changes after it was imported', () => {
    const tree = {
      'main.js': 'import { n, up } from "./a.cjs"; up(); export default n',
      'a.cjs': 'exports.n = 1; exports.up = () => exports.n++',
    }
    expect(readerOf(tree).value()).toEqual(UNKNOWN)
    expect(readerOf(tree, { keepsPaths: true }).value()).toBe(1)
  })
})

describe('unknown code spoils only what it can change', () => {
  test.each([
    ['a timer that reads', 'setTimeout(() => send(data.title, data.tags.length))', { title: 't', tags: ['a'] }],
    ['a timer that logs', 'setTimeout(() => console.log(data))', { title: 't', tags: ['a'] }],
    ['a timer that searches', 'setTimeout(() => data.tags.includes("b"))', { title: 't', tags: ['a'] }],
    ['a timer that pushes', 'setTimeout(() => data.tags.push("b"))', { title: 't', tags: UNKNOWN }],
    ['a frozen object', 'send(Object.freeze(data))', { title: 't', tags: UNKNOWN }],
    ['the rest of an async function', '(async () => { await 0; data.tags.pop() })()', { title: 't', tags: UNKNOWN }],
    ['a guard that throws', 'if (!process.env.KEY) throw new Error()', { title: 't', tags: ['a'] }],
    ['arms that agree', 'data.title = process.env.A ? "same" : "same"', { title: 'same', tags: ['a'] }],
  ])('%s', (_, statement, expected) => {
    const source = `const data = { title: 't', tags: ['a'] };\n${statement}\nexport default data`
    expect(readerOf({ 'main.js': source }).value()).toEqual(expected)
  })

  test('a choice of two functions is still a function', () => {
    expect(readerOf({ 'main.js': 'export default [process.env.A ? () => 1 : () => 2]' }).value()).toEqual([CODE])
  })
})

test("a package's listing of its own folder is followed, until it writes to the disk", () => {
  const tree = (first = '') => ({
    'main.cjs': `const fs = require('fs'); ${first}
      module.exports = fs.readdirSync(__dirname + '/rules', { withFileTypes: true })
        .filter((entry) => entry.isFile()).map(({ name }) => require('./rules/' + name))`,
    'rules/a.json': '"a"',
    'rules/inner/b.json': '"b"',
  })
  expect(readerOf(tree(), { keepsPaths: true }).value()).toEqual(['a'])
  expect(readerOf(tree('fs.writeFileSync("rules/c.json", "1")'), { keepsPaths: true }).value()).toEqual(UNKNOWN)
  expect(readerOf(tree()).value()).toEqual(UNKNOWN)
})

test.each([
  [
    'imports that are awaited together',
    'await Promise.all(["a"].map(async (n) => (await import(`./${n}.js`)).default))',
    [1],
  ],
  ['a chain that is awaited at once', 'await import("./a.js").then((m) => m.default).then((n) => n + 1)', 2],
  ['a promise that settles at once', 'await new Promise((resolve) => resolve([1]))', [1]],
  ['a promise that settles later', 'await new Promise((resolve) => setTimeout(resolve, 0, 1))', UNKNOWN],
  [
    'tasks that share a list',
    'await (async (l) => (await Promise.all([1].map(async (n) => l.push(await n))), l))([])',
    UNKNOWN,
  ],
  [
    'a generator by hand',
    '((ids) => [ids.next().value, ids.next(5).value])((function* () { yield yield 1 })())',
    [1, 5],
  ],
  ['a URL that changes', '((url) => (url.searchParams.set("a", "b c"), url.href))(new URL("x://y/"))', 'x://y/?a=b+c'],
  ['a clone of a Map', 'structuredClone(new Map([[1, [2]]])).get(1)', [2]],
])('%s', (_, expression, expected) => {
  expect(readerOf({ 'main.js': `export default ${expression}`, 'a.js': 'export default 1' }).value()).toEqual(expected)
})

test('an EventEmitter keeps its fields until it is given a listener', () => {
  const source = `import { EventEmitter } from 'node:events'
    class Tool extends EventEmitter { title = 't' }
    const [quiet, busy] = [new Tool(), new Tool()]
    busy.on('change', function () { this.title = 'changed' }).emit('change')
    export default [quiet.title, busy.title]`
  expect(readerOf({ 'main.js': source }).value()).toEqual(['t', UNKNOWN])
})
