import { escape } from '../doubt/escape.ts'
import { stepGenerator } from '../evaluate/generators.ts'
import { isFunction, Obj, slotOf } from '../heap/object.ts'
import type { NativeCall } from '../heap/slot.ts'
import { Unknown } from '../heap/unknown.ts'
import type { Value } from '../heap/value.ts'
import { call, callUnknown } from '../operations/call.ts'
import { known, toBoolean, toNumber } from '../operations/convert.ts'
import { advance, arrayOf, collect, DONE, Rest } from '../operations/iterate.ts'
import { record } from '../operations/properties.ts'
import { readBinding, writeBinding } from '../operations/variables.ts'
import type { Realm } from '../realm.ts'
import { type Builtins, giveUp, receiver } from './table.ts'

const SKIP = Symbol('skip')

/** What one of `map`, `filter`, `take` and `drop` makes of an item. */
type Stage = (realm: Realm, item: Value, index: number) => Value | Rest

/** A helper calls the `next` and the `return` that it finds, so it is only followed where those are the usual ones. */
function untouched(realm: Realm, self: Value, type: 'iterator' | 'generator' = 'iterator'): Obj {
  const iterator = known(self)
  const isUsual =
    iterator instanceof Obj &&
    iterator.slot?.type === type &&
    !iterator.doubt &&
    iterator.properties.size === 0 &&
    iterator.proto instanceof Obj &&
    iterator.proto.born.module === realm.world
  return isUsual ? iterator : giveUp(realm, "a helper of this iterator isn't followed")
}

/** The real ones close the iterator before they throw. */
const functionOf = (realm: Realm, value: Value): Value =>
  isFunction(value) || value instanceof Unknown ? value : giveUp(realm, 'a function is needed')

function countOf(realm: Realm, value: Value): number {
  const count = Math.trunc(known(toNumber(realm, value)))
  return count >= 0 ? count : giveUp(realm, 'a count is needed')
}

/** The iterator, if it is a helper, and each helper that feeds it. Those of arrays, Maps and Sets can't be closed. */
function* helpersFrom(iterator: Value): Generator<Obj> {
  const slot = slotOf(iterator, 'iterator')
  if (!slot?.inner) return
  yield iterator as Obj
  yield* helpersFrom(slot.inner)
}

function close(realm: Realm, iterator: Obj): void {
  for (const helper of helpersFrom(iterator)) writeBinding(realm, slotOf(helper, 'iterator')!.position, Infinity)
}

/** A callback that throws closes the helpers, and one that uses them throws, so meanwhile their places are unknown. */
function whileBusy(realm: Realm, iterator: Obj, work: () => Value): Value {
  const positions = Array.from(helpersFrom(iterator), (helper) => slotOf(helper, 'iterator')!.position)
  const before = positions.map((position) => readBinding(realm, position))
  for (const position of positions) writeBinding(realm, position, realm.unknown('the iterator is in use', 'number'))
  const result = work()
  positions.forEach((position, index) => writeBinding(realm, position, before[index]))
  return result
}

function createHelper(realm: Realm, inner: Obj, given: Value, stage: Stage, limit = Infinity): Obj {
  const position = realm.binding('position', 'variable', 0)
  const source = realm.array([inner, given])

  function lose(now: Realm, cause: Unknown): Rest {
    escape(now, [helper], cause)
    return new Rest(callUnknown(now, cause.derive(), [helper]))
  }

  function step(now: Realm): Value | Rest {
    for (;;) {
      now.spend(4)
      const index = helper.escaped ?? readBinding(now, position)
      if (index instanceof Unknown) return lose(now, index)
      if (index === Infinity) return DONE
      const item = (index as number) < limit ? advance(now, inner) : DONE
      if (item instanceof Rest) return lose(now, item.each)
      if (item === DONE) {
        close(now, helper)
        return DONE
      }
      writeBinding(now, position, (index as number) + 1)
      const result = whileBusy(now, helper, () => stage(now, item, index as number) as Value) as Value | Rest
      if (result instanceof Rest) return lose(now, result.each.madeFrom([item]))
      if (result !== SKIP) return result
    }
  }

  const helper = realm.object(realm.intrinsic('IteratorHelper.prototype'), {
    type: 'iterator',
    source,
    yields: 'values',
    position,
    step,
    inner,
  })
  return helper
}

const staged =
  (stageFor: (fn: Value) => Stage): NativeCall =>
  (realm, self, [fn]) =>
    createHelper(realm, untouched(realm, self), fn, stageFor(functionOf(realm, fn)))

/** Calls `ask` for each item until it gives true, and gives that item, or `DONE`. */
function consume(realm: Realm, iterator: Obj, ask: (item: Value, index: number) => Value): Value {
  for (let index = 0; ; index++) {
    realm.spend(1)
    const item = advance(realm, iterator)
    if (item instanceof Rest) return known<never>(item.each)
    if (item === DONE) return DONE
    if (!known(toBoolean(whileBusy(realm, iterator, () => ask(item, index))))) continue
    close(realm, iterator)
    return item
  }
}

const searching =
  (stops: (answer: Value) => Value, resultOf: (found: Value) => Value): NativeCall =>
  (realm, self, [given]) => {
    const [iterator, fn] = [untouched(realm, self), functionOf(realm, given)]
    return resultOf(consume(realm, iterator, (item, index) => stops(call(realm, fn, undefined, [item, index]))))
  }

const reduce: NativeCall = (realm, self, [given, ...initial]) => {
  const [iterator, fn] = [untouched(realm, self), functionOf(realm, given)]
  let total = initial.length > 0 ? initial[0] : SKIP
  consume(realm, iterator, (item, index) => {
    total = total === SKIP ? item : call(realm, fn, undefined, [total, item, index])
    return false
  })
  return total === SKIP ? realm.fail('TypeError', 'an empty iterator is reduced with no first value') : total
}

export const next: NativeCall = (realm, self) => {
  receiver(realm, self, 'iterator')
  const item = advance(realm, self as Obj)
  if (item instanceof Rest) return record(realm, { value: item.each, done: item.each.derive({ type: 'boolean' }) })
  return record(realm, { value: item === DONE ? undefined : item, done: item === DONE })
}

const byHand: NativeCall = (realm) => giveUp(realm, "ending a generator by hand isn't followed")

export const iterators: Builtins = {
  'Iterator.prototype': {
    newer: ['flatMap', 'constructor', Symbol.toStringTag, Symbol.dispose],
    anything: {
      [Symbol.iterator]: (_, self) => self,
      map: staged((fn) => (realm, item, index) => call(realm, fn, undefined, [item, index])),
      filter: staged((fn) => (realm, item, index) => {
        const isKept = toBoolean(call(realm, fn, undefined, [item, index]))
        return isKept instanceof Unknown ? new Rest(isKept) : isKept ? item : SKIP
      }),
      take: (realm, self, [count]) =>
        createHelper(realm, untouched(realm, self), undefined, (_, item) => item, countOf(realm, count)),
      drop(realm, self, [given]) {
        const [inner, count] = [untouched(realm, self), countOf(realm, given)]
        return createHelper(realm, inner, undefined, (_, item, index) => (index < count ? SKIP : item))
      },
      toArray: (realm, self) =>
        arrayOf(realm, collect(realm, untouched(realm, self, slotOf(self, 'generator') ? 'generator' : 'iterator'))),
      forEach: searching(
        () => false,
        () => undefined,
      ),
      some: searching(toBoolean, (found) => found !== DONE),
      every: searching(
        (answer) => !known(toBoolean(answer)),
        (found) => found === DONE,
      ),
      find: searching(toBoolean, (found) => (found === DONE ? undefined : found)),
      reduce,
    },
  },
  /** Stands for the prototypes of the iterators of arrays, strings, Maps and Sets. */
  'ListIterator.prototype': { proto: 'Iterator.prototype', anything: { next } },
  'IteratorHelper.prototype': {
    proto: 'Iterator.prototype',
    anything: {
      next,
      return(realm, self) {
        known(readBinding(realm, receiver(realm, self, 'iterator').position))
        close(realm, self as Obj)
        return record(realm, { value: undefined, done: true })
      },
    },
  },
  'Generator.prototype': {
    proto: 'Iterator.prototype',
    anything: {
      next: (realm, self, [message]) =>
        receiver(realm, self, 'generator') && stepGenerator(realm, self as Obj, message),
      return: byHand,
      throw: byHand,
    },
  },
}
