import { type Schema, type SchemaDraft, Validator } from '@cfworker/json-schema'
import type { JsonSchema } from '../contract/json-schema.ts'
import { isRecord } from './json.ts'
import { HOLDS_NAMES, mapValues } from './schema-parts.ts'

const KNOWN_DRAFT = /^https?:\/\/json-schema\.org\/draft(?:-0([47])|\/(2019-09|2020-12))\/schema#?$/
const HOLDS_DATA = /^(?:const|enum|default|examples)$/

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
 * seldom name a draft, so only a known one at the top counts.
 */
export function draftOf(schema: JsonSchema): SchemaDraft {
  const named = KNOWN_DRAFT.exec(Object(schema).$schema)?.slice(1).find(Boolean) as SchemaDraft | undefined
  return named ?? (JSON.stringify(schema).includes('"$recursiveRef":') ? '2019-09' : '2020-12')
}

export interface Indexed {
  /** The copy that the validator has indexed. */
  readonly root: Schema
  readonly validator: Validator
}

export function indexed(schema: JsonSchema, change = withoutDraft): Indexed {
  const root: Schema = mapSchemas(JSON.parse(JSON.stringify(schema)), change)
  return { root, validator: new Validator(root, { defaultDraft: draftOf(schema), shortCircuit: false }) }
}

export const validatorFor = (schema: JsonSchema): Indexed =>
  indexed(schema, draftOf(schema) === '2020-12' ? inNewestDraft : withoutDraft)

/** Of an error that the library threw. The address that it makes up for a schema would only confuse. */
export const reasonOf = (error: unknown): string =>
  (error as Error).message.split('\n')[0]!.replace(/\.?( +Absolute URI.*)?$/, '')
