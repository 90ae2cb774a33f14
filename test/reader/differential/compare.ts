import { inspect, isDeepStrictEqual, types } from 'node:util'
import { runInThisContext } from 'node:vm'
import type { Seen } from '../../../src/reader/seen.ts'

const show = (value) => inspect(value, { depth: 1, breakLength: Infinity })
const isUndefined = (seen: Seen) => seen.type === 'primitive' && seen.value === undefined

/**
 * The first thing that the reader states and that isn't so, if there is one.
 * `isClosed`: nothing unknown has a say, so the order of keys counts, and so does a getter that throws.
 */
export function firstUntruth(
  seen: Seen,
  real: any,
  isClosed: boolean,
  path = 'value',
  ancestors = [],
): string | undefined {
  const unless = (holds, stated) => (holds ? undefined : `${path} is said to be ${stated}, and is ${show(real)}`)
  const isObject = Object(real) === real
  const below = (child, key) => {
    let value
    try {
      value = real[key]
    } catch {
      return child.type === 'unknown' || !isClosed ? undefined : `${path}.${key} is said to have a value, and throws`
    }
    return firstUntruth(child, value, isClosed, `${path}.${key}`, [...ancestors, real])
  }
  switch (seen.type) {
    case 'unexamined':
      return undefined
    case 'unknown':
      return unless(!seen.isPrimitive || !isObject, 'a primitive')
    case 'primitive':
      return unless(Object.is(seen.value, real), show(seen.value))
    case 'cycle':
      return unless(ancestors.includes(real), 'inside itself')
    case 'code':
      return unless(typeof real === 'function', 'code')
    case 'exotic':
      if (seen.source && typeof real !== 'symbol') return unless(isEqualTo(seen.source, real), seen.source)
      return unless((isObject || typeof real === 'symbol') && real.constructor?.name !== 'Array', `a ${seen.name}`)
    case 'array':
      if (!Array.isArray(real) || real.length !== seen.items.length)
        return unless(false, `an array of ${seen.items.length}`)
      return seen.items.map(({ value }, index) => below(value, index)).find(Boolean)
    case 'object': {
      if (typeof real !== 'object' || real === null || Array.isArray(real) || types.isMap(real) || types.isSet(real)) {
        return unless(false, 'an object')
      }
      // A member that may be missing is stated as unknown, or as undefined.
      const mayBeMissing = (value) => value.type === 'unknown' || (seen.more && isUndefined(value))
      const keys = Object.keys(real)
      const stated = [...seen.members.keys()].filter(
        (key) => keys.includes(key) || !mayBeMissing(seen.members.get(key).value),
      )
      const isAll = isClosed ? isDeepStrictEqual(stated, keys) : stated.length === keys.length
      const keysHold = stated.every((key) => keys.includes(key)) && (isAll || seen.more)
      if (!keysHold) return unless(false, `an object with ${seen.more ? 'at least ' : ''}the keys ${show(stated)}`)
      return stated.map((key) => below(seen.members.get(key).value, key)).find(Boolean)
    }
  }
}

function isEqualTo(source: string, real: unknown): boolean {
  // The reader shows a hole in an array as undefined.
  if (inspect(real, { depth: null }).includes('empty item')) return true
  try {
    // The clone brings the real value into this realm.
    return isDeepStrictEqual(runInThisContext(`(${source})`), structuredClone(real))
  } catch {
    return false
  }
}

/** Adds up the values that are stated, and lists the ones that are not. */
export function tally(seen: Seen, total = { known: 0, unknown: [] as string[] }) {
  if (seen.type === 'unknown') total.unknown.push(seen.reason)
  else total.known++
  if (seen.type === 'array') for (const { value } of seen.items) tally(value, total)
  if (seen.type !== 'object') return total
  for (const { value } of seen.members.values()) tally(value, total)
  return seen.more ? tally(seen.more, total) : total
}
