import { prototypeFor } from '../evaluate/instances.ts'
import { Obj, slotOf } from '../heap/object.ts'
import type { NativeCall } from '../heap/slot.ts'
import { Unknown } from '../heap/unknown.ts'
import { isNullish, type Value } from '../heap/value.ts'
import { call } from '../operations/call.ts'
import { known, toBoolean, toNumber, toText, unanimous } from '../operations/convert.ts'
import { arrayOf, collect, createIterator } from '../operations/iterate.ts'
import { strictlyEqual } from '../operations/operators.ts'
import { get } from '../operations/properties.ts'
import type { Realm } from '../realm.ts'
import { callbackMethods, flatten } from './array-callbacks.ts'
import { arrayLike, itemsOf, itemsToChange } from './lists.ts'
import { type Builtins, giveUp, integer, object, text } from './table.ts'

function isArray(value: Value): boolean | Unknown {
  if (value instanceof Unknown)
    return !value.isPrimitive && (unanimous(value, isArray) ?? value.derive({ type: 'boolean' }))
  return value instanceof Obj && (value.items !== undefined || isArray(slotOf(value, 'Proxy')?.target))
}

const integers = (realm: Realm, args: readonly Value[]) =>
  args.map((arg) => (arg === undefined ? undefined : integer(realm, arg))) as [number, number, number]

/** Lends the items to a real method, which moves them about and never looks inside them. */
function inPlace(
  work: (realm: Realm, items: Value[], args: readonly Value[], self: Value) => Value,
  mustWrite = true,
): NativeCall {
  return (realm, self, args) => {
    const items = itemsToChange(realm, self, mustWrite)
    realm.spend(items.length >> 5)
    realm.allowList(items.length + args.length)
    return work(realm, items, args, self)
  }
}

function splice(realm: Realm, items: Value[], args: readonly Value[]): Value[] {
  const start = integer(realm, args[0])
  const count = args.length < 2 ? args.length * items.length : integer(realm, args[1])
  return items.splice(start, count, ...args.slice(2))
}

function sorted(realm: Realm, items: readonly Value[], compare: Value): Value[] {
  const byText = (left: Value, right: Value): number => {
    const [first, second] = [text(realm, left), text(realm, right)]
    realm.spend(1 + (first.length >> 5))
    return first < second ? -1 : Number(first > second)
  }
  const byCallback = (left: Value, right: Value): number =>
    known(toNumber(realm, call(realm, compare, undefined, [left, right])))
  // An unknown item may be undefined, which sorts last without a comparison.
  for (const item of items) if (item instanceof Unknown && (!item.type || item.type === 'primitive')) known(item)
  return items.slice().sort(compare === undefined ? byText : byCallback)
}

function search(
  realm: Realm,
  self: Value,
  args: readonly Value[],
  method: 'indexOf' | 'lastIndexOf' | 'includes',
): Value {
  const items = itemsOf(realm, self)
  const [wanted] = args
  realm.spend(items.length >> 1)
  const doubt = items.map((item) => strictlyEqual(item, wanted)).find((answer) => answer instanceof Unknown)
  const from = args.length > 1 ? [integer(realm, args[1])] : []
  const found = items[method](wanted, ...from)
  if (doubt && (found !== true || wanted instanceof Unknown)) known(doubt)
  return found
}

function join(realm: Realm, self: Value, separator: string): Value {
  const parts = Array.from(itemsOf(realm, self), (item) => (isNullish(item) ? '' : toText(realm, item))).map(known)
  realm.allowString(parts.reduce((sum, part) => sum + part.length + separator.length, 0))
  realm.spend(parts.length)
  return parts.join(separator)
}

function concat(realm: Realm, self: Value, args: readonly Value[]): Value {
  let items: Value[] = []
  for (const part of [object(realm, self), ...args]) {
    const told = part instanceof Obj && !part.doubt ? get(realm, part, Symbol.isConcatSpreadable) : undefined
    const added = known(told === undefined ? isArray(part) : toBoolean(told)) ? itemsOf(realm, part) : [part]
    realm.allowList(items.length + added.length)
    realm.spend(items.length >> 3)
    items = items.concat(added)
  }
  return arrayLike(realm, self, items)
}

function create(realm: Realm, args: readonly Value[]): Obj {
  if (args.length !== 1 || typeof known(args[0]) !== 'number') return realm.array([...args])
  const length = args[0] as number
  if (length >>> 0 !== length) realm.fail('RangeError', 'that is no length for an array')
  realm.allowList(length)
  return realm.array(Object.assign([], { length }))
}

function from(realm: Realm, self: Value, [source, map, receiver]: readonly Value[]): Value {
  if (self instanceof Obj && self !== realm.intrinsic('Array')) giveUp(realm, "a subclass of Array isn't followed")
  const isIterable = source instanceof Unknown || !isNullish(known(get(realm, source, Symbol.iterator)))
  if (map === undefined)
    return isIterable ? arrayOf(realm, collect(realm, source)) : realm.array(Array.from(itemsOf(realm, source)))
  const mapped: Value[] = []
  const add = (item: Value): number => mapped.push(call(realm, map, receiver, [item, mapped.length]))
  // Each call comes before the next item is taken, and may change what that is.
  if (isIterable) known(collect(realm, source, Infinity, add).rest)
  else for (const item of itemsOf(realm, source)) add(item)
  return realm.array(mapped)
}

const iterating =
  (yields: 'keys' | 'values' | 'entries'): NativeCall =>
  (realm, self) =>
    createIterator(realm, object(realm, self), yields)

export const arrays: Builtins = {
  Array: {
    real: () => Array,
    newer: ['fromAsync'],
    call: (realm, _, args) => create(realm, args),
    construct: (realm, args, newTarget) =>
      Object.assign(create(realm, args), { proto: prototypeFor(realm, newTarget, 'Array') }),
    inspects: { isArray: (_, __, [value]) => isArray(value) },
    reads: { of: (realm, _, args) => realm.array([...args]) },
    visits: { from },
  },
  'Array.prototype': {
    real: () => Array.prototype,
    inspects: {
      includes: (realm, self, args) => search(realm, self, args, 'includes'),
      indexOf: (realm, self, args) => search(realm, self, args, 'indexOf'),
      lastIndexOf: (realm, self, args) => search(realm, self, args, 'lastIndexOf'),
      join: (realm, self, [separator = ',']) => join(realm, self, text(realm, separator)),
      toString: (realm: Realm, self: Value) => call(realm, get(realm, self, 'join'), self, []),
    },
    reads: {
      at: (realm, self, [index]) => itemsOf(realm, self).at(integer(realm, index)),
      concat,
      flat: (realm, self, [depth = 1]) =>
        arrayLike(realm, self, flatten(realm, itemsOf(realm, self), integer(realm, depth))),
      slice: (realm, self, args) =>
        arrayLike(realm, self, itemsOf(realm, self).slice(...(integers(realm, args) as number[]))),
      toReversed: (realm, self) => realm.array(itemsOf(realm, self).toReversed()),
      toSpliced(realm, self, args) {
        const items = Array.from(itemsOf(realm, self))
        splice(realm, items, args)
        return realm.array(items)
      },
      with(realm, self, [position, value]) {
        const [items, index] = [itemsOf(realm, self), integer(realm, position)]
        if (index >= items.length || index < -items.length) realm.fail('RangeError', 'there is no such index')
        return realm.array(items.with(index, value))
      },
      keys: iterating('keys'),
      values: iterating('values'),
      entries: iterating('entries'),
      [Symbol.iterator]: iterating('values'),
    },
    visits: {
      ...callbackMethods,
      toSorted: (realm, self, [compare]) => realm.array(sorted(realm, Array.from(itemsOf(realm, self)), compare)),
    },
    changes: {
      push(realm, self, args) {
        if (self instanceof Obj && self.lock !== 'open' && args.length > 0)
          realm.fail('TypeError', "the array can't grow")
        const items = itemsToChange(realm, self)
        realm.allowList(items.length + args.length)
        for (const item of args) items.push(item)
        return items.length
      },
      pop: (realm, self) => itemsToChange(realm, self).pop(),
      shift: inPlace((_, items) => items.shift()),
      unshift: inPlace((_, items, args) => items.unshift(...args)),
      splice: inPlace((realm, items, args, self) => arrayLike(realm, self, splice(realm, items, args))),
      reverse: inPlace((_, items, __, self) => items.reverse() && self),
      fill: inPlace(
        (realm, items, [value, ...range], self) => items.fill(value, ...(integers(realm, range) as number[])) && self,
        false,
      ),
      copyWithin: inPlace((realm, items, args, self) => items.copyWithin(...integers(realm, args)) && self, false),
    },
    anything: {
      sort(realm, self, [compare]) {
        const items = sorted(realm, itemsOf(realm, self), compare)
        itemsToChange(realm, self)
        return Object.assign(self as Obj, { items })
      },
    },
  },
}
