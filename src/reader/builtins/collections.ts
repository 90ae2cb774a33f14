import { blur } from '../doubt/escape.ts'
import { stepGenerator } from '../evaluate/generators.ts'
import { prototypeFor } from '../evaluate/instances.ts'
import type { Obj } from '../heap/object.ts'
import type { NativeCall } from '../heap/slot.ts'
import { Table } from '../heap/table.ts'
import { isNullish, isPrimitive, type Value } from '../heap/value.ts'
import { call } from '../operations/call.ts'
import { known } from '../operations/convert.ts'
import { advance, collect, createIterator, DONE, Rest } from '../operations/iterate.ts'
import { get, record } from '../operations/properties.ts'
import type { Realm } from '../realm.ts'
import { type Builtin, type Builtins, callback, giveUp, type Methods, receiver } from './table.ts'

type Kind = 'Map' | 'Set' | 'WeakMap' | 'WeakSet'

function collectionClass(kind: Kind): Builtin {
  const isMap = kind.endsWith('Map')
  return {
    real: () => globalThis[kind],
    newer: isMap ? ['groupBy'] : [],
    construct(realm, [source], newTarget) {
      const made = realm.object(prototypeFor(realm, newTarget, kind), { type: kind })
      made.table = new Table()
      if (isNullish(source)) return made
      const add = get(realm, made, isMap ? 'set' : 'add')
      const { items, rest } = collect(realm, source)
      if (rest) blur(realm, made, rest, [rest])
      for (const item of items) {
        if (isMap && isPrimitive(item)) realm.fail('TypeError', 'an entry is no object')
        call(realm, add, made, isMap ? [get(realm, item, '0'), get(realm, item, '1')] : [item])
      }
      return made
    },
  }
}

function collectionPrototype(kind: Kind): Builtin {
  const isMap = kind.endsWith('Map')
  const isWeak = kind.startsWith('Weak')
  const tableOf = (realm: Realm, self: Value): Table => {
    receiver(realm, self, kind)
    known((self as Obj).doubt)
    return (self as Obj).table!
  }
  const change = (realm: Realm, self: Value): Table => {
    tableOf(realm, self)
    realm.journal.write(self as Obj)
    return (self as Obj).table!
  }
  const add: NativeCall = (realm, self, [key, value]) => {
    if (isWeak && isPrimitive(key) && typeof key !== 'symbol') realm.fail('TypeError', 'a weak key is no object')
    const table = change(realm, self)
    table.set(known(key), isMap ? value : key === 0 ? 0 : key)
    realm.allowList(table.rows.length)
    realm.spend(typeof key === 'string' ? 8 + (key.length >> 4) : 8)
    return self
  }
  const iterating =
    (yields: 'keys' | 'values' | 'entries'): NativeCall =>
    (realm, self) =>
      receiver(realm, self, kind) && createIterator(realm, self as Obj, yields)
  const lookUp: Methods = isMap ? { get: (realm, self, [key]) => tableOf(realm, self).find(known(key))?.[1] } : {}
  const common: Builtin = {
    real: () => globalThis[kind].prototype,
    newer: isMap ? ['getOrInsert', 'getOrInsertComputed'] : isWeak ? [] : SET_OPERATIONS,
    inspects: { has: (realm, self, [key]) => tableOf(realm, self).find(known(key)) !== undefined },
    reads: lookUp,
    changes: { [isMap ? 'set' : 'add']: add, delete: (realm, self, [key]) => change(realm, self).delete(known(key)) },
  }
  if (isWeak) return common
  const clear: NativeCall = (realm, self) => {
    const table = change(realm, self)
    realm.spend(table.rows.length)
    for (const [key] of table.present) table.delete(key)
  }
  const forEach: NativeCall = (realm, self, [fn, thisArgument]) => {
    for (let index = 0; index < tableOf(realm, self).rows.length; index++) {
      const row = tableOf(realm, self).rows[index]
      realm.spend(1)
      if (row) call(realm, callback(realm, fn), thisArgument, [row[1], row[0], self])
    }
  }
  const iterators = { keys: iterating('keys'), values: iterating('values'), entries: iterating('entries') }
  return {
    ...common,
    getters: { size: (realm, self) => tableOf(realm, self).size },
    reads: { ...lookUp, ...iterators, [Symbol.iterator]: iterators[isMap ? 'entries' : 'values'] },
    visits: { forEach },
    changes: { ...common.changes, clear },
  }
}

const SET_OPERATIONS = 'union intersection difference symmetricDifference isSubsetOf isSupersetOf isDisjointFrom'.split(
  ' ',
)
const ITERATOR_HELPERS = 'map filter take drop flatMap reduce toArray forEach some every find constructor'.split(' ')

const byHand: NativeCall = (realm) => giveUp(realm, "ending a generator by hand isn't followed")

export const collections: Builtins = {
  ...Object.fromEntries(
    (['Map', 'Set', 'WeakMap', 'WeakSet'] as const).flatMap((kind) => [
      [kind, collectionClass(kind)],
      [`${kind}.prototype`, collectionPrototype(kind)],
    ]),
  ),
  'Iterator.prototype': {
    newer: [...ITERATOR_HELPERS, Symbol.toStringTag],
    anything: { [Symbol.iterator]: (_, self) => self },
  },
  /** Stands for the prototypes of the iterators of arrays, strings, Maps and Sets. */
  'ListIterator.prototype': {
    proto: 'Iterator.prototype',
    anything: {
      next(realm, self) {
        receiver(realm, self, 'iterator')
        const item = advance(realm, self as Obj)
        if (item instanceof Rest)
          return record(realm, { value: item.each, done: item.each.derive({ type: 'boolean' }) })
        return record(realm, { value: item === DONE ? undefined : item, done: item === DONE })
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
