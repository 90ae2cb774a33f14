import type { Obj } from '../heap/object.ts'
import type { Unknown } from '../heap/unknown.ts'
import type { Value } from '../heap/value.ts'
import type { Seen, SeenExotic } from '../seen.ts'

type Exotic = Pick<SeenExotic, 'name' | 'source'>

const NAMES = new Map([
  ['boxed', 'boxed primitive'],
  ['generator', 'Generator'],
  ['iterator', 'Iterator'],
])

/** Describes an object whose state isn't in its properties. Nothing for any other. */
export function exoticOf(object: Obj, see: (value: Value) => Seen): Exotic | Unknown | undefined {
  const { slot, table, doubt } = object
  switch (slot?.type) {
    case undefined:
    case 'Module':
    case 'Arguments':
    case 'library':
      return undefined
    case 'RegExp':
      return { name: slot.type, source: `/${slot.source}/${slot.flags}` }
    case 'Date': {
      const time = doubt ?? slot.time.escaped ?? slot.time.value
      return typeof time === 'number' ? { name: slot.type, source: `new Date(${time})` } : (time as Unknown).derive()
    }
    case 'URL':
      return (
        doubt ?? {
          name: slot.type,
          ...(typeof slot.href.value === 'string' &&
            !slot.href.escaped && { source: `new URL(${JSON.stringify(slot.href.value)})` }),
        }
      )
    case 'Map':
    case 'Set': {
      if (doubt) return doubt
      const rowSource = (row: readonly Value[]) => listSource(row.map((value) => sourceOf(see(value))))
      const rows = table!.present.map((row) => (slot.type === 'Map' ? rowSource(row) : sourceOf(see(row[0]))))
      const source = listSource(rows)
      return source ? { name: slot.type, source: `new ${slot.type}(${source})` } : { name: slot.type }
    }
    default:
      return { name: NAMES.get(slot!.type) ?? slot!.type }
  }
}

const joined = (parts: readonly (string | undefined)[]): string | undefined =>
  parts.includes(undefined) ? undefined : parts.join(', ')

function listSource(parts: readonly (string | undefined)[]): string | undefined {
  const inside = joined(parts)
  return inside === undefined ? undefined : `[${inside}]`
}

/** An expression that gives an equal value. Nothing if some part has none. */
export function sourceOf(seen: Seen): string | undefined {
  switch (seen.type) {
    case 'primitive': {
      const { value } = seen
      if (typeof value === 'string') return JSON.stringify(value)
      return typeof value === 'bigint' ? `${value}n` : Object.is(value, -0) ? '-0' : String(value)
    }
    case 'exotic':
      return seen.source
    case 'array':
      return seen.hasNames ? undefined : listSource(seen.items.map(({ value }) => sourceOf(value)))
    case 'object': {
      const memberSource = (key: string, source?: string) => source && `[${JSON.stringify(key)}]: ${source}`
      const inside = joined(Array.from(seen.members, ([key, { value }]) => memberSource(key, sourceOf(value))))
      return seen.more || seen.isInstance || inside === undefined ? undefined : `{ ${inside} }`
    }
    default:
      return undefined
  }
}
