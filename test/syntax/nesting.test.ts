import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { languageOf } from '../../src/syntax/language.ts'
import { isSurelyShallow } from '../../src/syntax/nesting/ceiling.ts'
import { deepestPlace } from '../../src/syntax/nesting/scan.ts'
import { parse, parseWhole } from '../../src/syntax/parse.ts'

/** Each is what comes first, what opens a level, the middle, and what closes a level. */
const IN_JAVASCRIPT = [
  ['', '[', '1', ']'],
  ['', '(', '1', ')'],
  ['', '{', '', '}'],
  ['', '[', '', ''],
  ['a = ', '{ a: ', '1', '}'],
  ['', 'a(b, ', '1', ')'],
  ['', `["]", ']', /]/, /* ] */ \`]\`, // ]\n`, '1', ']'],
  ['', '[a / ', '1', '/ a]'],
  ['', '[a++ / ', '1', '/ a]'],
  ['', '[a.if / ', '1', '/ a]'],
  ['', '{ if (a) /}/; ', '1', '}'],
  ['', '`${', '1', '}`'],
  ['', '!', 'a', ''],
  ['', '- ', 'a', ''],
  ['', 'typeof\n', 'a', ''],
  ['', 'new ', 'a', ''],
  ['', 'await ', 'a', ''],
  ['function* a() { ', 'yield\t', 'a }', ''],
  ['', 'a=>', 'a', ''],
  ['', 'async a =>\n', 'a', ''],
  ['', 'a=', 'a', ''],
  ['', 'a>>=', 'a', ''],
  ['', 'a<<=', 'a', ''],
  ['', 'a??=', 'a', ''],
  ['', 'a**', 'a', ''],
  ['', 'a?', 'a', ':a'],
  ['', 'a?.1:', 'a', ''],
  ['', 'a:', ';', ''],
  ['', 'do ', ';', 'while(a);'],
  ['', 'if (a)\n', ';', ''],
  ['', 'while (a) ', ';', ''],
  ['', 'with (a) ', ';', ''],
  ['', 'for (;;) ', ';', ''],
  ['', '[[], ', '1', ']'],
  ['', `'(' + [')' + `, '1', ']'],
  ['', '[ // (\n', '1', ']'],
  ['', '(a) => ', 'a', ''],
  ['', 'void ', 'a', ''],
  ['', 'delete ', 'a', ''],
  ['', 'if (a) b, c; else ', ';', ''],
  ['', 'if (a) {}\nelse ', ';', ''],
  ['', 'if (a) do b; while (c); else ', ';', ''],
  ['', 'if (a) try {} catch {} else ', ';', ''],
  ['', 'for await (a of b) ', ';', ''],
  ['a = ', 'class extends ', 'a', ' {}'],
  ['a = ', 'class A\nextends ', 'a', ' {}'],
  ['a = ', 'class { a = ', '1', '}'],
  ['', '', 'a', '+1'],
  ['', '', 'a', '.b'],
  ['', '', 'a', '()'],
  ['', '', 'a', '``'],
  ['', '', 'a', '\nin a'],
  ['', '(', 'a', `${'+1'.repeat(20)})`],
]
const IN_JSX = [
  ['', '<a>', '', '</a>'],
  ['', `<a b="\\">it's; ), // `, '', '</a>'],
  ['', '<a b=', '<a />', ' />'],
  ['', '<>{', '1', '}</>'],
  ['<a', '', '', '.b'],
]
const IN_TYPESCRIPT = [
  ['let a: ', 'A<B, ', 'A', '>'],
  ['let a: ', 'A<B extends C ? D : () => E, ', 'A', '>'],
  ['let a: ', '[', 'A', ']'],
  ['let a: ', 'import("a").A<typeof a<', 'A', '>>'],
  ['let a: ', 'keyof ', 'A', ''],
  ['let a: ', '() => ', 'A', ''],
  ['let a: ', '', 'A', '[]'],
  ['namespace ', 'a.', 'a {}', ''],
  ['', '<A>', 'a', ''],
  ['', '', 'a', '!'],
  ['', '', 'a', ' as A'],
]

// The accent makes the parser walk its finished tree, to turn byte offsets into UTF-16 ones.
const nest = ([first, open, middle, close], depth) => `'é';${first}${open.repeat(depth)}${middle}${close.repeat(depth)}`

describe.each([
  ['a.js', [...IN_JAVASCRIPT, ...IN_JSX]],
  ['a.ts', [...IN_JAVASCRIPT, ...IN_TYPESCRIPT]],
  ['a.tsx', IN_JSX],
])('in %s', (file, constructs) => {
  test.each(constructs)('%j %j %j %j is refused when deep, and not when shallow', (...construct) => {
    expect(parse(file, nest(construct, 100)).problem?.type).not.toBe('limit')
    // A crash at any depth on the way ends the test run.
    for (const depth of [700, 1_400, 3_000, 8_000, 30_000]) parse(file, nest(construct, depth))
    const text = nest(construct, 200_000)
    const { problem } = parse(file, text)
    expect(problem?.type).toBe('limit')
    expect(problem.start).toBeGreaterThan(100)
    expect(problem.end).toBeLessThanOrEqual(text.length)
  })

  test.each(constructs)('%j %j %j %j skips the scan only where the scan would pass it', (...construct) => {
    const texts = Array.from({ length: 60 }, (_, step) => nest(construct, Math.round(100 * 1.1 ** step)))
    const deepest = texts.findLast((text) => isSurelyShallow(text, new TextEncoder().encode(text)))
    expect(deepestPlace(deepest, languageOf(file)).isTooDeep).toBe(false)
  })
})

test("a chain too long for JavaScript's stack is a limit at the top level, and a RangeError in a function", () => {
  const chain = `a${'+1'.repeat(30_000)}`
  expect(parse('a.js', chain).problem).toMatchObject({ type: 'limit', start: chain.length - 2 })
  const [deep, shallow] = parse('a.js', `function a() { ${chain} } function b() { c }`).program.body
  expect(() => deep.body).toThrow(RangeError)
  expect(shallow.body.body).toHaveLength(1)
  expect(parseWhole('a.js', `function a() { ${chain} }`).problem?.type).toBe('limit')
})

describe('long code is not deep', () => {
  test.each([
    ['a.js', '', `a('([{', /[(]\\(/, \`{\${b}(\`) // {\n`, '', 20_000],
    ['a.js', '', 'a.b = c ? d : () => e\n', '', 20_000],
    ['a.js', '', 'function a(){}', '', 20_000],
    ['a.js', '', 'if(a){}', '', 20_000],
    ['a.js', '', 'while (a) b\n', '', 20_000],
    ['a.js', '', '(a = b);', '', 20_000],
    ['a.js', '', 'a=b,', 'c', 20_000],
    ['a.js', 'switch (a) {', 'case 1: ', '}', 20_000],
    ['a.js', 'class A {', '[a] = 1; *b() {} "c" = 1\n', '}', 20_000],
    ['a.js', '<a>', `<b c='d'>:( it's {e}</b><br />`, '</a>', 20_000],
    ['a.js', '', 'if (a === 1) b = 1; else ', ';', 2_000],
    ['a.js', '', 'a === 1 ? b : ', 'c', 1_500],
    ['a.js', '', `'a' + b.c + `, 'd', 1_500],
    ['a.ts', 'a = {', 'b: c<D>(), e: f < 1,', '}', 20_000],
    ['a.ts', 'a = [', 'b<C<D>>(), ', ']', 20_000],
    ['a.ts', 'interface A {', 'b?(): void\nc: D<E>\n', '}', 20_000],
    ['a.ts', 'interface A {', 'b: C<D>\n', '}', 20_000],
    ['a.ts', 'type A =', `| { b: 'c' }`, '', 10_000],
    ['a.tsx', '', 'a = <T,>(b: Array<T>, { c }: D) => b\n', '', 20_000],
    ['a.tsx', '', 'var a: <T>(b: T) => T = <A<B> c />\n', '', 20_000],
  ])('%s: %j %j %j', (file, first, repeated, last, times) => {
    expect(parse(file, first + repeated.repeat(times) + last).problem).toBeUndefined()
  })

  test("nor is TypeScript's compiler", () => {
    const file = 'node_modules/typescript-5/lib/typescript.js'
    expect(parse(file, readFileSync(file, 'utf8')).problem).toBeUndefined()
  })
})
