import type { JsonSchema } from '../contract/json-schema.ts'
import { isRecord } from './json.ts'
import { isSchema, type Keys, mapParts, targetOf } from './schema-parts.ts'

/** A mistake in a schema itself. `complaint` goes on from the name of what is at `path`. */
export interface SchemaFault {
  readonly path: Keys
  readonly complaint: string
}

const TYPES = ['string', 'number', 'integer', 'boolean', 'object', 'array', 'null']

const isText = (value: unknown): boolean => typeof value === 'string'
const isNames = (value: unknown): boolean => Array.isArray(value) && value.every(isText)

/** Keywords, what they must be, and a test of that. */
const FORMS: readonly [RegExp, string, (value: any) => boolean][] = [
  [/^type$/, `one of ${TYPES.join(', ')}`, (value) => [value].flat().every((type) => TYPES.includes(type))],
  [/^required$/, 'a list of property names', isNames],
  [/^(?:enum|prefixItems|(?:all|any|one)Of)$/, 'a list', Array.isArray],
  [/^(?:pattern|\$ref|\$dynamicRef)$/, 'a string', isText],
  [/^(?:(?:min|max)(?:imum|Length|Items|Properties|Contains)|multipleOf)$/, 'a number', Number.isFinite],
  [/^(?:properties|patternProperties|dependencies|dependentSchemas)$/, 'an object', isRecord],
  [/^dependentRequired$/, 'an object of lists', (value) => isRecord(value) && Object.values(value).every(isNames)],
]

function patternComplaint(pattern: string): string | undefined {
  try {
    RegExp(pattern, 'u')
    return undefined
  } catch (error) {
    return `is not a regular expression under the u flag (${(error as Error).message.split(': ').at(-1)})`
  }
}

function loopsBack(holder: object, target: JsonSchema, root: JsonSchema): boolean {
  const onSameValue = new Set<any>([target])
  for (const { $ref, not, if: condition, allOf, anyOf, oneOf } of onSameValue) {
    const parts = [isText($ref) && targetOf($ref, root), not, condition, allOf, anyOf, oneOf].flat()
    for (const part of parts.filter(isRecord)) onSameValue.add(part)
  }
  return onSameValue.has(holder)
}

/** It leaves alone the references that depend on an `$id`, since only the validator knows where those lead. */
function referenceCheckFor(root: JsonSchema): (reference: string, holder: object) => string | undefined {
  const { $id, id } = Object(root)
  const text = JSON.stringify(root)
  const addresses = text.match(/"\$?id":"[^#]/g)?.length ?? 0
  const hasInnerAddress = addresses > (/^[^#]/.test($id ?? id ?? '') ? 1 : 0)
  return (reference, holder) => {
    const isLocal = reference.startsWith('#')
    if (isLocal ? hasInnerAddress : addresses > 0 || reference === '') return undefined
    const target = targetOf(reference, root)
    if (target !== undefined) return loopsBack(holder, target, root) ? 'leads back to itself without end' : undefined
    const anchors = [`Anchor":"${reference.slice(1)}"`, `"$anchor":"${reference.slice(1)}"`, `id":"${reference}"`]
    return isLocal && anchors.some((anchor) => text.includes(anchor)) ? undefined : 'leads to nothing in the schema'
  }
}

/** What keeps a schema from being used. It needs no validator, so it is cheap enough for every load of a config. */
export function faultsOf(root: JsonSchema): SchemaFault[] {
  const faults: SchemaFault[] = []
  let checkReference: ReturnType<typeof referenceCheckFor> | undefined
  const isDraft4 = /\/draft-04\//.test(Object(root).$schema)

  function complaintAbout(keyword: string, value: any, holder: Record<string, any>): string | undefined {
    const form = FORMS.find(([keywords, , test]) => keywords.test(keyword) && !test(value))
    if (form) return `must be ${form[1]}, but is ${JSON.stringify(value)}`
    if (/^exclusiveM(?:in|ax)imum$/.test(keyword) && !isDraft4 && !Number.isFinite(value))
      return 'must be a number, unless $schema names draft 4'
    if (keyword === 'pattern') return patternComplaint(value)
    if (keyword !== '$ref' && keyword !== '$dynamicRef') return undefined
    return (checkReference ??= referenceCheckFor(root))(value, holder)
  }

  function visit(schema: unknown, path: Keys): void {
    const add = (keys: Keys, complaint?: string) => complaint && faults.push({ path: [...path, ...keys], complaint })
    if (schema !== undefined && !isSchema(schema)) add([], `must be a schema, but is ${JSON.stringify(schema)}`)
    if (!isRecord(schema)) return
    for (const [keyword, value] of Object.entries(schema))
      if (value !== undefined) add([keyword], complaintAbout(keyword, value, schema))
    for (const pattern of Object.keys(schema.patternProperties ?? {}))
      add(['patternProperties', pattern], patternComplaint(pattern))
    mapParts(schema, (part, keys) => visit(part, [...path, ...keys]))
  }

  visit(root, [])
  return faults
}
