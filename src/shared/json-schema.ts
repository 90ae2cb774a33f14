import type { OutputUnit, SchemaObject, Validator } from '@cfworker/json-schema'
import type { JsonSchema } from '../contract/json-schema.ts'
import { plainlyValid } from './plainly-valid.ts'
import { type Node, withDefaults } from './schema-defaults.ts'
import { keysOf } from './schema-parts.ts'
import { validatorFor } from './schema-validator.ts'

export interface SchemaIssue {
  /** Where the value at fault is. For a missing or an unknown key, that key is last. */
  readonly path: readonly (string | number)[]
  /** What follows the value's name in a sentence, such as `must be an integer`. It never shows the value. */
  readonly message: string
  /** The keyword that failed. It is `false` for a key that isn't allowed, and `schema` if the schema is at fault. */
  readonly keyword: string
}

export type SchemaResult<T> =
  | { readonly value: T; readonly issues?: undefined }
  | { readonly issues: readonly SchemaIssue[] }

/** With `partial`, required keys may be missing from the top level. The value that is passed in is never changed. */
export type SchemaCheck = <T>(value: T, options?: { readonly partial?: boolean }) => SchemaResult<T>

/** Keywords that only say that something inside them failed. */
const WRAPPER =
  /^(\$\w*[rR]ef|allOf|if|dependentSchemas|items|properties|(prefix|pattern|additional|unevaluated)[A-Z]\w+)$/
const NEEDS_KEYS = /^(required|dependentRequired|minProperties)$/

const targetOf = (schema: SchemaObject, validator: Validator): Node =>
  schema.$ref === undefined ? undefined : validator.resolve(schema.$ref, schema)

const typeName = (type: string): string => (type === 'null' ? type : `${/^[aeiou]/.test(type) ? 'an' : 'a'} ${type}`)

function messageFor(keyword: string, limit: any, fallback: string): string {
  const bound = keyword.startsWith('min') ? 'at least' : 'at most'
  const amount = (one: string, many = `${one}s`): string => `must have ${bound} ${limit} ${limit === 1 ? one : many}`
  switch (keyword) {
    case 'type':
      return `must be ${[limit].flat().map(typeName).join(' or ')}`
    case 'const':
      return `must be ${JSON.stringify(limit)}`
    case 'enum':
      return `must be one of ${limit.map((each: unknown) => JSON.stringify(each)).join(', ')}`
    case 'minimum':
    case 'maximum':
      return `must be ${bound} ${limit}`
    case 'exclusiveMinimum':
      return `must be above ${limit}`
    case 'exclusiveMaximum':
      return `must be below ${limit}`
    case 'multipleOf':
      return `must be a multiple of ${limit}`
    case 'minLength':
    case 'maxLength':
      return amount('character')
    case 'minItems':
    case 'maxItems':
      return amount('item')
    case 'minProperties':
    case 'maxProperties':
      return amount('key')
    case 'uniqueItems':
      return 'must not hold an item twice'
    case 'pattern':
      return `must match /${limit}/`
    case 'format':
      return `must have the format ${JSON.stringify(limit)}`
    case 'required':
      return 'is required'
    case 'false':
    case 'not':
      return 'is not allowed'
    case 'anyOf':
      return 'must have one of the forms that the schema allows'
    case 'oneOf':
      return 'must have exactly one of the forms that the schema allows'
    default:
      return `doesn't fit the schema (${fallback.replace(/\.$/, '').replace(/^Instance/, 'it')})`
  }
}

/** The library reports each schema on the way down, and every branch of a choice. This keeps what a person can act on. */
function mostSpecific(errors: readonly OutputUnit[], partial = false): OutputUnit[] {
  const kept: OutputUnit[] = []
  for (let index = 0; index < errors.length;) {
    const error = errors[index++]!
    const { keyword, keywordLocation, instanceLocation } = error
    if (WRAPPER.test(keyword) || (partial && NEEDS_KEYS.test(keyword) && instanceLocation === '#')) continue

    const branches = new Map<string, OutputUnit[]>()
    for (let inner; (inner = errors[index])?.keywordLocation.startsWith(`${keywordLocation}/`); index++) {
      const name = inner.keywordLocation.slice(keywordLocation.length).split('/')[1]!
      if (!branches.has(name)) branches.set(name, [])
      branches.get(name)!.push(inner)
    }
    const isChoice = keyword === 'anyOf' || (keyword === 'oneOf' && error.params?.matches === 0)
    const likely = (isChoice ? [...branches.values()] : [])
      .map((each) => mostSpecific(each, partial))
      .filter((each) => !each.some((inner) => inner.keyword === 'type' && inner.instanceLocation === instanceLocation))
    if (likely.every((each) => each.length > 0)) kept.push(...(likely.length === 1 ? likely[0]! : [error]))
  }
  return kept
}

function issueOf(error: OutputUnit, value: any, root: Node, validator: Validator): SchemaIssue {
  const { keyword } = error
  const path = keysOf(error.instanceLocation).map((key) => {
    const step = Array.isArray(value) ? Number(key) : key
    value = value[key]
    return step
  })
  if (keyword === 'required') path.push(error.params!.missingProperty as string)
  let limit: any = root
  for (const key of keysOf(error.keywordLocation))
    limit = key === '$ref' && typeof limit?.$ref === 'string' ? targetOf(limit, validator) : limit?.[key]
  const isKnown = limit !== undefined || keyword === 'false'
  return { path, keyword, message: messageFor(isKnown ? keyword : '', limit, error.error) }
}

/** Gives a function that applies the schema's defaults to a value, then validates it. Keep it for the next value. */
export function compileJsonSchema(schema: JsonSchema): SchemaCheck {
  const hasDefaults = JSON.stringify(schema).includes('"default":')
  let indexed: ReturnType<typeof validatorFor> | undefined
  let isPlainlyValid: ((value: unknown) => boolean) | undefined

  return <T>(given: T, options?: { readonly partial?: boolean }): SchemaResult<T> => {
    try {
      if (hasDefaults) indexed ??= validatorFor(schema)
      const value = (indexed && hasDefaults ? withDefaults(given, indexed.root, indexed.validator) : given) as T
      if ((isPlainlyValid ??= plainlyValid(schema))(value)) return { value }
      const { root, validator } = (indexed ??= validatorFor(schema))
      const faults = mostSpecific(validator.validate(value).errors, options?.partial)
      return faults.length > 0 ? { issues: faults.map((error) => issueOf(error, value, root, validator)) } : { value }
    } catch (error) {
      const reason = (error as Error).message.split('\n')[0]!.replace(/\.?( Absolute URI.*)?$/, '')
      return { issues: [{ path: [], keyword: 'schema', message: `can't be checked against the schema (${reason})` }] }
    }
  }
}
