import { expect, test } from 'vitest'
import { z } from 'zod'
import { textsMatching } from '../../src/scaffold/pattern.ts'
import { sampleValue } from '../../src/scaffold/values.ts'
import { compileJsonSchema } from '../../src/shared/json-schema.ts'

const sample = (field, taken = []) => sampleValue({ role: 'data', ...field }, { text: 'Some text', taken })

test.each([
  /^[A-Z]{2,4}-\d{3}$/,
  /^(?:get|list)_[a-z]+$/,
  /^#[0-9a-f]{6}$/i,
  /^(?<major>0|[1-9]\d*)\.(0|[1-9]\d*)$/,
  /^(?!a)\p{Ll}+\.\u0041$/u,
  /^(Ctrl|Alt)(\+[A-Z])+?$/,
  /^\/[^\s/]+\/[é-ü]$/,
])('a text is found for %s', (pattern) => {
  const [first] = textsMatching(pattern)
  expect(first).toMatch(pattern)
})

const Category = z.object({
  name: z.string(),
  get children() {
    return z.array(Category)
  },
})

test.each([
  ['a length', z.string().min(40).max(41)],
  [
    'a pattern and a length',
    z
      .string()
      .regex(/^x\d+$/)
      .min(12),
  ],
  ['formats', z.object({ a: z.email(), b: z.url(), c: z.uuid(), d: z.iso.datetime(), e: z.ipv4(), f: z.iso.date() })],
  ['affixes', z.string().startsWith('on:').endsWith('!')],
  ['a narrow range', z.number().gt(0).lt(1)],
  ['a step', z.number().min(0.25).multipleOf(0.1)],
  ['a negative integer', z.int().max(-7)],
  ['a refinement', z.int().refine((value) => value % 7 === 0)],
  ['a slow refinement', z.string().refine(async (text) => !text.includes(' '))],
  ['a list', z.array(z.enum(['a', 'b'])).min(2)],
  ['a tuple', z.tuple([z.boolean(), z.null()])],
  ['a tagged union', z.discriminatedUnion('is', [z.object({ is: z.literal('a'), size: z.int().min(5) })])],
  ['a record', z.record(z.enum(['a', 'b']), z.number())],
  ['an intersection', z.object({ a: z.string() }).and(z.object({ b: z.number() }))],
  ['recursion', Category],
  ['a transform', z.string().transform((text) => text.length)],
])('a value is found for %s', async (_, standardSchema) => {
  const value = await sample({ standardSchema })
  expect((await standardSchema.safeParseAsync(value)).error).toBeUndefined()
})

test.each([
  { type: 'array', minItems: 3, uniqueItems: true, items: { type: 'integer' } },
  { type: 'array', contains: { const: 'x' } },
  { type: 'object', minProperties: 2, propertyNames: { pattern: '^k\\d$' } },
  { oneOf: [{ type: 'integer' }, { type: 'number', maximum: 5 }] },
  { not: { type: 'string' } },
  { $ref: '#/definitions/a', definitions: { a: { type: 'array', items: [{ const: 1 }], minItems: 1 } } },
])('a value is found for %j', async (jsonSchema) => {
  const value = await sample({ jsonSchema })
  expect(value).toBeDefined()
  expect(compileJsonSchema(jsonSchema)(value).issues).toBeUndefined()
})

test('a schema with no JSON Schema is filled in from its complaints', async () => {
  const hidden = z.object({
    level: z.enum(['low', 'high']),
    limits: z.object({ retries: z.int().min(2) }),
    tags: z.array(z.string()),
  })
  const standardSchema = { '~standard': { version: 1, vendor: 'own', validate: hidden['~standard'].validate } }
  expect(await sample({ standardSchema })).toEqual({ level: 'low', limits: { retries: 100 }, tags: [] })
})

test('a value that is taken is passed over, and there may be none left', async () => {
  const jsonSchema = { enum: ['a', 'b'] }
  expect(await sample({ jsonSchema }, ['a'])).toBe('b')
  expect(await sample({ jsonSchema }, ['a', 'b'])).toBeUndefined()
})
