import { readFileSync } from 'node:fs'
import { parseSync } from 'oxc-parser'
import { rawTransferSupported } from 'oxc-parser/src-js/bindings'
import { globSync } from 'tinyglobby'
import { describe, expect, test, vi } from 'vitest'
import { languageOf } from '../../src/syntax/language.ts'
import { parse } from '../../src/syntax/parse.ts'

vi.mock('oxc-parser/src-js/bindings', { spy: true })

const OF_TYPES = new Set(['typeAnnotation', 'typeArguments', 'typeParameters', 'superTypeArguments', 'returnType'])

/** The tree as text, less what ours leaves out: types, the text of literals, and fields that are empty. */
const withoutTypes = (program) =>
  JSON.stringify(program, function (key, value) {
    if (OF_TYPES.has(key) || (key === 'body' && this.type === 'TSInterfaceDeclaration')) return undefined
    if ((key === 'decorators' && value.length === 0) || (key === 'optional' && !value)) return undefined
    if ((key === 'raw' && this.type) || (key === 'declare' && 'params' in this)) return undefined
    if (value?.type && 'params' in value) value = { ...value, params: value.params, body: value.body }
    if (value?.type) return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    return typeof value === 'bigint' || value instanceof RegExp ? String(value) : value
  })

function plainTree(file, text) {
  const options = { lang: languageOf(file), astType: 'ts', preserveParens: false, rawTransfer: true }
  return parseSync(file, text, { ...options, sourceType: parse(file, text).program.sourceType }).program
}

const TSX = `
import { type Props, Frame } from './frame.tsx'
@sealed export class Café<T> extends Base<T> implements Shop {
  declare readonly kind: 'café'
  constructor(@inject('☕') private readonly menu: T[] = [], ...rest: never[]) { super(rest!) }
  get größe(): number { enum Size { S = 1, L = S << 2 } return Size.L }
}
export const View = <T,>({ title = '𝒳\\u{1F600}\\ud800' }: Props) => {
  'use memo'
  return <Frame a="&amp; é" {...{ title }}>it's {() => { return \`\${title} ü\` as const }}</Frame>
}`

describe('the lazy tree', () => {
  const installed = globSync(
    [
      'zod/src/v4/{core,locales}/[c-k]*.ts',
      'vue/dist/vue.global.prod.js',
      'eslint/lib/rules/no-[i-m]*.js',
      'rollup/dist/es/shared/node-entry.js',
      'pathe/dist/**/*.{cjs,mjs}',
    ],
    { cwd: 'node_modules', absolute: true },
  )

  test("equals oxc's own, however much later a body is built", () => {
    expect(installed.length).toBeGreaterThan(40)
    const files = [['view.tsx', TSX], ...installed.map((file) => [file, readFileSync(file, 'utf8')])]
    const trees = files.map(([file, text]) => parse(file, text).program)
    const different = files.filter(([file, text], i) => withoutTypes(trees[i]) !== withoutTypes(plainTree(file, text)))
    expect(different.map(([file]) => file)).toEqual([])
  })

  test('builds a function after other files have taken its memory', () => {
    const texts = ['é', 'b'].map((name) => Array.from({ length: 300 }, (_, i) => `() => { ${name}${i} }`).join('\n'))
    const filler = 'a;'.repeat(20_000)
    const trees = texts.map((text) => parse('a.js', text).program)
    for (let i = 0; i < 300; i++) {
      parse('filler.js', filler)
      const names = trees.map(({ body }) => body[i].expression.body.body[0].expression.name)
      expect(names).toEqual([`é${i}`, `b${i}`])
    }
  })

  test('builds a function once, and only when it is read', () => {
    const [node] = parse('a.js', 'function a() { b }').program.body
    expect(Object.keys(node)).not.toContain('body')
    expect(node.body).toBe(node.body)
  })

  test('has a stand-in where memory cannot be shared with the parser', () => {
    vi.mocked(rawTransferSupported).mockReturnValueOnce(false)
    const [node] = parse('a.ts', 'function a() { b }').program.body
    expect({ ...node }.body.body).toMatchObject([{ expression: { name: 'b' } }])
  })
})

test.each([
  ['a.js', 'export default <a />', true],
  ['a.js', 'if (a) return\nmodule.exports = 1', false],
  ['a.cjs', 'return', false],
  ['a.cts', `import a = require('a')\nexport = a`, true],
  ['a.mjs', '#!/usr/bin/env node\nawait 1', true],
  ['a.js', 'with (a) var await = 010', false],
  ['a.js', 'var a; var a; function a() {}', false],
  ['a.ts', 'const a = <A>b; export function c() {} export namespace c { export const d = 1 }', true],
  ['a.ts', 'interface A {}; export { A }; export default function b(): void; export default function b() {}', true],
  ['a.js', 'if (b) var a; export { a }', true],
  ['a.ts', '', false],
])('%s may hold %j', (file, text, hasModuleSyntax) => {
  expect(parse(file, text)).toMatchObject({ hasModuleSyntax })
})

test('a template reads the same with any line ending', () => {
  const [{ expression }] = parse('a.js', '`a\r\nb\rc`').program.body
  expect(expression.quasis[0].value).toEqual({ raw: 'a\nb\nc', cooked: 'a\nb\nc' })
})

test.each([
  ['a.ts', `'é'; function a() { const b = ; }`, 30, 'Unexpected token'],
  ['a.js', 'return; a(b c)', 12, 'Expected'],
  ['a.js', 'export {}; return', 11, 'return'],
  ['a.ts', 'const a = 1; let a', 13, 'already been declared'],
  ['a.js', 'export { a }', 9, 'never declared'],
  ['a.js', 'export const a = 1; export { a }', 29, 'Duplicated export'],
  ['a.ts', 'export default 1; export default 2', 18, 'multiple default exports'],
])('%s may not hold %j', (file, text, start, message) => {
  expect(parse(file, text).problem).toMatchObject({ type: 'syntax', start, message: expect.stringContaining(message) })
})

test.each(['class {}', 'a.#b', 'super.a', 'function a() { break }'])('a thorough parse refuses %s', (text) => {
  expect(parse('a.ts', text, true).problem).toMatchObject({ type: 'syntax' })
})
