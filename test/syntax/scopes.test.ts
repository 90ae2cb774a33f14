import { describe, expect, test } from 'vitest'
import { blockFunctions, boundNames, declaredNames, hoistedVars } from '../../src/syntax/declarations.ts'
import { parse } from '../../src/syntax/parse.ts'
import { freeReferences } from '../../src/syntax/scopes.ts'
import { useOf } from '../../src/syntax/uses.ts'

function statements(text, file = 'a.tsx') {
  const { program, problem } = parse(file, text)
  expect(problem).toBeUndefined()
  return program.body
}

const freeIn = (text, file?) => freeReferences(statements(text, file)[0])
const spell = (references) => references.map(({ name }) => name).join(' ')

describe('declarations', () => {
  test('a pattern binds its targets, and not its keys or defaults', () => {
    const [{ declarations }] = statements('const { a, b: [c, , ...d], [e]: f = g, ...h } = i')
    expect(boundNames(declarations[0].id)).toEqual(['a', 'c', 'd', 'f', 'h'])
  })

  test.each([
    ['export const a = 1, { b } = c', 'a b'],
    ['export default function a() {}', 'a'],
    ['export default class {}', ''],
    [`import a, { b as c, type D } from 'e'`, 'a c'],
    [`import a = require('b')`, 'a'],
    ['enum A { b }', 'A'],
    ['namespace A.B { export const c = 1 }', 'A'],
    ['namespace A { export type B = 1 }', ''],
    ['declare const a: 1', ''],
    ['export interface A {}', ''],
    ['if (a) var b', ''],
  ])('%s declares "%s"', (text, names) => {
    expect(declaredNames(statements(text)[0]).join(' ')).toBe(names)
  })

  test('a var is hoisted out of any block, and out of no function', () => {
    const body = statements(
      `var a; for (var b of []) { try { var c } catch { var a } } switch (1) { case 1: x: var d }
       function f() { var e } { let g; function h() {} }`,
    )
    expect(hoistedVars(body).sort()).toEqual(['a', 'b', 'c', 'd'])
    expect(blockFunctions(body).map(({ id }) => id.name)).toEqual(['h'])
  })
})

describe('freeReferences', () => {
  test.each([
    ['a.b[c]({ d, e: f, [g]: 1 })', 'a c d f g'],
    ['const a = () => a', 'a'],
    ['(function a(b) { a, b, c, d; var c })', 'd'],
    ['(a = b) => { var b }', 'b'],
    ['{ a; let a; { const b = 1 } b }', 'b'],
    ['if (a) { var b = 1, c }', 'a b'],
    ['for (const a of b) a', 'b'],
    ['for (var a in b);', 'a b'],
    ['try {} catch ({ a = b }) { a }', 'b'],
    ['switch (a) { case b: let a, b }', 'a'],
    ['a: for (;;) break a', ''],
    ['({ a, b: [c = d] } = e)', 'a c d e'],
    ['(class A extends B { [c] = A; static { var d; d } #e; f() { this.#e } })', 'B c'],
    ['const a: A<typeof b> = c as D satisfies E', 'c'],
    ['function a<T extends U>(this: V, b: W): X { type Y = Z; declare const c: 1; c }', 'c'],
    ['enum A { b = c, d = b }', 'c'],
    ['namespace A.B { export const c = d; c }', 'd'],
    ['import a = B.C.d', 'B'],
    ['@a class B implements C { constructor(@d private d: E = f) { d } }', 'a d f'],
    ['<A b={c} {...d}><e /><f.G /><H-i /></A>', 'A c d f'],
    ['export { a as b, type C }', 'a'],
    [`export { a } from 'b'`, ''],
    [`import { a as b } from 'c' with { type: 'json' }`, ''],
    ['import.meta.url', ''],
  ])('in %s they are "%s"', (text, names) => {
    expect(spell(freeIn(text).names)).toBe(names)
  })

  test.each([
    ['a = 1', 'written', []],
    ['[a.b] = []', 'written', ['b']],
    ['for (a[0] of []);', 'written', ['0']],
    ['(a as A).b!.c++', 'written', ['b', 'c']],
    ['delete a?.[1 + 1]', 'written', [undefined]],
    [`a['b']()`, 'called', ['b']],
    ['new a()', 'called', []],
    ['<a.B />', 'called', ['B']],
    ['typeof a.b', 'read', ['b']],
    ['`${a}`', 'read', []],
    ['(() => {})`${a}`', 'passed', []],
    ['[].push(a.b)', 'passed', ['b']],
    ['({ a })', 'passed', []],
    ['const { b = a } = {}', 'passed', []],
  ])('%s is %s', (text, type, keys) => {
    expect(useOf(freeIn(text).names[0].path)).toMatchObject({ type, keys })
  })

  test('functions and instance fields are deferred', () => {
    const { names } = freeIn('class A extends b { [c] = d; static e = f; static { g } h(i = j) { k } }')
    expect(spell(names.filter(({ isDeferred }) => isDeferred))).toBe('d j k')
  })

  test.each([
    ['function a() { () => this.b + arguments[0] + new.target }', 'this arguments new.target'],
    ['({ a() { this, super.b }, c: () => this })', 'this'],
    ['class A { b = this; static { this } [this.c]() {} }', 'this'],
  ])('the context of %s is "%s"', (text, names) => {
    expect(spell(freeIn(text).context)).toBe(names)
  })

  test.each([
    [`() => eval('a')`, 'CallExpression'],
    ['with (a) b', 'WithStatement'],
    [`(0, eval)('a')`, undefined],
    [`(eval) => eval('a')`, undefined],
  ])('the dynamic scope of %s is %s', (text, type) => {
    expect(freeIn(text, 'a.cjs').dynamicScope?.type).toBe(type)
  })
})
