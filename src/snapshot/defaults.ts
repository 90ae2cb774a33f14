import { isDeepStrictEqual } from 'node:util'
import type { SchemaObject, Validator } from '@cfworker/json-schema'
import type { JsonSchema } from '../contract/json-schema.ts'
import {
  defaultOf,
  itemSchemaOf,
  memberSchemaOf,
  type Node,
  sourcesOf,
  withDefaults,
} from '../shared/schema-defaults.ts'
import { validatorFor } from '../shared/schema-validator.ts'
import { narrowed, type Narrowing, under } from './keywords.ts'

/** Keywords whose verdict on a value may turn on any property inside it. */
const SEES_WHOLE =
  /^(?:anyOf|oneOf|not|if|const|enum|contains|uniqueItems|propertyNames|(?:min|max|pattern)Properties|dependen\w+|unevaluated\w+|\$\w+Ref)$/

/** The schemas that give defaults to one place in a value, in the order that they do. */
class Place {
  readonly schemas: readonly SchemaObject[]
  readonly #validator: Validator

  constructor(nodes: readonly Node[], validator: Validator) {
    this.schemas = [...new Set(nodes.flatMap((node) => sourcesOf(node, validator)))]
    this.#validator = validator
  }

  static atTopOf(schema: JsonSchema): Place {
    const { root, validator } = validatorFor(schema)
    return new Place([root], validator)
  }

  inner(pick: (schema: SchemaObject) => Node): Place {
    return new Place(this.schemas.map(pick), this.#validator)
  }

  defaultAt(key: string): unknown {
    return this.schemas
      .filter(({ properties = {} }) => Object.hasOwn(properties, key))
      .map((schema) => defaultOf(memberSchemaOf(schema, key), this.#validator))
      .find((value) => value !== undefined)
  }

  acceptsAt(key: string, value: unknown): boolean {
    const members = this.schemas.map((schema) => memberSchemaOf(schema, key) ?? true)
    const filled = members.reduce((each, member) => withDefaults(each, member, this.#validator), value)
    return members.every((member) => this.#validator.validateAt(filled, member).valid)
  }

  isSameAs({ schemas }: Place): boolean {
    return schemas.length === this.schemas.length && schemas.every((schema, index) => schema === this.schemas[index])
  }
}

function compareDefault(old: Place, next: Place, key: string, isSeenWhole: boolean): Narrowing[] {
  const [was, is] = [old.defaultAt(key), next.defaultAt(key)]
  if (isDeepStrictEqual(was, is)) return []
  if (is === undefined && next.schemas.some(({ required }) => required?.includes(key)))
    return narrowed('is required, and no longer has a default')
  // It is not certain, since a Standard Schema may pass its default on unchecked.
  if (is !== undefined && !next.acceptsAt(key, is)) return narrowed('has a default that its schema refuses', false)
  const what = is === undefined ? 'has lost its default' : `has ${was === undefined ? 'a new' : 'another'} default`
  return isSeenWhole ? narrowed(`${what}, which other keywords may depend on`, false) : []
}

/** Defaults are applied before a value is validated, so a change to one can have a value refused. */
export function narrowingsByDefaults(oldRoot: JsonSchema, nextRoot: JsonSchema): Narrowing[] {
  const compared: { old: Place; next: Place; isInsideWhole: boolean }[] = []

  function compare(old: Place, next: Place, isInsideWhole: boolean): Narrowing[] {
    if (
      compared.some(
        (each) => each.isInsideWhole === isInsideWhole && each.old.isSameAs(old) && each.next.isSameAs(next),
      )
    )
      return []
    compared.push({ old, next, isInsideWhole })

    const both = [...old.schemas, ...next.schemas]
    const isSeenWhole = isInsideWhole || next.schemas.flatMap(Object.keys).some((keyword) => SEES_WHOLE.test(keyword))
    const namesIn = (keyword: 'properties' | 'patternProperties') =>
      Array.from(new Set(both.flatMap((schema) => Object.keys(schema[keyword] ?? {}))))
    const descend = (key: string | number, pick: (schema: SchemaObject) => Node) =>
      under(key, compare(old.inner(pick), next.inner(pick), isSeenWhole))
    const tuples = both.flatMap(({ items, prefixItems }) => [items, prefixItems]).filter(Array.isArray)
    const fixed = Math.max(0, ...tuples.map(({ length }) => length))
    return [
      ...namesIn('properties').flatMap((key) => [
        ...under(key, compareDefault(old, next, key, isSeenWhole)),
        ...descend(key, (schema) => memberSchemaOf(schema, key)),
      ]),
      ...namesIn('patternProperties').flatMap((pattern) =>
        descend('*', (schema) => schema.patternProperties?.[pattern] ?? schema.additionalProperties),
      ),
      ...descend('*', (schema) => schema.additionalProperties),
      ...Array.from({ length: fixed + 1 }, (_, index) =>
        descend(index < fixed ? index : '*', (schema) => itemSchemaOf(schema, index)),
      ).flat(),
    ]
  }

  return compare(Place.atTopOf(oldRoot), Place.atTopOf(nextRoot), false)
}
