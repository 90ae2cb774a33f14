import { expect, test } from 'vitest'
import { readerOf } from './support.ts'

test('a member keeps the place where it was written, through a spread and from JSON', () => {
  const { read, textAt } = readerOf({
    'main.js': `import data from './data.json' with { type: 'json' }
      const base = { first: 1 + 1 }
      const all = { ...base, ...data.inner }
      all.last = 'z'
      export default all`,
    'data.json': '{ "inner": { "second": [true] } }',
  })
  const { value, exportAt } = read()
  expect([...value.members.values()].map(({ keyAt, valueAt }) => [textAt(keyAt), textAt(valueAt)])).toEqual([
    ['first', '1 + 1'],
    ['"second"', '[true]'],
    ['last', "'z'"],
  ])
  expect(textAt(exportAt)).toBe('export default all')
})

test('an unknown value tells where knowledge was lost, and how it got here', () => {
  const { read, textAt } = readerOf({
    'main.js': 'import { stamp } from "./stamp.js"\nconst title = `at ${stamp}`\nexport default title',
    'stamp.js': 'export const stamp = Date.now()',
  })
  const { reason, at, chain } = read().value
  expect([reason, textAt(at)]).toEqual(['the time is only known at run time', 'Date.now()'])
  expect(chain.map((step) => textAt(step.at))).toEqual(['stamp', 'title'])
})

test('a factory is called once, and a re-export names the module that made the value', () => {
  const reader = readerOf({
    'main.js': 'export { default } from "./made.js"',
    'made.js': 'let calls = 0; export default () => ({ calls: ++calls })',
  })
  expect(reader.value('main.js', { callExport: true })).toEqual({ calls: 1 })
  expect(reader.read('main.js', { callExport: true })).toMatchObject({
    wasCalled: true,
    origin: `${reader.root}/made.js`,
  })
})

test('a demand gets the inherited and hidden keys that it names, and the members of a function', () => {
  const demand = {
    keys: new Map([
      ['run', 'type'],
      ['title', 'all'],
    ]),
    rest: 'nothing',
  }
  const { read } = readerOf({
    'instance.js': 'export default new (class { other = {}; run() {} get title() { return "t" } })()',
    'function.js': 'export default Object.assign(() => {}, { title: "t" })',
  })
  const instance = read('instance.js', { demand }).value
  expect(instance.isInstance).toBe(true)
  expect(Array.from(instance.members, ([key, { value }]) => [key, value.type])).toEqual([
    ['other', 'unexamined'],
    ['run', 'code'],
    ['title', 'primitive'],
  ])
  expect(read('function.js', { demand }).value.members.get('title').value.value).toBe('t')
})

test.each([
  ['a syntax error', 'export default {', 'syntax'],
  ['a certain throw', 'throw new Error("no licence")', 'throws'],
])('%s fails the read', (_, source, type) => {
  expect(readerOf({ 'main.js': source }).attempt()).toMatchObject({ type: 'failed', failure: { type } })
})

test('a fault in an import only touches the values that come from it', () => {
  const { read } = readerOf({
    'main.js': 'import a from "./broken.js"; import b from "./gone.js"; export default [a, b, 1]',
    'broken.js': 'export default {',
  })
  expect(read().value.items.map(({ value }) => value.failure?.type ?? value.value)).toEqual(['syntax', 'file', 1])
})
