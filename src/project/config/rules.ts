import { isRecord, notJsonAt } from '../../shared/json.ts'
import { suggest } from '../../shared/suggest.ts'
import { quote, quoteAll } from '../../shared/text.ts'

type Path = readonly (string | number)[]

/** Something wrong with the config. `complaint` goes on from the key's name: `must be a string`. */
export interface Fault {
  readonly path: Path
  readonly complaint: string
  readonly hint?: string
}

export type Rule = (value: unknown, path: Path) => Fault[]

function shown(value: unknown): string {
  if (typeof value === 'function') return 'a function'
  if (typeof value === 'object' && value !== null) return Array.isArray(value) ? 'a list' : 'an object'
  return typeof value === 'string' ? quote(value) : String(value)
}

export const mustBe = (expected: string, value: unknown, path: Path): Fault[] => [
  { path, complaint: `must be ${expected}, but is ${shown(value)}` },
]

export const when =
  (expected: string, test: (value: unknown) => boolean): Rule =>
  (value, path) =>
    test(value) ? [] : mustBe(expected, value, path)

export const text = when('a string that is not empty', (value) => typeof value === 'string' && value !== '')

export const flag = when('true or false', (value) => typeof value === 'boolean')

export const oneOf = (...choices: readonly unknown[]): Rule =>
  when(`one of ${quoteAll(choices)}`, (value) => choices.includes(value))

export const listOf =
  (item: Rule): Rule =>
  (value, path) =>
    Array.isArray(value)
      ? Array.from(value).flatMap((each, index) => item(each, [...path, index]))
      : mustBe('a list', value, path)

/** `refuseKey` gives a complaint about a key that can't be used. */
export const mapOf =
  (item: Rule, refuseKey?: (key: string) => string | undefined): Rule =>
  (value, path) => {
    if (!isRecord(value)) return mustBe('an object', value, path)
    return Object.entries(value).flatMap(([key, each]) => {
      const complaint = refuseKey?.(key)
      return complaint
        ? [{ path: [...path, key], complaint, hint: 'Choose another name.' }]
        : item(each, [...path, key])
    })
  }

export function objectOf(keys: Readonly<Record<string, Rule>>, required: readonly string[] = []): Rule {
  const rules = new Map(Object.entries(keys))
  function unknownKey(key: string, path: Path): Fault {
    const nearest = suggest(key, rules.keys())
    const known = [...rules.keys()].filter((name) => name !== 'role').join(', ')
    const hint = nearest ? `Did you mean ${quote(nearest)}?` : `Remove it. The keys here are: ${known}.`
    return { path: [...path, key], complaint: 'is not a known key', hint }
  }
  return (value, path) => {
    if (!isRecord(value)) return mustBe('an object', value, path)
    const missing = required.filter((key) => value[key] === undefined)
    return [
      ...missing.map((key) => ({ path: [...path, key], complaint: 'is missing', hint: `Add ${quote(key)}.` })),
      ...Object.entries(value).flatMap(([key, each]) => {
        const rule = rules.get(key)
        return !rule ? [unknownKey(key, path)] : each === undefined ? [] : rule(each, [...path, key])
      }),
    ]
  }
}

/** A string stands for the object's main key. */
export const textOr =
  (object: Rule): Rule =>
  (value, path) =>
    isRecord(value) ? object(value, path) : text(value, path)

export const json: Rule = (value, path) => {
  const inside = notJsonAt(value)
  const hint = 'Use strings, finite numbers, booleans, null, lists and plain objects.'
  return inside ? [{ path: [...path, ...inside], complaint: 'is not JSON', hint }] : []
}
