import { expect, test } from 'vitest'
import { parse } from '../../src/syntax/parse.ts'
import { reachOf } from '../../src/syntax/reach.ts'

const reach = (text) => reachOf(parse('a.ts', text).program)
const factory = `import { createRequire as make } from 'node:module';`

test.each([
  [`import a from 'a'; export * from 'b'; export { c } from 'c'; import 'd'; () => import(\`e\`)`, 'a b c d e'],
  [`import type A from 'a'; import { type B } from 'b'; export type * from 'c'; let d: import('d').D`, ''],
  [`import a = require('a'); import type B = require('b')`, 'a'],
  [`import(a); require('./' + b)`, '? ?'],
  [`module.require('a'); require.main.require('b'); globalThis.process['getBuiltinModule']('c')`, 'a b c'],
  [`typeof require; require.resolve('a'); require.main === module; (require) => require('b')`, ''],
  [`const load = typeof require === 'function' ? require : null; load('a'); (0, load)('b')`, 'a b'],
  [`use(require); require.call(null, 'a'); ['b'].map(module.require); require[c]('d')`, '? ? ? ?'],
  [`${factory} make(import.meta.url)('a'); const load = make('/'); function f() { load('b') }`, 'node:module a b'],
  [`${factory} export const load = make('/'); use(make)`, 'node:module ? ?'],
  [`import * as m from 'module'; m.default.createRequire('/')('a')`, 'module a'],
  [`const { createRequire } = await import('node:module'); createRequire('/')('a')`, 'node:module a'],
  [`require('module').Module.createRequire('/')('a')`, 'module a'],
  [`import { getBuiltinModule as get } from 'node:process'; get('a')`, 'node:process a'],
  [`import.meta.glob('./*'); import.meta.webpackContext('.'); require.context('.'); import.meta.url`, '? ? ?'],
  [`new Worker(new URL('./a.js', import.meta.url)); new URL('./b.png', import.meta.url); new Worker(c)`, './a.js'],
  [`import { createRequire } from './mine.ts'; createRequire('/')('a')`, './mine.ts'],
])('%s imports "%s"', (text, specifiers) => {
  expect(
    reach(text)
      .imports.map(({ specifier }) => specifier ?? '?')
      .join(' '),
  ).toBe(specifiers)
})

test('an import has its place and its form', () => {
  expect(reach(`import 'a'; import(b); require('c')`).imports).toEqual([
    { specifier: 'a', start: 7, end: 10, by: 'import', isDynamic: false },
    { specifier: undefined, start: 19, end: 20, by: 'import', isDynamic: true },
    { specifier: 'c', start: 31, end: 34, by: 'require', isDynamic: true },
  ])
})

test.each([
  ['fetch()', 'fetch'],
  ['const fetch = 1; fetch; (process) => process.env; let a: Request', ''],
  ['declare const fetch: any; fetch()', 'fetch'],
  [`window['fetch']()`, 'window.fetch fetch'],
  ['process.env.HOME; process.env[0 + 1].a', 'process.env.HOME process.env'],
  ['const { fetch: get } = globalThis; get()', 'globalThis.fetch fetch globalThis'],
  ['const all = self; () => all.fetch', 'self self.fetch fetch'],
  [`import { env } from 'node:process'`, 'process.env'],
  ['(window) => window.fetch', ''],
])('%s uses the globals "%s"', (text, names) => {
  expect(
    reach(text)
      .globals.map(({ name }) => name)
      .join(' '),
  ).toBe(names)
})

test('a variable that is fed from itself is traced to an end', () => {
  expect(reach('let a = document; a = a.left; a = a.right').globals.length).toBeLessThan(200)
})
