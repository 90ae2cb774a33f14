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
        const members = [...seen.members].filter(
          ([, { value }]) => value.type !== 'primitive' || value.value !== undefined,
        )
        const marker = members.find(([key]) => MARKERS.has(key))
        if (marker) return unknown(`its key \`${marker[0]}\` would be taken for a marker`, seen.at)
        const entries = members.map(([key, { value }]) => [key, convert(value)])
        return Object.fromEntries(seen.more ? [...entries, ['$more', convert(seen.more)]] : entries) as Json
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
