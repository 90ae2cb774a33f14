import { isDeepStrictEqual } from 'node:util'
import type { Branch, Keywords } from '../shared/schema-branches.ts'
import { quote } from '../shared/text.ts'

/** A way in which a schema accepts less than it did. */
export interface Narrowing {
  /** Inside the value. */
  readonly path: readonly (string | number)[]
  /** Goes on from the value's name: `no longer accepts null`. */
  readonly what: string
  /** Otherwise it changed in a way that can't be decided, as from one pattern to another. */
  readonly isCertain: boolean
}

export const narrowed = (what: string, isCertain = true): Narrowing[] => [{ path: [], what, isCertain }]

export const under = (key: string | number, found: readonly Narrowing[]): Narrowing[] =>
  found.map((each) => ({ ...each, path: [key, ...each.path] }))

const SIZED = new Map([
  ['string', 'Length'],
  ['array', 'Items'],
  ['object', 'Properties'],
])

/** Keywords that can only be told apart as the same or not, by the type that they apply to. */
const OPAQUE = new Map([
  ['string', ['pattern', 'format']],
  ['array', ['contains', 'minContains', 'maxContains', 'unevaluatedItems']],
  ['object', ['patternProperties', 'dependencies', 'dependentRequired', 'dependentSchemas', 'unevaluatedProperties']],
])
const OPAQUE_FOR_ALL = ['not', 'if', 'then', 'else']

/** Compares the keywords that hold no schema to descend into. `isSame` knows whether references still lead alike. */
export function compareKeywords(old: Branch, next: Keywords, isSame: (a: unknown, b: unknown) => boolean): Narrowing[] {
  const isNumeric = old.type === 'number' || old.type === 'integer'
  const opaque = [...(OPAQUE.get(old.type) ?? []), ...OPAQUE_FOR_ALL].flatMap((keyword) => {
    if (next[keyword] === undefined || isSame(old[keyword], next[keyword])) return []
    if (keyword === 'pattern' && old.patterns.includes(String(next.pattern))) return []
    return old[keyword] === undefined ? narrowed(`has a new ${keyword}`) : narrowed(`has another ${keyword}`, false)
  })
  // What these two refuse depends on every keyword beside them.
  const leansOnOthers = next[old.type === 'array' ? 'unevaluatedItems' : 'unevaluatedProperties'] !== undefined
  return [
    ...(isNumeric ? compareNumbers(old, next) : compareSizes(old, next)),
    ...opaque,
    ...(leansOnOthers && opaque.length === 0 && !isDeepStrictEqual({ ...old, patterns: [] }, { ...next, patterns: [] })
      ? narrowed('changed beside a keyword for what is unevaluated', false)
      : []),
    ...(old.type === 'array' && old.minContains === 0 && next.contains !== undefined && next.minContains === undefined
      ? narrowed('no longer has a minContains of 0')
      : []),
    ...(old.type === 'array' && next.uniqueItems && !old.uniqueItems ? narrowed('must now have unique items') : []),
  ]
}

function compareSizes(old: Branch, next: Keywords): Narrowing[] {
  const unit = SIZED.get(old.type)
  if (!unit) return []
  const tighter = (keyword: string, sign: 1 | -1, otherwise: number) =>
    sign * Number(next[keyword] ?? otherwise) > sign * Number(old[keyword] ?? otherwise)
      ? narrowed(`now has a ${keyword} of ${quote(next[keyword])}`)
      : []
  return [...tighter(`min${unit}`, 1, 0), ...tighter(`max${unit}`, -1, Infinity)]
}

const ENDS = [
  { inclusive: 'minimum', exclusive: 'exclusiveMinimum', sign: 1 },
  { inclusive: 'maximum', exclusive: 'exclusiveMaximum', sign: -1 },
] as const

function compareNumbers(old: Branch, next: Keywords): Narrowing[] {
  const found = ENDS.flatMap(({ inclusive, exclusive, sign }) => {
    // With the sign, an upper bound is a lower one.
    const boundOf = (schema: Keywords, keyword: string) => sign * Number(schema[keyword] ?? sign * -Infinity)
    let [from, above] = [boundOf(old, inclusive), boundOf(old, exclusive)]
    if (old.type === 'integer') [from, above] = [Math.max(Math.ceil(from), Math.floor(above) + 1), -Infinity]
    const holds = {
      [inclusive]: Math.max(from, above) >= boundOf(next, inclusive),
      [exclusive]: from > boundOf(next, exclusive) || above >= boundOf(next, exclusive),
    }
    return [inclusive, exclusive].flatMap((keyword) =>
      holds[keyword]
        ? []
        : narrowed(`now has ${keyword === inclusive ? 'a' : 'an'} ${keyword} of ${quote(next[keyword])}`),
    )
  })
  const step = old.multipleOf ?? (old.type === 'integer' ? 1 : NaN)
  const keepsStep = next.multipleOf === undefined || Number.isInteger(step / next.multipleOf)
  return keepsStep ? found : [...found, ...narrowed(`must now be a multiple of ${next.multipleOf}`)]
}
