import { escape } from '../doubt/escape.ts'
import { attempt, Exit, exitOf, type Outcome } from '../doubt/exit.ts'
import { holdingMembers } from '../doubt/held.ts'
import { mayThrow } from '../doubt/paths.ts'
import { runGenerator } from '../evaluate/generators.ts'
import { Obj, slotOf } from '../heap/object.ts'
import type { IteratorSlot } from '../heap/slot.ts'
import { Unknown } from '../heap/unknown.ts'
import { isNullish, type Value } from '../heap/value.ts'
import type { Realm } from '../realm.ts'
import { call } from './call.ts'
import { toBoolean, toNumber } from './convert.ts'
import { get } from './properties.ts'
import { readBinding, writeBinding } from './variables.ts'

/** An exit ends the loop. */
export type Visit = (item: Value) => Exit | undefined

export const DONE = Symbol('done')

/** Gives the exit that ended it early; or, once it can't tell how many items remain, what each of them is. */
export function iterate(realm: Realm, iterable: Value, visit: Visit): Exit | Unknown | undefined {
  if (iterable instanceof Unknown) return restOf(realm, iterable)
  const method = isNullish(iterable) ? undefined : get(realm, iterable, Symbol.iterator)
  if (isNullish(method)) realm.fail('TypeError', 'something is looped over that is no list')
  if (iterable instanceof Obj && iterable.items && isBuiltInValues(method)) return visitItems(realm, iterable, visit)
  const iterator = call(realm, method, iterable, [])
  if (iterator instanceof Unknown) return restOf(realm, iterator)
  const next = get(realm, iterator, 'next')
  const isBuiltIn = next instanceof Obj && next.born.module === realm.world
  const { sent } = slotOf(iterator, 'generator') ?? {}
  if (isBuiltIn && sent && !sent.more && sent.items!.length === 0) return runGenerator(realm, iterator as Obj, visit)
  const step = isBuiltIn && slotOf(iterator, 'iterator') ? advance : callNext
  for (;;) {
    realm.spend(1)
    const item = step(realm, iterator as Obj, next)
    if (item === DONE) return undefined
    if (item instanceof Rest) return item.each
    const exit = exitOf(attempt(() => visit(item)))
    if (!exit) continue
    const close = get(realm, iterator, 'return')
    if (!isNullish(close)) call(realm, close, iterator, [])
    return exit
  }
}

/** As the built-in iterator would. Nothing could get hold of that, so none is made. */
function visitItems(realm: Realm, array: Obj, visit: Visit): Exit | Unknown | undefined {
  for (let index = 0; !array.doubt; index++) {
    if (index >= array.items!.length) return undefined
    realm.spend(3)
    const item = array.items![index] ?? get(realm, array, String(index))
    const exit = exitOf(attempt(() => visit(item)))
    if (exit) return exit
  }
  return array.doubt.madeFrom(array.more ? [] : [array])
}

const isBuiltInValues = (method: Value): boolean => slotOf(method, 'native')?.name === 'values'

/** An unknown number of items is left. */
export class Rest {
  readonly each: Unknown

  constructor(each: Unknown) {
    this.each = each
  }
}

/** It may be an iterator of ours, which the loop then uses up, or something whose own code does the looping. */
function restOf(realm: Realm, iterable: Unknown): Unknown {
  const active = iterable.holds.filter((held) => held instanceof Obj && !held.items && !held.table && isIterable(held))
  escape(realm, active, iterable)
  mayThrow(realm, iterable)
  return holdingMembers(realm, iterable.part())
}

function isIterable(object: Obj): boolean {
  return object.properties.has(Symbol.iterator) || (object.proto instanceof Obj && isIterable(object.proto))
}

export function callNext(realm: Realm, iterator: Obj, next: Value): Value | Rest {
  const result = call(realm, next, iterator, [])
  const isDone = toBoolean(get(realm, result, 'done'))
  if (!(isDone instanceof Unknown)) return isDone ? DONE : get(realm, result, 'value')
  escape(realm, [iterator, next, result], isDone)
  return new Rest(isDone.derive())
}

export function createIterator(realm: Realm, source: Obj, yields: IteratorSlot['yields']): Obj {
  const position = realm.binding('position', 'variable', 0)
  return realm.object(realm.intrinsic('ListIterator.prototype'), { type: 'iterator', source, yields, position })
}

/** The next item of a built-in iterator, or `DONE`. */
export function advance(realm: Realm, iterator: Obj): Value | Rest {
  const { source, yields, position, step } = slotOf(iterator, 'iterator')!
  if (step) return step(realm)
  const start = iterator.escaped ?? source.doubt ?? readBinding(realm, position)
  const length = source.table?.rows.length ?? source.items?.length ?? toNumber(realm, get(realm, source, 'length'))
  const unknown = start instanceof Unknown ? start : typeof length === 'object' && length
  if (unknown) {
    writeBinding(realm, position, unknown)
    return new Rest(unknown.madeFrom(source.more ? [] : [source]))
  }
  let index = start as number
  while (source.table && index < (length as number) && !source.table.rows[index]) index++
  const isDone = !(index < (length as number))
  writeBinding(realm, position, isDone ? Infinity : index + 1)
  if (isDone) return DONE
  const row = source.table?.rows[index]
  const key = row ? row[0] : index
  const value = row ? row[1] : (source.items?.[index] ?? get(realm, source, String(index)))
  return yields === 'keys' ? key : yields === 'values' ? value : realm.array([key, value])
}

export interface Collected {
  readonly items: Value[]
  /** What each further item is, if there may be more. */
  readonly rest: Unknown | undefined
}

/** `onItem` may be told of the first items as they come. */
export function collect(realm: Realm, iterable: Value, most = Infinity, onItem?: (item: Value) => void): Collected {
  if (!onItem && isPlainArray(realm, iterable)) {
    realm.spend(iterable.items!.length >> 2)
    return { items: Array.from(iterable.items!), rest: undefined }
  }
  const items: Value[] = []
  const unsure: Value[] = []
  const { doubts } = realm.journal
  const { branches, pending } = doubts
  const since = pending.length
  const enough = new Exit('break', undefined)
  let isCertain = true
  const end = iterate(realm, iterable, (item) => {
    // A generator may yield on a path that isn't really taken.
    isCertain &&= doubts.branches === branches && pending.slice(since).every(({ outcome }) => isThrow(outcome))
    realm.allowList((isCertain ? items : unsure).push(item))
    if (isCertain) onItem?.(item)
    return isCertain && items.length >= most ? enough : undefined
  })
  if (end instanceof Exit && end !== enough) throw end
  const rest = end instanceof Unknown ? end : isCertain ? undefined : realm.unknown('what it yields is not certain')
  return { items, rest: rest?.madeFrom(unsure) }
}

const isThrow = (outcome: Outcome): boolean => exitOf(outcome)?.type === 'throw'

function isPlainArray(realm: Realm, value: Value): value is Obj {
  if (!(value instanceof Obj) || !value.items || value.doubt || value.escaped) return false
  return isBuiltInValues(get(realm, value, Symbol.iterator))
}

/** An array of what was collected. */
export function arrayOf(realm: Realm, { items, rest }: Collected): Obj {
  const array = realm.array(rest ? [] : items)
  array.more = rest?.madeFrom(items)
  return array
}
