import type { SchemaDraft } from '@cfworker/json-schema'
import type { JsonSchema } from '../contract/json-schema.ts'
import { isRecord } from './json.ts'
import { mapParts } from './schema-parts.ts'
import { draftOf, indexed } from './schema-validator.ts'

type Node = Record<string, any>

export interface NormalForm {
  /** In draft 2020-12. Each reference is a `$ref` that points into the `$defs` at its top. */
  readonly schema: JsonSchema
  /** Otherwise it may accept other values than the schema that it was made from. */
  readonly isExact: boolean
}

const SINCE_2020 = ['prefixItems', '$dynamicRef']
const SINCE_2019 = [
  ...SINCE_2020,
  '$recursiveRef',
  'dependentRequired',
  'dependentSchemas',
  'minContains',
  'maxContains',
  'unevaluatedItems',
  'unevaluatedProperties',
]
const UNKNOWN_TO: Readonly<Record<SchemaDraft, readonly string[]>> = {
  '4': [...SINCE_2019, 'const', 'contains', 'propertyNames', 'if', 'then', 'else'],
  '7': SINCE_2019,
  '2019-09': SINCE_2020,
  '2020-12': ['$recursiveRef'],
}
const FOR_REFERENCES = /^(?:\$schema|\$?id|\$\w*[aA]nchor|\$defs|definitions)$/

/** In draft 4, `exclusiveMinimum` is a flag on `minimum`. */
function withNumericBounds({ minimum, maximum, exclusiveMinimum, exclusiveMaximum, ...others }: Node): Node {
  return {
    ...others,
    [exclusiveMinimum === true ? 'exclusiveMinimum' : 'minimum']: minimum,
    [exclusiveMaximum === true ? 'exclusiveMaximum' : 'maximum']: maximum,
  }
}

function withPrefixItems({ prefixItems, items, additionalItems, ...others }: Node): Node {
  if (Array.isArray(items)) return { ...others, prefixItems: items, items: additionalItems }
  return { ...others, prefixItems, items: items ?? (prefixItems && additionalItems) }
}

/** One spelling for what a schema accepts, whatever its draft and its references. It throws if one leads nowhere. */
export function normalFormOf(schema: JsonSchema): NormalForm {
  const draft = draftOf(schema)
  const { root, validator } = indexed(schema)
  const text = JSON.stringify(schema)
  const targets: unknown[] = []
  let isExact = true

  function pointerFor(keyword: string, holder: Node): string {
    const target = validator.resolve(holder[keyword], holder)
    if (target === undefined) throw new Error(`Unresolved ${keyword} ${JSON.stringify(holder[keyword])}`)
    // Of several such anchors, the one that counts depends on the way there.
    const anchor = keyword.replace(/Ref$/, 'Anchor')
    const name = keyword === '$ref' || target === root ? undefined : Object(target)[anchor]
    if (name && text.split(`"${anchor}":${JSON.stringify(name)}`).length > 2) isExact = false
    if (!targets.includes(target)) targets.push(target)
    return `#/$defs/${targets.indexOf(target)}`
  }

  function normal(node: unknown): any {
    if (!isRecord(node)) return node
    if (node.$ref !== undefined && (draft === '4' || draft === '7')) return { $ref: pointerFor('$ref', node) }
    const known: Node = Object.fromEntries(
      Object.entries(node).filter(([keyword]) => !UNKNOWN_TO[draft].includes(keyword) && !FOR_REFERENCES.test(keyword)),
    )
    if (known.prefixItems && Array.isArray(known.items)) isExact = false
    const { $ref, $dynamicRef, $recursiveRef, ...own } = withPrefixItems(
      draft === '4' ? withNumericBounds(known) : known,
    )
    const [first, ...others] = Object.entries({ $ref, $dynamicRef, $recursiveRef })
      .filter(([, reference]) => reference !== undefined)
      .map(([keyword]) => ({ $ref: pointerFor(keyword, node) }))
    const parts = mapParts(own, normal)
    return { ...parts, ...first, ...(others.length > 0 && { allOf: [...others, ...(parts.allOf ?? [])] }) }
  }

  const top = normal(root)
  const $defs: Node = {}
  // The list grows as it is gone through.
  for (const [index, target] of targets.entries()) $defs[index] = normal(target)
  return { schema: JSON.parse(JSON.stringify(targets.length > 0 ? { ...top, $defs } : top)), isExact }
}
