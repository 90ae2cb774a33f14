import { describe, expect, test } from 'vitest'
import { readerOf, UNKNOWN } from './support.ts'

describe('require.cache', () => {
  const DROP = 'delete require.cache[require.resolve("./a.cjs")]'
  const FILES = {
    'a.cjs': 'exports.n = 1; require("./runs.cjs").count++',
    'runs.cjs': 'exports.count = 0',
    'b.cjs': 'exports.n = 5',
  }

  // The third column is what Node gives.
  describe.each([false, true])('keeping paths: %s', (keepsPaths) => {
    const valueAfter = (statements: string, expression: string) => {
      const main = `const a = require("./a.cjs"), runs = require("./runs.cjs"); a.n++; ${statements}
        module.exports = { value: ${expression}, other: "kept" }`
      return readerOf({ 'main.cjs': main, ...FILES }, { keepsPaths }).value()
    }

    test.each([
      [DROP, 'require("./a.cjs").n', 1],
      [DROP, 'require("./a.cjs") === a', false],
      [`${DROP}; require("./a.cjs")`, 'runs.count', 2],
      ['delete require("module")._cache[require.resolve("./a.cjs")]', 'require("./a.cjs").n', 1],
      ['require.cache[require.resolve("./b.cjs")] = { loaded: true, exports: { n: 7 } }', 'require("./b.cjs").n', 7],
    ])('after %s, %s is unknown', (statements, expression) => {
      expect(valueAfter(statements, expression)).toEqual({ value: UNKNOWN, other: 'kept' })
    })

    test('a loop that empties it leaves nothing untrue', () => {
      const value = valueAfter('for (const key in require.cache) delete require.cache[key]', 'require("./a.cjs").n')
      expect(value.value ?? value).toEqual(UNKNOWN)
    })

    test('a write through an entry may reach any module', () => {
      const value = valueAfter('require.cache[require.resolve("./a.cjs")].exports.n = 9', 'a.n')
      expect(value).toEqual(UNKNOWN)
    })

    test.each([
      [DROP, 'a.n', 2],
      ['delete require.cache[__filename]; require("./b.cjs").n++', 'require("./b.cjs").n', 6],
      ['const isLoaded = __filename in require.cache', 'require("./a.cjs").n', 2],
      ['outside(require)', 'require("./a.cjs").n', 2],
    ])('after %s, %s stays known', (statements, expression, value) => {
      expect(valueAfter(statements, expression)).toEqual({ value, other: 'kept' })
    })
  })

  test('a module that drops itself is known the first time', () => {
    const reader = readerOf({
      'main.cjs': 'const first = require("./a.cjs").n; module.exports = [first, require("./a.cjs").n]',
      'a.cjs': 'delete require.cache[__filename]; exports.n = ++require("./runs.cjs").count',
      'runs.cjs': FILES['runs.cjs'],
    })
    expect(reader.value()).toEqual([1, UNKNOWN])
  })

  test('a change neither uses what an earlier read kept, nor reaches a later one', () => {
    const reader = readerOf({
      'plain.cjs': 'module.exports = [require("./same.cjs")]',
      'drops.cjs': `require("./a.cjs"); ${DROP}; module.exports = [require("./same.cjs")]`,
      'same.cjs': 'module.exports = require("./a.cjs").n',
      'a.cjs': 'exports.n = 1',
    })
    expect(['plain.cjs', 'drops.cjs', 'plain.cjs'].map((file) => reader.value(file))).toEqual([[1], [UNKNOWN], [1]])
  })
})

test("`createRequire` from a project's own file is left to run time by a bundle", () => {
  const tree = {
    'main.js': `import { createRequire } from 'node:module'
      export default createRequire(import.meta.url)('./a.json').version`,
    'a.json': '{ "version": "1" }',
  }
  expect(readerOf(tree, { keepsPaths: true }).value()).toBe('1')
  expect(readerOf(tree).read().value).toMatchObject({ reason: expect.stringMatching(/run time.*use `import`/) })
})
