import type { OutputUnit } from '@cfworker/json-schema'
import { messageFor } from './schema-messages.ts'
import { keysOf } from './schema-parts.ts'
import type { Indexed } from './schema-validator.ts'

export interface SchemaIssue {
  /** Where the value at fault is. For a missing or an unknown key, that key is last. */
  readonly path: readonly (string | number)[]
  /** What follows the value's name in a sentence, such as `must be an integer`. It never shows the value. */
  readonly message: string
  /** The keyword that failed. It is `false` for a key that isn't allowed, and `schema` if the schema is at fault. */
  readonly keyword: string
}

/** An error of the library's, with what the schema has for its keyword. */
type Failure = OutputUnit & { readonly limit: any }

/** Keywords that only say that something inside them failed. */
const WRAPPER =
  /^(\$\w*[rR]ef|allOf|if|dependentSchemas|items|properties|(prefix|pattern|additional|unevaluated)[A-Z]\w+)$/
const NEEDS_KEYS = /^(required|dependentRequired|minProperties)$/

const APPLIES_IN_PLACE = /^(\w+Of|if|dependentSchemas)$/

/** The library's `params` hold no `const`, `enum` or `pattern`, so this walks to the keyword as the library did. */
function limitAt(keywordLocation: string, { root, validator }: Indexed): unknown {
  const scope = [root]
  let node: any = root
  for (const key of keysOf(keywordLocation)) {
    const holder = node
    node = holder?.[key]
    if (!/^\$\w*[rR]ef$/.test(key) || typeof node !== 'string') continue
    const fragment = node.replace(/^[^#]*/, '')
    const isAnchor = (schema: any) =>
      key === '$recursiveRef' ? schema?.$recursiveAnchor : key !== '$ref' && `#${schema?.$dynamicAnchor}` === fragment
    scope.push(holder)
    node = validator.resolve(node, holder)
    if (isAnchor(node)) node = scope.map((outer) => validator.resolve(fragment, outer)).find(isAnchor) ?? node
  }
  return node
}

/** A property counts as unevaluated if the schema that names it fails, which is then the only fault. */
const followsFromAnother = (unevaluated: Failure, all: readonly Failure[]): boolean =>
  all.some(
    ({ keyword, keywordLocation, instanceLocation, params }) =>
      instanceLocation === unevaluated.instanceLocation &&
      keywordLocation.startsWith(unevaluated.keywordLocation.replace(/\w+$/, '')) &&
      (APPLIES_IN_PLACE.test(keyword) ||
        (/^p\w+ties$/.test(keyword) && params?.property === unevaluated.params?.property)),
  )

/** What is wrong with a value that fits no branch of a choice, if the branch that was meant can be told. */
function likelyFailures(branches: readonly Failure[][], at: string): Failure[] | undefined {
  const ofType = branches.filter((each) => !each.some((one) => one.keyword === 'type' && one.instanceLocation === at))
  const isTag = ({ keyword, limit, instanceLocation }: Failure) =>
    (keyword === 'const' || (keyword === 'enum' && limit.length === 1)) &&
    instanceLocation.replace(/\/[^/]*$/, '') === at &&
    instanceLocation !== at
  const ofTag = ofType.filter((each) => !each.some(isTag))
  // A branch has no failure left if it only lacks keys that may come later.
  if (ofType.some((each) => each.length === 0)) return []
  if (ofType.length === 1 || ofTag.length === 1) return ofTag[0] ?? ofType[0]

  for (const first of ofType[0] ?? []) {
    const missing = first.keyword === 'required' && first.params?.missingProperty
    const isAlike = (other: Failure) =>
      other.instanceLocation === first.instanceLocation &&
      (missing ? other.params?.missingProperty === missing : isTag(first) && isTag(other))
    const alike = ofType.map((each) => each.find(isAlike))
    if (alike.includes(undefined)) continue
    if (missing) return [first]
    const tags = alike.flatMap((each) => (each!.keyword === 'enum' ? each!.limit : [each!.limit]))
    return [{ ...first, keyword: 'enum', limit: [...new Set(tags)] }]
  }
  return undefined
}

/** The library reports each schema on the way down, and every branch of a choice. This keeps what a person can act on. */
function mostSpecific(failures: readonly Failure[], partial: boolean): Failure[] {
  const kept: Failure[] = []
  for (let index = 0; index < failures.length;) {
    const failure = failures[index++]!
    const { keyword, keywordLocation, instanceLocation } = failure
    if (keyword === 'unevaluatedProperties' && followsFromAnother(failure, failures)) {
      const property = `${failures[index]!.instanceLocation}/`
      while (
        `${failures[index]?.instanceLocation}/`.startsWith(property) &&
        failures[index]!.keywordLocation.startsWith(keywordLocation)
      )
        index++
    }
    if (WRAPPER.test(keyword) || (partial && NEEDS_KEYS.test(keyword) && instanceLocation === '#')) continue

    const branches = new Map<string, Failure[]>()
    for (let inner; (inner = failures[index])?.keywordLocation.startsWith(`${keywordLocation}/`); index++) {
      const name = inner.keywordLocation.slice(keywordLocation.length).split('/')[1]!
      if (!branches.has(name)) branches.set(name, [])
      branches.get(name)!.push(inner)
    }
    const isChoice = keyword === 'anyOf' || (keyword === 'oneOf' && failure.params?.matches === 0)
    const choices = isChoice ? [...branches.values()].map((each) => mostSpecific(each, partial)) : []
    kept.push(...(likelyFailures(choices, instanceLocation) ?? [failure]))
  }
  return kept
}

function issueOf(failure: Failure, value: any): SchemaIssue {
  const { keyword, instanceLocation, params, limit } = failure
  const path = keysOf(instanceLocation).map((key) => {
    const step = Array.isArray(value) ? Number(key) : key
    value = value[key]
    return step
  })
  if (keyword === 'required') path.push(params!.missingProperty as string)
  return { path, keyword, message: messageFor(failure, limit) }
}

/** With `partial`, required keys may be missing from the top level. */
export function issuesOf(value: unknown, schema: Indexed, partial = false): SchemaIssue[] {
  const { errors } = schema.validator.validate(value)
  const failures = errors.map((error) => ({ ...error, limit: limitAt(error.keywordLocation, schema) }))
  return mostSpecific(failures, partial).map((failure) => issueOf(failure, value))
}
