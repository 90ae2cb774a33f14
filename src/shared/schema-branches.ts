import type { JsonSchema } from '../contract/json-schema.ts'
import type { Json } from './json.ts'
import { targetOf } from './schema-parts.ts'

type Bound = `${'min' | 'max'}${'imum' | 'Length' | 'Items' | 'Properties'}` | `exclusive${'Min' | 'Max'}imum`

export interface Keywords extends Readonly<Partial<Record<Bound | 'multipleOf', number>>> {
  readonly [keyword: string]: unknown
  readonly $ref?: string
  readonly allOf?: readonly JsonSchema[]
  readonly anyOf?: readonly JsonSchema[]
  readonly oneOf?: readonly JsonSchema[]
  readonly type?: string | readonly string[]
  readonly const?: Json
  readonly enum?: readonly Json[]
  readonly pattern?: string
  readonly format?: string
  readonly prefixItems?: readonly JsonSchema[]
  readonly items?: JsonSchema
  readonly required?: readonly string[]
  readonly properties?: Readonly<Record<string, JsonSchema>>
  readonly additionalProperties?: JsonSchema
  readonly propertyNames?: JsonSchema
}

/** A schema with one type, and no `$ref`, `allOf`, `anyOf` or `oneOf` of its own. A string must match all `patterns`. */
export type Branch = Keywords & { readonly type: string; readonly patterns: readonly string[] }

const TYPES = ['string', 'number', 'boolean', 'object', 'array', 'null']

export const typesOf = ({ type = TYPES }: Keywords): readonly string[] => [type].flat()

export const propertiesOf = ({ properties = {} }: Keywords): Map<string, JsonSchema> =>
  new Map(Object.entries(properties))

/** The schemas of an array's first items, and of the rest. */
export const itemsOf = ({ prefixItems = [], items = true }: Keywords) => ({ first: prefixItems, rest: items })

/**
 * Branches that between them accept all that the schema does. Where two keywords can't be merged, they accept more.
 * `root` must be in normal form.
 */
export function branchesOf(schema: JsonSchema, root: JsonSchema, followed: readonly string[] = []): Branch[] {
  if (schema === false) return []
  const { $ref, allOf = [], anyOf, oneOf, ...own }: Keywords = schema === true ? {} : schema
  const choices = [anyOf, oneOf, ...allOf.map((part) => [part])].filter((choice) => choice !== undefined)
  const factors = choices.map((choice) => choice.flatMap((each) => branchesOf(each, root, followed)))
  if ($ref !== undefined && !followed.includes($ref)) {
    factors.push(branchesOf(targetOf($ref, root) ?? true, root, [...followed, $ref]))
  }
  return factors.reduce(
    (branches, factor) => branches.flatMap((a) => factor.flatMap((b) => merge(a, b))),
    typesOf(own).map((type): Branch => ({ ...own, type, patterns: own.pattern === undefined ? [] : [own.pattern] })),
  )
}

/** Keywords that take their meaning from one another, so that a branch must have them all from one schema. */
const GROUPS = [
  ['prefixItems', 'items'],
  ['if', 'then', 'else'],
  ['contains', 'minContains', 'maxContains'],
  ['patternProperties', 'additionalProperties'],
]

function merge(a: Branch, b: Branch): Branch[] {
  const bothNumeric = [a, b].every(({ type }) => type === 'integer' || type === 'number')
  if (a.type !== b.type && !bothNumeric) return []
  const properties = propertiesOf(a)
  for (const [key, schema] of propertiesOf(b)) {
    properties.set(key, properties.has(key) ? { allOf: [properties.get(key), schema] } : schema)
  }
  const required = [...new Set([...(a.required ?? []), ...(b.required ?? [])])]
  const type = a.type === b.type ? a.type : 'integer'
  const replaced = GROUPS.filter((group) => group.some((keyword) => keyword in b)).flat()
  return [
    {
      ...Object.fromEntries(Object.entries(a).filter(([keyword]) => !replaced.includes(keyword))),
      ...b,
      type,
      required,
      patterns: [...a.patterns, ...b.patterns],
      properties: Object.fromEntries(properties),
    },
  ]
}
