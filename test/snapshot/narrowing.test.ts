import { Validator } from '@cfworker/json-schema'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { compileJsonSchema } from '../../src/shared/json-schema.ts'
import { keyPath } from '../../src/shared/text.ts'
import { narrowingsOf } from '../../src/snapshot/narrowing.ts'

const asJsonSchema = (schema) =>
  JSON.parse(JSON.stringify(schema['~standard']?.jsonSchema.input({ target: 'draft-2020-12' }) ?? schema))

const between = (old, next) =>
  narrowingsOf(asJsonSchema(old), asJsonSchema(next)).map(
    ({ path, what, isCertain }) => `${isCertain ? '' : 'perhaps '}${keyPath(['value', ...path])} ${what}`,
  )

const string = { type: 'string' }
const object = (properties, more = {}) => ({ type: 'object', properties, ...more })
const tree = (label) => ({
  $defs: { node: object({ label, children: { type: 'array', items: { $ref: '#/$defs/node' } } }) },
  $ref: '#/$defs/node',
})
const shape = (type, more = {}) => z.object({ type: z.literal(type), ...more })

// Each is a schema, a narrower one, and what is said of the step from the first to the second.
test.each([
  [{ type: ['string', 'null'] }, string, 'value no longer accepts null'],
  [{ type: 'number' }, { type: 'integer' }, 'value must now be an integer'],
  [{ enum: ['a', 'b', 'c'] }, { enum: ['a', 'c'] }, 'value no longer accepts "b"'],
  [string, { enum: ['a'] }, 'value now accepts only "a"'],
  [string, { ...string, maxLength: 9 }, 'value now has a maxLength of 9'],
  [string, { ...string, pattern: '^a' }, 'value has a new pattern'],
  [{ type: 'number', minimum: 0 }, { type: 'number', exclusiveMinimum: 0 }, 'value now has an exclusiveMinimum of 0'],
  [{ type: 'integer', multipleOf: 2 }, { type: 'integer', multipleOf: 4 }, 'value must now be a multiple of 4'],
  [z.array(z.string()), z.array(z.string().min(1)), 'value["*"] now has a minLength of 1'],
  [z.tuple([z.number()]), z.tuple([z.number().max(1)]), 'value[0] now has a maximum of 1'],
  [object({ a: string }), object({ a: string }, { required: ['a'] }), 'value.a is now required'],
  [object({}), object({}, { additionalProperties: false }), 'value no longer accepts other properties'],
  [z.strictObject({ a: z.string().optional() }), z.strictObject({}), 'value.a is no longer allowed'],
  [z.union([z.string(), z.number(), z.null()]), z.string().nullable(), 'value no longer accepts the type number'],
  [
    z.discriminatedUnion('type', [shape('a'), shape('b'), shape('c')]),
    z.discriminatedUnion('type', [shape('a'), shape('b')]),
    'value no longer accepts one form of object',
  ],
  [
    z.discriminatedUnion('type', [shape('a'), shape('b')]),
    z.discriminatedUnion('type', [shape('a'), shape('b', { size: z.number() })]),
    'value.size is now required',
  ],
  [tree({ type: ['string', 'null'] }), tree(string), 'value.label no longer accepts null'],
])('%#: a narrower schema is found out, and a wider one passes', (wide, narrow, said) => {
  expect(between(wide, narrow)).toContain(said)
  expect(between(narrow, wide)).toEqual([])
})

test.each([
  ['a description', string, { ...string, description: 'Now with words' }],
  ['another spelling of a bound', { type: 'integer', exclusiveMinimum: 0 }, { type: 'integer', minimum: 1 }],
  ['another spelling of a union', { type: ['string', 'null'] }, { anyOf: [{ type: 'null' }, string] }],
  ['another spelling of a boolean', { type: 'boolean' }, { enum: [false, true] }],
  [
    'a part moved behind a $ref',
    object({ a: string }),
    { ...object({ a: { $ref: '#/$defs/a' } }), $defs: { a: string } },
  ],
  ['a new optional property', z.object({ a: z.string() }), z.object({ a: z.string(), b: z.number().optional() })],
])('%s narrows nothing', (_, old, next) => {
  expect(between(old, next)).toEqual([])
})

test('what cannot be decided is said to be so', () => {
  expect(between({ ...string, pattern: '^a' }, { ...string, pattern: '^[ab]' })).toEqual([
    'perhaps value has another pattern',
  ])
  expect(between(string, { oneOf: [string, { maxLength: 1 }] })).toEqual([
    'perhaps value may now match more than one choice of a oneOf',
  ])
})

const DRAFTS = {
  4: 'http://json-schema.org/draft-04/schema#',
  7: 'http://json-schema.org/draft-07/schema#',
  2019: 'https://json-schema.org/draft/2019-09/schema',
  2020: 'https://json-schema.org/draft/2020-12/schema',
}
const inDraft = (draft, schema) => ({ $schema: DRAFTS[draft], ...schema })
const integer = { type: 'integer' }
const passes = (schema, value) => !compileJsonSchema(schema)(value).issues

function expectRefusal(old, next, value, said) {
  expect([passes(old, value), passes(next, value)]).toEqual([true, false])
  expect(between(old, next)).toContain(said)
}

test.each([
  [
    7,
    2020,
    { definitions: { a: integer }, items: { $ref: '#/definitions/a', minimum: 5 } },
    [1],
    'value["*"] now has a minimum of 5',
  ],
  [7, undefined, { prefixItems: [string] }, [1], 'value[0] no longer accepts the type number'],
  [undefined, 7, { prefixItems: [string], items: integer }, ['a', 1], 'value[0] no longer accepts the type string'],
  [
    7,
    2020,
    { definitions: { a: {} }, $ref: '#/definitions/a', properties: { a: string } },
    { a: null },
    'value.a no longer accepts null',
  ],
  [4, 7, { const: 1 }, 2, 'value now accepts only 1'],
  [4, 7, { enum: [1, 2], const: 1 }, 2, 'value no longer accepts 2'],
  [7, 4, { not: { const: 1 } }, 2, 'perhaps value has another not'],
  [4, 7, { type: 'number', exclusiveMinimum: 1 }, 1, 'value now has an exclusiveMinimum of 1'],
  [7, undefined, { dependentRequired: { a: ['b'] } }, { a: 1 }, 'value has a new dependentRequired'],
  [2019, 7, { contains: string, minContains: 0 }, [], 'value no longer has a minContains of 0'],
])('from draft %s to %s, %j refuses %j', (from, to, schema, value, said) => {
  expectRefusal(inDraft(from, schema), inDraft(to, schema), value, said)
})

test('a draft that changes the meaning of no keyword in use narrows nothing', () => {
  const schema = object(
    {
      const: { not: { $ref: '#/definitions/a' } },
      pair: { items: [string], additionalItems: false },
      n: { default: 1 },
    },
    { definitions: { a: string }, required: ['n'], maxProperties: 3 },
  )
  const all = [undefined, ...Object.keys(DRAFTS)].map((draft) => inDraft(draft, schema))
  expect(all.flatMap((old) => all.flatMap((next) => between(old, next)))).toEqual([])
  expect(between(inDraft(4, { minimum: 0, exclusiveMinimum: true }), { exclusiveMinimum: 0 })).toEqual([])
})

test.each([
  ['$anchor', (a) => ({ $defs: { a: { $anchor: 'a', ...a } }, items: { $ref: '#a' } })],
  ['$dynamicRef', (a) => ({ $defs: { a: { $dynamicAnchor: 'a', ...a } }, items: { $dynamicRef: '#a' } })],
  ['$id', (a) => ({ $id: 'https://example.com/x', $defs: { a: { $id: 'a', ...a } }, items: { $ref: 'a' } })],
  ['the id of draft 4', (a) => inDraft(4, { definitions: { a: { id: '#a', ...a } }, items: { $ref: '#a' } })],
  ['a pointer below an $id', (a) => ({ $defs: { a: {} }, items: { $id: 'b', $defs: { a }, $ref: '#/$defs/a' } })],
])('a reference by %s is followed', (_, around) => {
  const [wide, narrow] = [around({ enum: [1, 2] }), around({ enum: [1] })]
  expect([passes(wide, [2]), passes(narrow, [2])]).toEqual([true, false])
  expect(between(wide, narrow)).toEqual(['value["*"] no longer accepts 2'])
  expect(between(narrow, wide)).toEqual([])
})

test('a dynamic reference with several possible targets proves nothing', () => {
  const listOf = (item) => ({
    $ref: 'list',
    $defs: {
      item: { $dynamicAnchor: 'item', ...item },
      list: { $id: 'list', items: { $dynamicRef: '#item' }, $defs: { item: { $dynamicAnchor: 'item' } } },
    },
  })
  const said = 'perhaps value has another schema, and one of the two has an ambiguous dynamic reference or tuple'
  expectRefusal(listOf({}), listOf(string), [1], said)
  expect(between(listOf(string), inDraft(2020, listOf(string)))).toEqual([])
})

test('the tuple of one part of an allOf is not joined to the rest of another', () => {
  const old = { type: 'array', allOf: [{ prefixItems: [true, true], items: string }, { prefixItems: [true] }] }
  expectRefusal(old, { prefixItems: [true], items: string }, [1, 1], 'value["*"] no longer accepts the type number')
})

test('a property that a pattern let in is not new', () => {
  const closed = { patternProperties: { '^a': {} }, additionalProperties: false }
  expectRefusal(object({}, closed), object({ a: string }, closed), { a: null }, 'value.a no longer accepts null')
})

const LOST = 'is required, and no longer has a default'
const one = { default: 1 }
const needsA = (a) => object({ a }, { required: ['a'] })

test.each([
  [needsA, one, {}, {}, `value.a ${LOST}`],
  [(a) => ({ items: needsA(a) }), one, {}, [{}], `value["*"].a ${LOST}`],
  [(a) => ({ ...needsA({ $ref: '#/$defs/a' }), $defs: { a } }), one, {}, {}, `value.a ${LOST}`],
  [(a) => ({ allOf: [object({ a }), { required: ['a'] }] }), one, {}, {}, `value.a ${LOST}`],
  [
    (each) => each,
    needsA(one),
    { anyOf: [needsA(one)] },
    {},
    `perhaps value.a has lost its default, which other keywords may depend on`,
  ],
  [
    (a) => object({ a }, { minProperties: 1 }),
    one,
    {},
    {},
    'perhaps value.a has lost its default, which other keywords may depend on',
  ],
  [
    (a) => object({ a }, { dependentRequired: { a: ['b'] } }),
    {},
    one,
    {},
    'perhaps value.a has a new default, which other keywords may depend on',
  ],
  [(a) => object({ a: { ...string, ...a } }), {}, one, {}, 'perhaps value.a has a default that its schema refuses'],
])('%#: a default that a value relied on is found out', (around, old, next, value, said) => {
  expectRefusal(around(old), around(next), value, said)
})

test('a default that nothing relies on may come, change and go', () => {
  const all = [{}, one, { default: 2 }].map((a) => tree({ ...integer, ...a }))
  expect(all.flatMap((old) => all.flatMap((next) => between(old, next)))).toEqual([])
  expect(between(needsA(one), needsA({ default: 2 }))).toEqual([])
})

test('where no narrowing is found, no value that passed now fails', async () => {
  const small = fc.integer({ min: 0, max: 3 })
  const leaf = fc.oneof(small, fc.constantFrom('', 'a', 'ab', 0.5, true, false, null))
  const some = (keywords) => fc.record(keywords, { requiredKeys: ['type'], noNullPrototype: true })
  const { schema } = fc.letrec((tie) => ({
    schema: fc.oneof(
      { maxDepth: 2 },
      some({
        type: fc.constantFrom('number', 'integer'),
        minimum: small,
        exclusiveMaximum: small,
        multipleOf: fc.constantFrom(1, 2),
      }),
      some({ type: fc.constantFrom('string', ['string', 'null']), minLength: small, maxLength: small }),
      fc.record({ enum: fc.uniqueArray(leaf, { minLength: 1, maxLength: 3 }) }),
      fc.boolean(),
      some({ type: fc.constant('array'), items: tie('schema'), prefixItems: fc.tuple(tie('schema')), maxItems: small }),
      // Both sides name the same property, since to name a new one counts as an addition.
      fc
        .tuple(tie('schema'), fc.subarray(['a', 'b']), tie('schema'))
        .map(([a, required, additionalProperties]) => object({ a }, { required, additionalProperties })),
      fc
        .tuple(fc.constantFrom('anyOf', 'oneOf', 'allOf'), tie('schema'), tie('schema'))
        .map(([key, ...parts]) => ({ [key]: parts })),
    ),
  }))
  const leaves = [0, 1, 2, 3, 4, -1, 0.5, '', 'a', 'ab', 'abcd', true, false, null, [], {}]
  const values = [
    ...leaves,
    ...leaves.flatMap((each) => [[each], [each, each], [1, each], { a: each }, { b: each }, { a: each, b: each }]),
  ]
  let proved = 0
  await fc.assert(
    fc.property(schema, schema, (...pair) => {
      const [old, next] = JSON.parse(JSON.stringify(pair))
      const namesProperty = (each) => JSON.stringify(each).includes('properties')
      const takesAnyObject = /true/.test(JSON.stringify(old)) && namesProperty(next)
      if (takesAnyObject || narrowingsOf(old, next).length > 0) return
      const [before, now] = [old, next].map((each) => new Validator(each))
      const accepted = values.filter((value) => before.validate(value).valid)
      if (accepted.length > 0 && next !== true) proved++
      expect(accepted.filter((value) => !now.validate(value).valid)).toEqual([])
    }),
    { seed: 8, numRuns: 10_000 },
  )
  expect(proved).toBeGreaterThan(50)
})
