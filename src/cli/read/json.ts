import { sourceOf } from '../../reader/snapshot/exotic.ts'
import type { Seen, SeenUnknown } from '../../reader/seen.ts'
import type { Span } from '../../shared/files.ts'
import type { Json } from '../../shared/json.ts'

export type PlaceOf = (at: Span) => string

const MARKERS = new Set(['$unknown', '$code', '$js', '$cycle', '$more'])

export const reasonOf = ({ reason, failure }: SeenUnknown): string => failure?.message ?? reason

export function toJson(root: Seen, placeOf: PlaceOf): Json {
  const unknown = (reason: string, at: Span): Json => ({ $unknown: reason, at: placeOf(at) })
  function convert(seen: Seen): Json {
    switch (seen.type) {
      case 'primitive': {
        const { value } = seen
        const fits =
          typeof value === 'number' ? Number.isFinite(value) && !Object.is(value, -0) : typeof value !== 'bigint'
        return fits && value !== undefined ? (value as Json) : { $js: sourceOf(seen)! }
      }
      case 'array':
        return seen.items.map(({ value }) => convert(value))
      case 'object': {
        // With no prototype, `__proto__` is a key like any other.
        const object: Record<string, Json> = Object.create(null)
        let marker: string | undefined
        seen.members.forEach(({ value }, key) => {
          if (value.type === 'primitive' && value.value === undefined) return
          if (MARKERS.has(key)) marker ??= key
          else object[key] = convert(value)
        })
        if (marker) return unknown(`its key \`${marker}\` would be taken for a marker`, seen.at)
        if (seen.more) object.$more = convert(seen.more)
        return object
      }
      case 'code':
        if (seen.form === 'jsx') return unknown('JSX is code', seen.at)
        return { $code: placeOf(seen.at) }
      case 'exotic': {
        const isSpelled = seen.source !== undefined && ['RegExp', 'Map', 'Set'].includes(seen.name)
        return isSpelled ? { $js: seen.source! } : unknown(`JSON has no form for this ${seen.name}`, seen.at)
      }
      case 'unknown':
        return unknown(reasonOf(seen), seen.at)
      default:
        return { $cycle: true }
    }
  }
  return convert(root)
}
