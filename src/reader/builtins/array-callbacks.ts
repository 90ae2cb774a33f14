import { either } from '../doubt/either.ts'
import { forkValue } from '../doubt/paths.ts'
import { Obj } from '../heap/object.ts'
import type { NativeCall } from '../heap/slot.ts'
import { Unknown } from '../heap/unknown.ts'
import type { Value } from '../heap/value.ts'
import { call } from '../operations/call.ts'
import { known, toBoolean } from '../operations/convert.ts'
import { arrayOf } from '../operations/iterate.ts'
import type { Realm } from '../realm.ts'
import { arrayLike, eachItem, itemsOf } from './lists.ts'
import { callback, type Methods, object } from './table.ts'

type Ask = (item: Value, index: Value) => Value

function withCallback(work: (realm: Realm, list: Obj, ask: Ask) => Value): NativeCall {
  return (realm, self, [fn, receiver]) => {
    const list = object(realm, self)
    const target = callback(realm, fn)
    return work(realm, list, (item, index) => call(realm, target, receiver, [item, index, list]))
  }
}

export function flatten(realm: Realm, items: readonly Value[], depth: number, flat: Value[] = []): Value[] {
  realm.spend(items.length)
  items.forEach((item) => {
    if (depth > 0 && item instanceof Unknown && !item.isPrimitive) known(item)
    if (depth > 0 && item instanceof Obj && item.items) flatten(realm, itemsOf(realm, item), depth - 1, flat)
    else realm.allowList(flat.push(item))
  })
  return flat
}

function map(realm: Realm, list: Obj, ask: Ask): Obj {
  const { length } = list.items ?? itemsOf(realm, list)
  const items: Value[] = []
  const rest = eachItem(realm, list, (item, index) => {
    const result = ask(item, index)
    items[typeof index === 'number' ? index : items.length] = result
  })
  return rest
    ? arrayOf(realm, { items, rest: rest.derive() })
    : arrayLike(realm, list, Object.assign(items, { length }))
}

function flatMap(realm: Realm, list: Obj, ask: Ask): Obj {
  const items: Value[] = []
  let doubt: Unknown | undefined
  const rest = eachItem(realm, list, (item, index) => {
    const result = ask(item, index)
    const unknown = result instanceof Obj && result.items ? result.doubt : result
    if (!(unknown instanceof Unknown) || unknown.isPrimitive) return void flatten(realm, [result], 1, items)
    doubt ??= unknown
    items.push(unknown)
    return undefined
  })
  doubt ??= rest
  return doubt ? arrayOf(realm, { items, rest: doubt.derive() }) : arrayLike(realm, list, items)
}

function filter(realm: Realm, list: Obj, ask: Ask): Obj {
  const items: Value[] = []
  let doubt: Unknown | undefined
  const rest = eachItem(realm, list, (item, index) => {
    const isKept = toBoolean(ask(item, index))
    if (isKept instanceof Unknown) doubt = doubt ? (either(doubt, isKept, doubt) as Unknown) : isKept
    if (isKept) items.push(item)
  })
  return (rest ?? doubt) ? arrayOf(realm, { items, rest: rest ?? doubt!.derive() }) : arrayLike(realm, list, items)
}

/** A search with more items than this to go gives up at an unknown answer. */
const MOST_BRANCHES = 16

interface Search {
  readonly isBackwards?: boolean
  /** `some` and `every` skip holes, and `every` stops at the first no. */
  readonly stopsAt?: boolean
  readonly found: (item: Value, index: number) => Value
  readonly otherwise: Value
}

/** Each answer that is unknown is a branch: the search ends there, or goes on. */
function searching({ isBackwards, stopsAt, found, otherwise }: Search): NativeCall {
  return withCallback((realm, list, ask) => {
    const { length } = itemsOf(realm, list)
    const fixed = list.items ? undefined : itemsOf(realm, list)
    const searchFrom = (start: number): Value => {
      for (let step = start; step < length; step++) {
        const index = isBackwards ? length - 1 - step : step
        const items = fixed ?? list.items!
        if (stopsAt !== undefined && !(index in items) && !list.doubt) continue
        const item = (!fixed && list.doubt?.part()) || items[index]
        const answer = toBoolean(ask(item, index))
        if (answer === (stopsAt ?? true)) return found(item, index)
        if (!(answer instanceof Unknown)) continue
        if (length - step > MOST_BRANCHES) known(answer)
        return forkValue(realm, answer, [() => found(item, index), () => searchFrom(step + 1)])
      }
      return otherwise
    }
    return searchFrom(0)
  })
}

function reducing(isBackwards: boolean): NativeCall {
  return (realm, self, [fn, ...initial]) => {
    const list = object(realm, self)
    const fixed = list.items ? undefined : itemsOf(realm, list)
    const { length } = fixed ?? itemsOf(realm, list)
    let hasTotal = initial.length > 0
    let total = initial[0]
    for (let step = 0; step < length; step++) {
      if (!fixed) known(list.doubt)
      // The callback may fill a hole, or make one.
      const index = isBackwards ? length - 1 - step : step
      const items = fixed ?? list.items!
      if (!(index in items)) continue
      total = hasTotal ? call(realm, callback(realm, fn), undefined, [total, items[index], index, list]) : items[index]
      hasTotal = true
    }
    return hasTotal ? total : realm.fail('TypeError', 'an empty array is reduced with no first value')
  }
}

export const callbackMethods: Methods = {
  forEach: withCallback((realm, list, ask) => void eachItem(realm, list, (item, index) => void ask(item, index))),
  map: withCallback(map),
  filter: withCallback(filter),
  flatMap: withCallback(flatMap),
  some: searching({ stopsAt: true, found: () => true, otherwise: false }),
  every: searching({ stopsAt: false, found: () => false, otherwise: true }),
  find: searching({ found: (item) => item, otherwise: undefined }),
  findIndex: searching({ found: (_, index) => index, otherwise: -1 }),
  findLast: searching({ isBackwards: true, found: (item) => item, otherwise: undefined }),
  findLastIndex: searching({ isBackwards: true, found: (_, index) => index, otherwise: -1 }),
  reduce: reducing(false),
  reduceRight: reducing(true),
}
