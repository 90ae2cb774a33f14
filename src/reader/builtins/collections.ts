import { blur, escape, reapplyDoubts } from '../doubt/escape.ts'
import { prototypeFor } from '../evaluate/instances.ts'
import { Obj, slotOf } from '../heap/object.ts'
import type { NativeCall } from '../heap/slot.ts'
import { Table } from '../heap/table.ts'
import { isNullish, isPrimitive, type Value } from '../heap/value.ts'
import { call } from '../operations/call.ts'
import { known } from '../operations/convert.ts'
import { collect, createIterator } from '../operations/iterate.ts'
import { get } from '../operations/properties.ts'
import type { Realm } from '../realm.ts'
import { groupsOf, withTable } from './grouping.ts'
import { type Builtin, type Builtins, callback, giveUp, type Methods, receiver } from './table.ts'

type Kind = 'Map' | 'Set' | 'WeakMap' | 'WeakSet'

function collectionClass(kind: Kind): Builtin {
  const isMap = kind.endsWith('Map')
  return {
    real: () => globalThis[kind],
    anything: kind === 'Map' ? { groupBy: (realm, _, args) => withTable(realm, 'Map', groupsOf(realm, args)) } : {},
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
  function getOrInsert(realm: Realm, self: Value, key: Value, make: () => Value): Value {
    if (isWeak && isPrimitive(key)) giveUp(realm, "a weak key that is no object isn't followed")
    const row = tableOf(realm, self).find(known(key))
    if (row) return row[1]
    const value = make()
    // Unknown code may have got hold of the map meanwhile, and would then find the value in it.
    if ((self as Obj).doubt) escape(realm, [value], (self as Obj).doubt!)
    add(realm, self, [key, value])
    reapplyDoubts(realm, self as Obj)
    return value
  }
  const insertions: Methods = {
    getOrInsert: (realm, self, [key, value]) => getOrInsert(realm, self, key, () => value),
    getOrInsertComputed(realm, self, [key, given]) {
      const fn = callback(realm, given)
      return getOrInsert(realm, self, key, () => call(realm, fn, undefined, [key === 0 ? 0 : key]))
    },
  }
  const common: Builtin = {
    real: () => globalThis[kind].prototype,
    anything: isMap ? insertions : isWeak ? {} : SET_OPERATIONS,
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

/** The keys of a Map or a Set that has its usual `size`, `has` and `keys`. No code runs while those are asked. */
function plainKeysOf(realm: Realm, value: Value): Set<Value> {
  const other = known(value)
  const kind = slotOf(other, 'Set')?.type ?? slotOf(other, 'Map')?.type
  if (
    !(other instanceof Obj) ||
    !kind ||
    other.properties.size > 0 ||
    other.proto !== realm.intrinsic(`${kind}.prototype`)
  )
    return giveUp(realm, "only a plain Set or Map is followed into a Set's methods")
  known(other.doubt)
  realm.spend(other.table!.rows.length)
  return new Set(other.table!.present.map(([key]) => key))
}

function setOperations(names: readonly (keyof Set<Value>)[]): Methods {
  const operation =
    (name: keyof Set<Value>): NativeCall =>
    (realm, self, [other]) => {
      receiver(realm, self, 'Set')
      const operate = Set.prototype[name] as (other: Set<Value>) => Set<Value> | boolean
      const result = operate.call(plainKeysOf(realm, self), plainKeysOf(realm, other))
      if (typeof result === 'boolean') return result
      const table = new Table()
      realm.allowList(result.size)
      for (const key of result) table.set(key, key)
      return withTable(realm, 'Set', table)
    }
  return Object.fromEntries(names.map((name) => [name, operation(name)]))
}

// The other set may be any object with a `has` and a `keys` of its own, which may do anything.
const SET_OPERATIONS = setOperations([
  'union',
  'intersection',
  'difference',
  'symmetricDifference',
  'isSubsetOf',
  'isSupersetOf',
  'isDisjointFrom',
])

export const collections: Builtins = Object.fromEntries(
  (['Map', 'Set', 'WeakMap', 'WeakSet'] as const).flatMap((kind) => [
    [kind, collectionClass(kind)],
    [`${kind}.prototype`, collectionPrototype(kind)],
  ]),
)
