import { Validator } from '@cfworker/json-schema'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { deepFreeze } from '../../src/runtime/freeze.ts'
import { compileJsonSchema } from '../../src/shared/json-schema.ts'
import { plainlyValid } from '../../src/shared/plainly-valid.ts'
import { faultsOf } from '../../src/shared/schema-faults.ts'

const check = (schema, value, options?) => compileJsonSchema(deepFreeze(schema))(deepFreeze(value), options)
const faults = (...call: Parameters<typeof check>) =>
  check(...call).issues?.map(({ path, message }) => [...path, message].join(' '))
const object = (properties, more = {}) => ({ type: 'object', properties, ...more })

test('applies defaults at any depth, through $ref and allOf, and changes neither input', () => {
  const schema = {
    ...object({
      port: { default: 80 },
      retry: object({ times: { $ref: '#/$defs/three' } }, { default: {} }),
      absent: object({ inner: { default: 1 } }),
      hosts: { items: object({ secure: { default: true } }) },
      constructor: { default: 'own' },
    }),
    allOf: [object({ mode: { default: null } })],
    $defs: { three: { default: 3 } },
  }
  expect(check(schema, { port: 0, hosts: [{}, { secure: false }] })).toEqual({
    value: {
      port: 0,
      retry: { times: 3 },
      hosts: [{ secure: true }, { secure: false }],
      constructor: 'own',
      mode: null,
    },
  })
})

test('a default of a schema that holds itself ends', () => {
  expect(check(object({ next: { $ref: '#', default: {} } }), {})).toEqual({ value: { next: {} } })
})

test('a default named __proto__ is a key', () => {
  const { value } = check(JSON.parse('{ "properties": { "__proto__": { "default": { "a": 1 } } } }'), {})
  expect(JSON.stringify(value)).toBe('{"__proto__":{"a":1}}')
})

const DRAFT = 'http://json-schema.org/draft-0'
const PAIR_OF_KEYS = object({ a: { type: 'integer' }, b: {} })
const TAGGED = {
  oneOf: [
    object({ t: { const: 'a' }, x: { type: 'string' } }, { required: ['t', 'x'] }),
    object({ t: { enum: ['b'] }, y: { type: 'integer' } }, { required: ['t', 'y'] }),
  ],
}
const LIST_OF_ONES = {
  $ref: 'list',
  $defs: {
    item: { $dynamicAnchor: 'item', const: 1 },
    list: { $id: 'list', items: { $dynamicRef: '#item' }, $defs: { item: { $dynamicAnchor: 'item' } } },
  },
}

test.each([
  [{ type: 'integer' }, 1.5, ['must be an integer']],
  [{ type: ['string', 'null'] }, 1, ['must be a string or null']],
  [{ enum: ['a', 2] }, 1, ['must be one of "a", 2']],
  [{ minLength: 1 }, '', ['must have at least 1 character']],
  [{ maxItems: 2, uniqueItems: true }, [1, 1, 2], ['must have at most 2 items', 'must not hold an item twice']],
  [{ minimum: 2 }, 1, ['must be at least 2']],
  [{ pattern: '^a' }, 'b', ['must match /^a/']],
  [{ required: ['a "b"'] }, {}, ['a "b" is required']],
  [object({ 'a/é %': { items: { type: 'string' } } }), { 'a/é %': ['', 1] }, ['a/é % 1 must be a string']],
  [
    object({ a: { type: 'string' } }, { additionalProperties: false }),
    { a: 1, b: 1 },
    ['a must be a string', 'b is not allowed'],
  ],
  [object({ a: { $ref: '#/$defs/n' } }, { $defs: { n: { maximum: 1 } } }), { a: 2 }, ['a must be at most 1']],
  [{ anyOf: [{ type: 'string' }, object({ a: { type: 'null' } })] }, { a: 1 }, ['a must be null']],
  [{ anyOf: [{ type: 'string' }, { type: 'null' }] }, 1, ['must have one of the forms that the schema allows']],
  [{ oneOf: [{}, {}, { minimum: 2 }] }, 1, ['must have just one of the forms that the schema allows, but fits 2']],
  [{ oneOf: [{ type: 'string' }, { type: 'null' }] }, 1, ['must have one of the forms that the schema allows']],
  [{ $schema: `${DRAFT}4/schema#`, minimum: 1, exclusiveMinimum: true }, 1, ['must be above 1']],
  [{ $schema: `${DRAFT}4/schema#`, maximum: 1, exclusiveMaximum: true }, 1, ['must be below 1']],
  [object({ c: { $dynamicRef: '#n' }, n: { const: 1 } }, { $dynamicAnchor: 'n' }), { c: { n: 2 } }, ['c n must be 1']],
  [
    object({ c: { $recursiveRef: '#' }, n: { const: 1 } }, { $recursiveAnchor: true }),
    { c: { n: 2 } },
    ['c n must be 1'],
  ],
  [LIST_OF_ONES, [2], ['0 must be 1']],
  [{ allOf: [PAIR_OF_KEYS], unevaluatedProperties: false }, { a: 'x', b: 1 }, ['a must be an integer']],
  [{ ...PAIR_OF_KEYS, unevaluatedProperties: false }, { a: 'x', c: 1 }, ['a must be an integer', 'c is not allowed']],
  [{ allOf: [PAIR_OF_KEYS], unevaluatedProperties: false }, { a: 1, c: 1 }, ['c is not allowed']],
  [TAGGED, { t: 'b', y: 'x' }, ['y must be an integer']],
  [TAGGED, { t: 'a' }, ['x is required']],
  [TAGGED, { t: 'c' }, ['t must be one of "a", "b"']],
  [TAGGED, {}, ['t is required']],
  [{ items: TAGGED }, [{ t: 'a', x: 1 }], ['0 x must be a string']],
  [object({ a: false }), { a: 1 }, ['a is not allowed']],
  [false, 1, ['is not allowed']],
])('names just the fault: %j on %j', (schema, value, expected) => {
  expect(faults(schema, value)).toEqual(expected)
})

const PAIR = { items: [{ type: 'string' }], additionalItems: { type: 'null' } }

test.each([
  ['an older tuple', PAIR],
  ['a tuple in two spellings', { prefixItems: PAIR.items, additionalItems: PAIR.additionalItems }],
  ['a draft that the library knows', { $schema: `${DRAFT}7/schema#`, ...PAIR }],
  ['a draft that it does not', { $schema: `${DRAFT}6/schema#`, ...PAIR }],
  ['a part of another draft', { allOf: [{ $schema: `${DRAFT}7/schema#`, ...PAIR }] }],
  ['a pointer into a tuple', { items: [{ type: 'string' }, { not: { $ref: '#/items/0' }, type: 'null' }] }],
])('holds a value to %s', (_, schema) => {
  expect(faults(schema, ['a', null])).toBeUndefined()
  expect(faults(schema, [1, 2])?.toSorted()).toEqual(['0 must be a string', '1 must be null'])
})

test('`$schema` stays where it is data or a name', () => {
  const schema = object({ $schema: { type: 'string' }, input: { default: { $schema: 'kept' } } })
  expect(check(schema, {})).toEqual({ value: { input: { $schema: 'kept' } } })
  expect(faults(schema, { $schema: 1 })).toEqual(['$schema must be a string'])
})

test('partial lets only top-level keys be missing', () => {
  const schema = object(
    { inner: { required: ['b'] } },
    { required: ['a'], anyOf: [{ required: ['x'] }, { required: ['y'] }] },
  )
  expect(check(schema, {}, { partial: true })).toEqual({ value: {} })
  expect(faults(schema, { inner: {} }, { partial: true })).toEqual(['inner b is required'])
})

test.each([{ pattern: '(' }, { $ref: '#/nowhere' }])(
  'a broken schema is an issue, with no address in it: %j',
  (schema) => {
    const { issues } = check(schema, 'text')
    expect(issues).toMatchObject([{ keyword: 'schema', path: [] }])
    expect(issues[0].message).not.toContain('http')
  },
)

test.each([
  object({ type: { $ref: '#' }, required: { const: { type: 'data' } } }, { minLength: undefined }),
  { $defs: { 'a/b %': {}, c: { $anchor: 'c' } }, anyOf: [{ $ref: '#/$defs/a~1b%20%25' }, { $ref: '#c' }] },
  { $id: 'urn:x:a', $defs: { b: false }, $ref: 'urn:x:a#/$defs/b' },
  { dependencies: { a: ['b'], c: {} }, items: [true] },
  LIST_OF_ONES,
])('%j has no fault', (schema) => {
  expect(faultsOf(schema)).toEqual([])
})

test('gives the verdict of the full validator, whichever way it takes', async () => {
  const key = fc.constantFrom('a', 'b', 'constructor')
  const small = fc.integer({ min: 0, max: 3 })
  const scalar = fc.constantFrom(null, true, 0, 1, 2.5, '', 'a', 'ab', '😀', 'abc')
  const { value, schema } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 2 },
      scalar,
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(key, tie('value')),
    ),
    schema: fc.oneof(
      { maxDepth: 3 },
      fc.boolean(),
      fc
        .subarray(Object.keys(keywords(tie)), { maxLength: 3 })
        .chain((names) => fc.record(Object.fromEntries(names.map((name) => [name, keywords(tie)[name]])))),
    ),
  }))
  function keywords(tie) {
    const inner = tie('schema')
    const some = fc.array(inner, { minLength: 1, maxLength: 2 })
    return {
      type: fc.constantFrom('string', 'integer', 'number', 'array', 'object', 'null', 'boolean'),
      const: scalar,
      enum: fc.array(scalar, { minLength: 1, maxLength: 3 }),
      ...Object.fromEntries(['minimum', 'maximum', 'minLength', 'maxLength', 'minItems'].map((name) => [name, small])),
      pattern: fc.constant('^a'),
      required: fc.uniqueArray(key),
      properties: fc.dictionary(key, inner),
      ...Object.fromEntries(
        ['items', 'additionalProperties', 'not', 'contains', 'propertyNames'].map((name) => [name, inner]),
      ),
      ...Object.fromEntries(['anyOf', 'oneOf', 'allOf', 'prefixItems'].map((name) => [name, some])),
    }
  }
  let shortCuts = 0
  const property = fc.property(schema, value, (generated, given) => {
    const [plain, instance] = JSON.parse(JSON.stringify([generated, given]))
    const { valid } = new Validator(structuredClone(plain)).validate(instance)
    if (plain !== true && plainlyValid(plain)(instance)) shortCuts++
    expect(check(plain, instance).issues === undefined).toBe(valid)
  })
  await fc.assert(property, { seed: 1, numRuns: 5000 })
  expect(shortCuts).toBeGreaterThan(250)
})
