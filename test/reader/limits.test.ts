import { expect, test } from 'vitest'
import { readerOf, UNKNOWN } from './support.ts'

test.each([
  ['an endless loop', 'for (;;);', 'steps'],
  ['an endless loop in a try', 'for (;;) try { for (;;) [{}] } catch {}', 'steps'],
  ['a list that grows without end', 'for (let list; ; ) list = { list, more: {} }', 'memory'],
  ['endless recursion', 'const down = () => { try { down() } catch {} }; down()', 'deep'],
  ['a string that doubles', 'for (let text = "a"; ; ) text += text', 'string'],
  ['a string that is repeated', '"a".repeat(2 ** 28)', 'string'],
  ['a replacement that multiplies', '"a".repeat(1e5).replaceAll("a", "$`")', 'string'],
  ['an array that doubles', 'for (let list = [1]; ; ) list = [...list, ...list]', 'list'],
  ['a far index', '[][4e9] = 1', 'list'],
  ['a huge power', '7n ** 10n ** 9n', 'bigint'],
  ['a tree that doubles', 'let t = {}; for (let i = 0; i < 60; i++) t = { t, u: t }; export default t', 'parts'],
  ['a long chain', 'let t = {}; for (let i = 0; i < 1e4; i++) t = { t }; export default t', 'levels'],
  ['nested brackets', `export default ${'['.repeat(10_000)}${']'.repeat(10_000)}`, 'nested'],
])('%s passes a limit', (_, source, word) => {
  const { failure } = readerOf({ 'main.js': source }).attempt()
  expect(failure).toMatchObject({ type: 'limit', message: expect.stringContaining(word) })
})

test('a read that passed a limit leaves the next one sound', () => {
  const reader = readerOf({
    'bad.js': 'import { list } from "./host.js"; list.push(1); if (process.env.A) list.length = 4e9',
    'good.js': 'export { list as default } from "./host.js"',
    'host.js': 'export const list = []',
  })
  expect(reader.attempt('bad.js').type).toBe('failed')
  expect(reader.value('good.js')).toEqual([])
})

test.each([
  ['/(a+)+$/.test("a".repeat(40) + "!")', UNKNOWN],
  ['/(a|a)*b/.test("a".repeat(40))', UNKNOWN],
  ['/a*a*a*a*a*a*a*b/.test("a".repeat(200))', UNKNOWN],
  ['/^(?:a?){40}a{40}$/.test("a".repeat(40))', UNKNOWN],
  ['("a".repeat(40) + "!").replace(/(?=(a*)*$)/, "")', UNKNOWN],
  ['/^(?:[a-z]+-)*[a-z]+$/.test("no-unused-private-class-members-at-all")', true],
  ['"a-b ".repeat(2000).replace(/-(\\w)/g, "$1").length', 6000],
])('%s', (expression, expected) => {
  expect(readerOf({ 'main.js': `export default ${expression}` }).value()).toEqual(expected)
})

test('a plugin has no way to the real process, or to another read', () => {
  const reader = readerOf({
    'bad.js': `Object.prototype.planted = 1
      ;[].constructor.constructor('globalThis.planted = 1')()
      ''.__proto__.trim = () => 'changed'
      export default [{}.planted, ' a'.trim()]`,
    'good.js': 'export default [{}.planted ?? null, " a".trim()]',
  })
  expect(reader.value('bad.js')).toEqual([1, 'changed'])
  expect(reader.value('good.js')).toEqual([null, 'a'])
  expect(['planted' in globalThis, ' a'.trim()]).toEqual([false, 'a'])
})
