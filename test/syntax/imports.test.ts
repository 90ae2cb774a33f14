import { expect, test } from 'vitest'
import { importsOf } from '../../src/syntax/imports.ts'
import { parse } from '../../src/syntax/parse.ts'
import { reachOf } from '../../src/syntax/reach.ts'

test.each([
  [
    'a.ts',
    `import a from 'a'; import type B from 'b'; export * from "c"; export type { D } from 'd'; import.meta.e`,
    2,
  ],
  ['a.ts', `import a = require('a'); () => import('b'); import(\`./\${c}\`)`, 3],
  ['a.cjs', `'é'; const a = require( "a" ); function b() { return module.require(\`b\`) } require.resolve('c')`, 2],
  ['a.js', `const a = <p>it's</p>; import 'b'`, 1],
  ['a.js', `const a = <p>it's {import('b')} it's</p>; c / d`, 1],
  ['a.tsx', `const a = <p>it's {import('b')} it's</p>`, 1],
  ['a.js', 'const a = 1', 0],
])('in %s, %s has the imports that its tree shows', (file, text, count) => {
  expect(importsOf(file, text)).toHaveLength(count)
  expect(importsOf(file, text)).toEqual(reachOf(parse(file, text).program).imports)
})

test('a computed or renamed require is listed', () => {
  const found = importsOf('a.js', `require(a); require('./' + b); __require('c'); require_d(); requireE('e')`)
  expect(found.map(({ specifier }) => specifier)).toEqual([undefined, undefined, 'c'])
})

test('a file that is too deep or broken has none', () => {
  expect(importsOf('a.js', `import 'a'; ${'('.repeat(100_000)}`)).toBeUndefined()
  expect(importsOf('a.js', `import { from 'a'`)).toBeUndefined()
})
