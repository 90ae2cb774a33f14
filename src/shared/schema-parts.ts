import type { JsonSchema } from '../contract/json-schema.ts'
import { isRecord } from './json.ts'

export type Keys = readonly (string | number)[]

const HOLDS_SCHEMAS =
  /^(?:not|if|then|else|items|prefixItems|contains|propertyNames|(?:all|any|one)Of|(?:additional|unevaluated)(?:Items|Properties))$/
export const HOLDS_NAMES = /^(?:\$defs|definitions|properties|patternProperties|dependencies|dependentSchemas)$/

export const isSchema = (value: unknown): value is JsonSchema => isRecord(value) || typeof value === 'boolean'

export const mapValues = (record: object, change: (value: any, key: string) => unknown): Record<string, any> =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]))

/** A copy, with `change` applied to what stands in each place for a schema directly inside it. */
export function mapParts(schema: object, change: (part: any, keys: Keys) => unknown): Record<string, any> {
  return mapValues(schema, (value, keyword) => {
    if (HOLDS_NAMES.test(keyword) && isRecord(value)) {
      const listsKeys = (part: unknown) => keyword === 'dependencies' && Array.isArray(part)
      return mapValues(value, (part, name) => (listsKeys(part) ? part : change(part, [keyword, name])))
    }
    if (!HOLDS_SCHEMAS.test(keyword)) return value
    return Array.isArray(value) ? value.map((part, index) => change(part, [keyword, index])) : change(value, [keyword])
  })
}

/** A `%` that starts no escape stands for itself. */
const ESCAPES = /%[0-7][\da-f]|%[c-f][\da-f](?:%[89ab][\da-f])+/gi

export const keysOf = (pointer: string): string[] =>
  pointer
    .split('/')
    .slice(1)
    .map((key) => key.replace(ESCAPES, decodeURIComponent).replaceAll('~1', '/').replaceAll('~0', '~'))

/** Nothing unless the reference is a pointer into `root`. */
export function targetOf(reference: string, root: JsonSchema): JsonSchema | undefined {
  let target: unknown = /^#(?:\/|$)/.test(reference) ? root : undefined
  for (const key of keysOf(reference)) target = Object.hasOwn(Object(target), key) ? Object(target)[key] : undefined
  return isSchema(target) ? target : undefined
}
