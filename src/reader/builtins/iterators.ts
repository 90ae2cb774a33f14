import { escape } from '../doubt/escape.ts'
import { stepGenerator } from '../evaluate/generators.ts'
import { prototypeFor } from '../evaluate/instances.ts'
import { isFunction, Obj, slotOf } from '../heap/object.ts'
import type { Binding } from '../heap/scope.ts'
import type { NativeCall } from '../heap/slot.ts'
import { Unknown } from '../heap/unknown.ts'
import { isNullish, type Value } from '../heap/value.ts'
import { call, callUnknown } from '../operations/call.ts'
import { known, toBoolean, toNumber } from '../operations/convert.ts'
import { advance, arrayOf, callNext, collect, DONE, Rest } from '../operations/iterate.ts'
import { get, record } from '../operations/properties.ts'
import { readBinding, writeBinding } from '../operations/variables.ts'
import type { Realm } from '../realm.ts'
import { type Builtins, giveUp, receiver } from './table.ts'

const SKIP = Symbol('skip')

/** What one of `map`, `filter`, `take` and `drop` makes of an item. */
type Stage = (realm: Realm, item: Value, index: number) => Value | Rest

/** A helper calls the `next` and the `return` that it finds, so it is only followed where those are the usual ones. */
const isUsual = (realm: Realm, iterator: Value): iterator is Obj =>
  iterator instanceof Obj &&
  (iterator.slot?.type === 'iterator' || iterator.slot?.type === 'generator') &&
  !iterator.doubt &&
  iterator.properties.size === 0 &&
  iterator.proto instanceof Obj &&
  iterator.proto.born.module === realm.world

function untouched(realm: Realm, self: Value): Obj {
  const iterator = known(self)
  return isUsual(realm, iterator) ? iterator : giveUp(realm, "a helper of this iterator isn't followed")
}

/** The real ones close the iterator before they throw. */
const functionOf = (realm: Realm, value: Value): Value =>
  isFunction(value) || value instanceof Unknown ? value : giveUp(realm, 'a function is needed')

function countOf(realm: Realm, value: Value): number {
  const count = Math.trunc(known(toNumber(realm, value)))
  return count >= 0 ? count : giveUp(realm, 'a count is needed')
}

const pull = (realm: Realm, iterator: Obj): Value | Rest =>
  slotOf(iterator, 'generator') ? callNext(realm, iterator, get(realm, iterator, 'next')) : advance(realm, iterator)

/** The helpers and the generator in a chain that ends with this iterator. Those of lists can't be closed. */
function* closableFrom(iterator: Obj): Generator<Obj> {
  const inner = slotOf(iterator, 'iterator')?.inner
  if (inner || slotOf(iterator, 'generator')) yield iterator
  if (inner) yield* closableFrom(inner)
}

const stateOf = (iterator: Obj): Binding =>
  slotOf(iterator, 'generator')?.hasStarted ?? slotOf(iterator, 'iterator')!.position

function close(realm: Realm, iterator: Obj): void {
  for (const one of closableFrom(iterator)) {
    if (!slotOf(one, 'generator')) writeBinding(realm, stateOf(one), Infinity)
    // One that hasn't ended may still have a `finally` to run.
    else if (readBinding(realm, stateOf(one)) !== true) call(realm, get(realm, one, 'return'), one, [])
  }
}

/** A callback that throws closes the helpers, and one that uses them throws, so meanwhile their places are unknown. */
function whileBusy(realm: Realm, iterator: Obj, work: () => Value): Value {
  const positions = Array.from(closableFrom(iterator), stateOf)
  const before = positions.map((position) => readBinding(realm, position))
  for (const position of positions) writeBinding(realm, position, realm.unknown('the iterator is in use', 'primitive'))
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
      const item = (index as number) < limit ? pull(now, inner) : DONE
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
    const item = pull(realm, iterator)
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

/** It gives a built-in iterator back as it is. Any other would be wrapped, which isn't followed. */
const from: NativeCall = (realm, _, [source]) => {
  if (typeof known(source) !== 'string' && !(source instanceof Obj)) realm.fail('TypeError', 'that is no iterator')
  const method = known(get(realm, source, Symbol.iterator))
  const iterator = isNullish(method) ? source : call(realm, method, source, [])
  return isUsual(realm, iterator)
    ? iterator
    : callUnknown(realm, realm.unknown("`Iterator.from` isn't followed for an iterator of your own"), [iterator])
}

export const iterators: Builtins = {
  Iterator: {
    real: () => Iterator,
    construct: (realm, _, newTarget) =>
      newTarget === realm.intrinsic('Iterator')
        ? realm.fail('TypeError', '`Iterator` is only for extending')
        : realm.object(prototypeFor(realm, newTarget, 'Iterator')),
    anything: { from },
  },
  'Iterator.prototype': {
    newer: ['flatMap', Symbol.toStringTag, Symbol.dispose],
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
      toArray: (realm, self) => arrayOf(realm, collect(realm, untouched(realm, self))),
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
