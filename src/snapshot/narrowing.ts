import { isDeepStrictEqual } from 'node:util'
import type { SchemaObject } from '@cfworker/json-schema'
import type { JsonSchema } from '../contract/json-schema.ts'
import type { Json } from '../shared/json.ts'
import { acceptorFor, hasReference } from '../shared/schema-acceptor.ts'
import { type Branch, branchesOf, itemsOf, type Keywords, propertiesOf, typesOf } from '../shared/schema-branches.ts'
import { memberSchemaOf } from '../shared/schema-defaults.ts'
import { normalFormOf } from '../shared/schema-normal-form.ts'
import { targetOf } from '../shared/schema-parts.ts'
import { draftOf } from '../shared/schema-validator.ts'
import { quoteAll } from '../shared/text.ts'
import { narrowingsByDefaults } from './defaults.ts'
import { compareKeywords, narrowed, type Narrowing, under } from './keywords.ts'

const FINITE_TYPES = new Map<string, Json[]>([
  ['boolean', [true, false]],
  ['null', [null]],
])

/** Every value that a branch can accept, where those are few. */
const valuesOf = (branch: Branch): readonly Json[] | undefined =>
  branch.const !== undefined ? [branch.const] : (branch.enum ?? FINITE_TYPES.get(branch.type))

const admits = (schema: Keywords, type: string): boolean =>
  typesOf(schema).some((each) => each === type || (each === 'number' && type === 'integer'))

const withDraftInForce = (schema: JsonSchema): JsonSchema =>
  typeof schema === 'boolean' ? schema : { ...schema, $schema: draftOf(schema) }

/** Whether `old` would mean something else in the draft of `next`. */
function changesMeaning(old: JsonSchema, next: JsonSchema): boolean {
  if (typeof old === 'boolean' || draftOf(old) === draftOf(next)) return false
  try {
    return !isDeepStrictEqual(normalFormOf(old), normalFormOf({ ...old, $schema: Object(next).$schema }))
  } catch {
    // One of its references leads nowhere in that draft.
    return true
  }
}

/** The ways in which `next` refuses what `old` accepted. None means that every old value is still good. */
export function narrowingsOf(old: JsonSchema, next: JsonSchema): Narrowing[] {
  if (isDeepStrictEqual(withDraftInForce(old), withDraftInForce(next))) return []
  const [before, now] = [normalFormOf(old), normalFormOf(next)]
  if (!before.isExact || !now.isExact)
    return narrowed('has another schema, and one of the two has an ambiguous dynamic reference or tuple', false)
  // A property that another draft brings into force is not one that the host has added.
  const allowsAdditions = !changesMeaning(old, next)
  const found = [...compareNormalForms(before.schema, now.schema, allowsAdditions), ...narrowingsByDefaults(old, next)]
  return [...new Map(found.map((each) => [JSON.stringify(each), each])).values()]
}

function compareNormalForms(oldRoot: JsonSchema, nextRoot: JsonSchema, allowsAdditions: boolean): Narrowing[] {
  if (isDeepStrictEqual(oldRoot, nextRoot)) return []
  const [acceptedBefore, acceptedNow] = [acceptorFor(oldRoot), acceptorFor(nextRoot)]
  const compared = new Map<string, Narrowing[]>()

  const isSame = (a: unknown, b: unknown): boolean => isDeepStrictEqual(a, b) && !hasReference(a)

  function compare(old: JsonSchema, next: JsonSchema): Narrowing[] {
    return isSame(old, next) ? [] : branchesOf(old, oldRoot).flatMap((branch) => compareOnce(branch, next))
  }

  function compareOnce(old: Branch, next: JsonSchema): Narrowing[] {
    const pair = JSON.stringify([old, next])
    if (!compared.has(pair)) {
      // A recursive schema comes back to this pair, and has nothing to add to it then.
      compared.set(pair, [])
      compared.set(pair, compareBranch(old, next))
    }
    return compared.get(pair) ?? []
  }

  function compareBranch(old: Branch, schema: JsonSchema): Narrowing[] {
    if (schema === true) return []
    if (schema === false) return narrowed('is no longer allowed')
    const refused = valuesOf(old)?.filter((value) => acceptedBefore(old, value) && !acceptedNow(schema, value))
    if (refused) return refused.length > 0 ? narrowed(`no longer accepts ${quoteAll(refused)}`) : []

    const next: Keywords = schema
    if (!admits(next, old.type)) {
      const wasAnyNumber = old.type === 'number' && admits(next, 'integer')
      return narrowed(wasAnyNumber ? 'must now be an integer' : `no longer accepts the type ${old.type}`)
    }
    const allowed = next.const !== undefined ? [next.const] : next.enum
    if (allowed) return narrowed(`now accepts only ${quoteAll(allowed)}`)
    return [
      ...compareKeywords(old, next, isSame),
      ...(old.type === 'array' ? compareItems(old, next) : []),
      ...(old.type === 'object' ? compareProperties(old, next) : []),
      ...(next.$ref === undefined ? [] : compareOnce(old, targetOf(next.$ref, nextRoot)!)),
      ...(next.allOf ?? []).flatMap((part) => compareOnce(old, part)),
      ...(next.anyOf ? compareChoices(old, next.anyOf, false) : []),
      ...(next.oneOf ? compareChoices(old, next.oneOf, true) : []),
    ]
  }

  function compareChoices(old: Branch, choices: readonly JsonSchema[], justOne: boolean): Narrowing[] {
    const near = choices.filter((choice) => branchesOf(choice, nextRoot).some((branch) => mayOverlap(old, branch)))
    const [fewest] = near.map((choice) => compareOnce(old, choice)).sort((a, b) => a.length - b.length)
    if (!fewest)
      return narrowed(`no longer accepts ${old.type === 'object' ? 'one form of object' : `the type ${old.type}`}`)
    if (near.length === 1) return fewest
    // What one choice now refuses, another may accept.
    if (fewest.length > 0) return fewest.map((each) => ({ ...each, isCertain: false }))
    return justOne ? narrowed('may now match more than one choice of a oneOf', false) : []
  }

  /** Two objects are apart if one must have a property on whose value they can't agree, as in a tagged union. */
  function mayOverlap(old: Branch, next: Branch): boolean {
    if (!admits(next, old.type) && !admits(old, next.type)) return false
    if (old.type !== 'object') return true
    return [...(old.required ?? []), ...(next.required ?? [])].every((key) => {
      const tags = branchesOf(propertiesOf(old).get(key) ?? true, oldRoot).map(valuesOf)
      const schema = propertiesOf(next).get(key) ?? true
      return tags.some((values) => !values || values.some((value) => acceptedNow(schema, value)))
    })
  }

  function compareItems(old: Branch, next: Keywords): Narrowing[] {
    const [before, now] = [itemsOf(old), itemsOf(next)]
    const fixed = Math.max(before.first.length, now.first.length)
    return Array.from({ length: Math.min(fixed + 1, old.maxItems ?? Infinity) }, (_, index) =>
      under(index < fixed ? index : '*', compare(before.first[index] ?? before.rest, now.first[index] ?? now.rest)),
    ).flat()
  }

  function compareProperties(old: Branch, next: Keywords): Narrowing[] {
    const [before, now] = [propertiesOf(old), propertiesOf(next)]
    const [oldRest, rest] = [old.additionalProperties ?? true, next.additionalProperties ?? true]
    const isOpen = oldRest === true || isDeepStrictEqual(oldRest, {})
    // An open object took anything under a name that it didn't know, but to give that name a meaning is an addition.
    const keys = new Set([...before.keys(), ...(isOpen && allowsAdditions ? [] : now.keys())])
    const lostPatterns = old.patternProperties && !next.patternProperties && rest !== true
    return [
      ...(next.required ?? []).flatMap((key) =>
        old.required?.includes(key) ? [] : under(key, narrowed('is now required')),
      ),
      ...[...keys].flatMap((key) =>
        under(key, compare(memberSchemaOf(old as SchemaObject, key) ?? true, now.get(key) ?? rest)),
      ),
      ...(rest === false && oldRest !== false
        ? narrowed('no longer accepts other properties')
        : under('*', compare(oldRest, rest))),
      ...(lostPatterns ? narrowed('has lost its patternProperties', false) : []),
      ...under(
        '(keys)',
        compare({ allOf: [{ type: 'string' }, old.propertyNames ?? true] }, next.propertyNames ?? true),
      ),
    ]
  }

  return compare(oldRoot, nextRoot)
}
