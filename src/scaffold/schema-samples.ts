import type { JsonSchema } from '../contract/json-schema.ts'
import type { Json } from '../shared/json.ts'
import { acceptorFor } from '../shared/schema-acceptor.ts'
import { type Branch, branchesOf, itemsOf, propertiesOf } from '../shared/schema-branches.ts'
import { normalFormOf } from '../shared/schema-normal-form.ts'
import { textsMatching } from './pattern.ts'
import { spellingsOf } from './spellings.ts'

const MAX_DEPTH = 8
/** How many different values to offer, where the first may be taken or refused. */
const VARIANTS = 100

export const FORMATS = new Map<string, (count: number) => string>([
  ['uri', (count) => `https://example.com/${count}`],
  ['email', (count) => `name${count}@example.com`],
  ['uuid', (count) => `00000000-0000-4000-8000-${String(count).padStart(12, '0')}`],
  ['date', (count) => `${2000 + count}-01-01`],
  ['date-time', (count) => `${2000 + count}-01-01T00:00:00Z`],
  ['time', (count) => `00:00:00.${count}Z`],
  ['duration', (count) => `P${count}D`],
  ['hostname', (count) => `host${count}.example.com`],
  ['ipv4', (count) => `192.0.2.${count}`],
  ['ipv6', (count) => `2001:db8::${count}`],
  ['json-pointer', (count) => `/${count}`],
])

const counts = (): number[] => Array.from({ length: VARIANTS }, (_, index) => index + 1)

function take<T>(values: Iterable<T>, amount: number): T[] {
  const taken = new Set<T>()
  for (const value of values) if (taken.add(value).size >= amount) break
  return [...taken]
}

function* strings({ format, patterns, minLength = 0, maxLength }: Branch, text: string): Generator<string> {
  if (format) {
    const known = FORMATS.get(format)
    for (const make of known ? [known] : FORMATS.values()) yield* counts().map(make)
  }
  const fit = (each: string) => each.padEnd(minLength, 'x').slice(0, maxLength)
  yield* [text, ...spellingsOf(text)].map(fit)
  const matching = patterns.map((pattern) => [...textsMatching(new RegExp(pattern, 'u'), minLength)])
  yield* matching.flat()
  // One pattern may be for the start, and another for the end.
  if (patterns.length > 1) yield matching.map(([first]) => first).join('')
  yield* counts().map((count) => fit(`${count} ${text}`))
}

function numbers({ multipleOf: step = 1, ...bounds }: Branch): number[] {
  const low = Math.max(bounds.minimum ?? -Infinity, bounds.exclusiveMinimum ?? -Infinity)
  const high = Math.min(bounds.maximum ?? Infinity, bounds.exclusiveMaximum ?? Infinity)
  const start = Math.round(Math.min(Math.max(1, low), high) / step)
  const steps = [0, ...counts(), ...counts().map((count) => -count)]
  // Rounding keeps 3 × 0.1 a multiple of 0.1.
  return [...steps.map((offset) => Number(((start + offset) * step).toPrecision(15))), (low + high) / 2].filter(
    Number.isFinite,
  )
}

/** Values that a JSON Schema accepts, the simplest first. Strings are made from `text` where they can be. */
export function samplesOf(whole: JsonSchema, text: string): Iterable<Json> {
  const root = normalFormOf(whole).schema
  const accepts = acceptorFor(root)

  function* samples(schema: JsonSchema, depth: number): Generator<Json> {
    if (depth > MAX_DEPTH) return
    for (const branch of branchesOf(schema, root)) {
      for (const value of candidates(branch, depth + 1)) if (accepts(schema, value)) yield value
    }
  }

  function* candidates(branch: Branch, depth: number): Generator<Json> {
    if (Array.isArray(branch.examples)) yield* branch.examples
    if (branch.const !== undefined) yield branch.const
    else if (branch.enum) yield* branch.enum
    else if (branch.type === 'string') yield* strings(branch, text)
    else if (branch.type === 'boolean') yield* [false, true]
    else if (branch.type === 'null') yield null
    else if (branch.type === 'array') yield* arrays(branch, depth)
    else if (branch.type === 'object') yield* objects(branch, depth)
    else yield* numbers(branch)
  }

  function* arrays(branch: Branch, depth: number): Generator<Json> {
    const { first, rest } = itemsOf(branch)
    const heads = first.flatMap((schema) => take(samples(schema, depth), 1))
    const missing = Math.max((branch.minItems ?? 0) - heads.length, 0)
    if (missing === 0) yield heads
    const items = take(samples({ allOf: [rest, branch.contains ?? true] }, depth), missing + VARIANTS)
    for (const start of items.keys()) {
      yield [
        ...heads,
        ...Array.from({ length: missing || 1 }, (_, index) => items[(start + index) % items.length] ?? null),
      ]
    }
  }

  function* objects(branch: Branch, depth: number): Generator<Json> {
    const properties = propertiesOf(branch)
    const required = new Set(branch.required)
    const names = samples({ allOf: [{ type: 'string' }, branch.propertyNames ?? true] }, depth)
    const size = Math.max(required.size, branch.minProperties ?? 0)
    const keys = [...new Set([...required, ...properties.keys(), ...take(names, size).map(String)])].slice(0, size)
    const valuesOf = (key: string) => samples(properties.get(key) ?? branch.additionalProperties ?? true, depth)
    const simplest = Object.fromEntries(keys.flatMap((key) => take(valuesOf(key), 1).map((value) => [key, value])))
    yield simplest
    if (Object.keys(simplest).length < size) return
    for (const key of keys) for (const value of take(valuesOf(key), VARIANTS)) yield { ...simplest, [key]: value }
  }

  return samples(root, 0)
}
