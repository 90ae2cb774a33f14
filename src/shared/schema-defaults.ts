import type { Schema, SchemaObject, Validator } from '@cfworker/json-schema'
import { isRecord } from './json.ts'

export type Node = Schema | undefined

const referredBy = (schema: SchemaObject, validator: Validator): Node =>
  schema.$ref === undefined ? undefined : validator.resolve(schema.$ref, schema)

/** The schemas that give defaults to the value that this one is for. The first to give one wins. */
export const sourcesOf = (schema: Node, validator: Validator): SchemaObject[] =>
  isRecord(schema)
    ? [
        ...[referredBy(schema, validator), ...(schema.allOf ?? [])].flatMap((part) => sourcesOf(part, validator)),
        schema,
      ]
    : []

export const itemSchemaOf = ({ items, prefixItems, additionalItems }: SchemaObject, index: number): Node =>
  Array.isArray(items) ? (items[index] ?? additionalItems) : (prefixItems?.[index] ?? (items as Node))

export const memberSchemaOf = (
  { properties = {}, patternProperties = {}, additionalProperties }: SchemaObject,
  key: string,
): Node =>
  Object.hasOwn(properties, key)
    ? properties[key]
    : (Object.entries(patternProperties).find(([pattern]) => new RegExp(pattern, 'u').test(key))?.[1] ??
      additionalProperties)

export const defaultOf = (schema: Node, validator: Validator): unknown =>
  isRecord(schema)
    ? structuredClone('default' in schema ? schema.default : defaultOf(referredBy(schema, validator), validator))
    : undefined

/** Copies what it changes. `inside` holds the defaults that it is within, as a schema may refer to itself. */
export function withDefaults(
  value: unknown,
  schema: Node,
  validator: Validator,
  inside: readonly Node[] = [],
): unknown {
  if (typeof value !== 'object' || value === null) return value
  let filled: any = value
  for (const source of sourcesOf(schema, validator)) {
    if (Array.isArray(filled)) {
      filled = filled.map((item, index) => withDefaults(item, itemSchemaOf(source, index), validator, inside))
      continue
    }
    for (const key of new Set([...Object.keys(filled), ...Object.keys(source.properties ?? {})])) {
      const node = memberSchemaOf(source, key)
      const given = Object.hasOwn(filled, key) ? filled[key] : undefined
      const member =
        given === undefined
          ? inside.includes(node)
            ? undefined
            : withDefaults(defaultOf(node, validator), node, validator, [...inside, node])
          : withDefaults(given, node, validator, inside)
      if (member !== given) filled = { ...filled, [key]: member }
    }
  }
  return filled
}
