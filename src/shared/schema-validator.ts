import { type Schema, type SchemaDraft, Validator } from '@cfworker/json-schema'
import type { JsonSchema } from '../contract/json-schema.ts'
import { isRecord } from './json.ts'

const KNOWN_DRAFT = /^https?:\/\/json-schema\.org\/draft(?:-0([47])|\/(2019-09|2020-12))\/schema#?$/
const HOLDS_DATA = /^(?:const|enum|default|examples)$/
const HOLDS_NAMES = /^(?:\$defs|definitions|properties|patternProperties|dependencies|dependentSchemas)$/

const mapValues = (record: object, change: (value: any, key: string) => unknown): Record<string, any> =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]))

/** A copy, with `change` applied to the schema and to each one inside it. */
function mapSchemas(schema: unknown, change: (schema: Record<string, any>) => object): any {
  const inner = (value: unknown): unknown => mapSchemas(value, change)
  if (Array.isArray(schema)) return schema.map(inner)
  if (!isRecord(schema)) return schema
  return change(
    mapValues(schema, (value, key) =>
      HOLDS_DATA.test(key) ? value : HOLDS_NAMES.test(key) ? mapValues(value, inner) : inner(value),
    ),
  )
}

const withoutDraft = (schema: object): object => ({ ...schema, $schema: undefined })

/** Draft 2020-12 would pass over `additionalItems`, and so accept what the author meant to refuse. */
function inNewestDraft(schema: Record<string, any>): object {
  const { items, prefixItems, additionalItems, allOf = [] } = schema
  const tuple = items ?? prefixItems
  if (!Array.isArray(tuple) || additionalItems === undefined) return withoutDraft(schema)
  return { ...withoutDraft(schema), allOf: [...allOf, { prefixItems: tuple.map(() => true), items: additionalItems }] }
}

/**
 * The library holds a whole schema to one draft, and refuses any that it doesn't know. People paste schemas together and
 * seldom name a draft, so only a known one at the top counts. `root` is the copy that the validator has indexed.
 */
export function validatorFor(schema: JsonSchema): { readonly root: Schema; readonly validator: Validator } {
  const text = JSON.stringify(schema)
  const named = KNOWN_DRAFT.exec(Object(schema).$schema)?.slice(1).find(Boolean) as SchemaDraft | undefined
  const defaultDraft = named ?? (text.includes('"$recursiveRef":') ? '2019-09' : '2020-12')
  const root: Schema = mapSchemas(JSON.parse(text), defaultDraft === '2020-12' ? inNewestDraft : withoutDraft)
  return { root, validator: new Validator(root, { defaultDraft, shortCircuit: false }) }
}
