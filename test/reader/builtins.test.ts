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
