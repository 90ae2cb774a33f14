import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { readerOf, UNKNOWN } from './support.ts'

const IMPORTS = `import path from 'node:path'; import url from 'node:url'; import util from 'node:util'
  import { createRequire, isBuiltin } from 'node:module'
  const caught = (work) => { try { work(); return { code: 'none', name: 'none' } } catch (error) { return error } }`

/** What the reader states of a function's body, for a bundle and in place, and what Node gives for it. */
function outcomes(body: string) {
  const tree = {
    'main.js': `${IMPORTS}\nexport default [(() => { ${body} })()]`,
    'run.js': 'import value from "./main.js"; console.log(JSON.stringify(value))',
  }
  const { root, value } = readerOf(tree)
  const [real] = JSON.parse(execFileSync(process.execPath, [join(root, 'run.js')], { encoding: 'utf8' }))
  return { real, bundled: value()[0], inPlace: readerOf(tree, { keepsPaths: true }).value()[0] }
}

function expectKnown(body: string, real: unknown) {
  expect(outcomes(body)).toEqual({ real, bundled: real, inPlace: real })
}

function expectUnknown(body: string, real: unknown) {
  expect(outcomes(body)).toEqual({ real, bundled: UNKNOWN, inPlace: UNKNOWN })
}

describe("a host's errors", () => {
  test.each([
    ['new URL("x")', 'ERR_INVALID_URL'],
    ['new URL("a://b").href = "x"', 'ERR_INVALID_URL'],
    ['new URLSearchParams([["a"]])', 'ERR_INVALID_TUPLE'],
    ['new URLSearchParams(["ab"])', 'ERR_INVALID_TUPLE'],
    ['new URLSearchParams().getAll()', 'ERR_MISSING_ARGS'],
    ['URLSearchParams.prototype.get.call({}, "a")', 'ERR_INVALID_THIS'],
    ['path.join(1)', 'ERR_INVALID_ARG_TYPE'],
    ['path.join(["a"])', 'ERR_INVALID_ARG_TYPE'],
    ['path.parse(1)', 'ERR_INVALID_ARG_TYPE'],
    ['url.fileURLToPath("a://b")', 'ERR_INVALID_URL_SCHEME'],
    ['url.fileURLToPath(["file:///a"])', 'ERR_INVALID_ARG_TYPE'],
    ['url.pathToFileURL(["/a"])', 'ERR_INVALID_ARG_TYPE'],
    ['createRequire("a.js")', 'ERR_INVALID_ARG_VALUE'],
    ['createRequire("/a.js")(1)', 'ERR_INVALID_ARG_TYPE'],
    ['util.inherits(class {})', 'ERR_INVALID_ARG_TYPE'],
    ['structuredClone()', 'ERR_MISSING_ARGS'],
    ['btoa("€")', 5],
  ])('the code of %s', (call, code) => expectUnknown(`return caught(() => ${call}).code`, code))

  test('a DOMException is no TypeError', () => {
    expectUnknown('return caught(() => atob("*")).name', 'InvalidCharacterError')
    expectUnknown('return caught(() => atob("*")) instanceof TypeError', false)
  })

  test('what all hosts agree on stays known', () => {
    expectKnown('const e = caught(() => new URL("x")); return [e.name, e instanceof TypeError]', ['TypeError', true])
    expectKnown('try { return atob("*") } catch { return "bad" }', 'bad')
    expectKnown('return caught(() => decodeURI("%")).code ?? "none"', 'none')
  })

  test('one that nothing catches is shown in its own words', () => {
    const { failure } = readerOf({ 'main.js': 'export default new URL("x")' }).attempt() as any
    expect(failure.message).toBe('Loading it throws: Invalid URL.')
  })
})

test("a host's arguments are taken as the host takes them", () => {
  expectKnown('const p = new URLSearchParams("a=1&b=2"); p.delete("a", undefined); return `${p}`', 'b=2')
  expectUnknown('return url.fileURLToPath("file:///C:/a", { windows: true })', 'C:\\a')
  expectUnknown('return isBuiltin(["fs"])', false)
})

describe("the keys of a host's objects", () => {
  const keysIn = (subject: string) => `const keys = []; for (const key in ${subject}) keys.push(key); return keys`

  test.each([
    ['new URL("a://b")', 'href'],
    ['new URLSearchParams()', 'append'],
    ['URL', 'canParse'],
  ])('for…in over %s goes in the order of the host', (subject, key) => {
    const { real, bundled, inPlace } = outcomes(keysIn(subject))
    expect(real).toContain(key)
    expect(bundled).toEqual(UNKNOWN)
    expect([real, UNKNOWN]).toContainEqual(inPlace)
  })

  test.each([
    ['console', 'log'],
    ['Error', 'stackTraceLimit'],
  ])('those of %s differ between hosts', (subject, key) => {
    expectUnknown(`return Object.keys(${subject})`, expect.arrayContaining([key]))
  })

  test('an iterator of parameters shows its `next`', () => {
    expectKnown(keysIn('new URLSearchParams().keys()'), ['next'])
  })

  test('a URL has none of its own', () => expectKnown('return { ...new URL("a://b") }', {}))
})

test('a loop over parameters sees them change', () => {
  const start = 'const p = new URLSearchParams("a&b&c");'
  expectKnown(`${start} for (const [key] of p) p.delete(key); return [...p.keys()]`, ['b'])
  expectKnown(`${start} const keys = p.keys(); keys.take(1).toArray(); p.append("d", 1); return [...keys]`, [
    'b',
    'c',
    'd',
  ])
  expectUnknown(`${start} const values = p.values(); p.set("a", process.title && 1); return [...values][0]`, '1')
})

describe('a Date that is set', () => {
  const start = 'const d = new Date(0);'

  test.each([
    ['d.setUTCMonth(13, 2); return d.toISOString()', '1971-02-02T00:00:00.000Z'],
    ['return [d.setTime(5), d.setUTCSeconds(1), +d, d.setUTCDate() !== d.setUTCHours(1)]', [5, 1005, 1005, true]],
    ['const copies = [structuredClone(d), new Date(d)]; d.setTime(1); return copies.map((one) => +one)', [0, 0]],
    ['Object.freeze(d).setTime(2); return +d', 2],
  ])('%s', (body, real) => expectKnown(start + body, real))

  test.each([
    ['if (process.title) d.setTime(1); return +d', 1],
    ['d.setTime(process.title && 1); return +d', 1],
    ['d.setMilliseconds(1); return +d', 1],
    ['setTimeout(() => d.setTime(1)); return d', '1970-01-01T00:00:00.000Z'],
    ['Object.freeze(d).setMilliseconds(1); return d', '1970-01-01T00:00:00.001Z'],
  ])('%s', (body, real) => expectUnknown(start + body, real))

  test('is shown with its last time', () => {
    const { value } = readerOf({ 'main.js': `${start} d.setTime(7); export default d` }).read()
    expect(value).toMatchObject({ source: 'new Date(7)' })
  })
})

test('AggregateError', () => {
  expectKnown(
    `const e = new AggregateError(new Set([1]), "m", { cause: 2 })
     return [e.errors, e.cause, String(e), e instanceof Error, Object.keys(e), caught(AggregateError).name]`,
    [[1], 2, 'AggregateError: m', true, [], 'TypeError'],
  )
})

describe('iterator helpers', () => {
  const start = 'function* count(end) { for (let n = 0; n < end; n++) yield n }'

  test.each([
    ['return Iterator.from([1, 2]).map((n) => n * 2).toArray()', [2, 4]],
    ['return [[...Iterator.from("ab")], [].keys() instanceof Iterator]', [['a', 'b'], true]],
    ['const g = count(1); return [Iterator.from(g) === g, caught(() => Iterator.from(1)).name]', [true, 'TypeError']],
    ['return count(4).filter((n) => n % 2).map((n) => ({ n })).toArray()', [{ n: 1 }, { n: 3 }]],
    ['return [...count(Infinity).drop(1).take(2)]', [1, 2]],
    ['return [count(4).reduce((a, b) => a + b), count(9).find((n) => n > 2)]', [6, 3]],
  ])('%s', (body, real) => expectKnown(start + body, real))

  test.each([
    ['const g = count(5); g.take(1).toArray(); return [...g].length', 0],
    ['const g = count(5); g.some(() => true); return g.next().done', true],
    ['const g = count(5); caught(() => g.forEach(() => { throw 1 })); return g.next().done', true],
    ['let n = 0; function* g() { try { yield 1; yield 2 } finally { n++ } } g().find(() => true); return n', 1],
    ['function* g() { try { yield 1 } finally { throw 5 } } return caught(() => g().find(() => true))', 5],
    ['let n = 0; Iterator.from({ next: () => ({ done: n++ > 0 }) }).toArray(); return n', 2],
  ])('%s', (body, real) => expectUnknown(start + body, real))
})

describe('what an older browser lacks', () => {
  test('a call is followed, since it gives the same wherever it works', () => {
    expectKnown(
      'return [Error.isError(new TypeError()), Error.isError({}), URL.parse("x"), URL.parse("/c", "a://b").href, Math.f16round(1.5)]',
      [true, false, null, 'a://b/c', 1.5],
    )
  })

  test('a test for it is only known in Node', () => {
    expect(outcomes('return URL.parse ? "new" : "old"')).toEqual({ real: 'new', bundled: UNKNOWN, inPlace: 'new' })
  })

  test.each([
    ['"isError" in Error', 'an older browser has no `Error.isError`, so a test for it is only known at run time'],
    ['Promise.withResolvers()', "`Promise.withResolvers` isn't followed"],
  ])('the reason for %s', (expression, reason) => {
    const { value } = readerOf({ 'main.js': `export default ${expression}` }).read()
    expect(value).toMatchObject({ reason, at: { file: expect.stringContaining('main.js') } })
  })
})

test('a global function has a name and a length of its own', () => {
  expectKnown('return [parseInt.name, setTimeout.name, URLSearchParams.name]', [
    'parseInt',
    'setTimeout',
    'URLSearchParams',
  ])
  expectUnknown('return parseInt.length', 2)
})
