import { escape } from '../doubt/escape.ts'
import { prototypeFor } from '../evaluate/instances.ts'
import { isFunction, type Lock, Obj, type Prototype } from '../heap/object.ts'
import { CONFIGURABLE, ENUMERABLE, MAYBE, WRITABLE } from '../heap/property.ts'
import type { NativeCall } from '../heap/slot.ts'
import { Unknown } from '../heap/unknown.ts'
import { isNullish, isPrimitive, type Key, type Value } from '../heap/value.ts'
import { requireSuccess, setOrThrow } from '../operations/assign.ts'
import { call } from '../operations/call.ts'
import { known, toKey, toObject } from '../operations/convert.ts'
import { defineProperty, lock, setPrototype } from '../operations/define.ts'
import { arrayOf, collect } from '../operations/iterate.ts'
import { inheritsFrom, prototypeOf } from '../operations/operators.ts'
import { createOwn, enumerableNames, exactKeys, getOwn, giveUpOnProxy, ownKeys } from '../operations/own.ts'
import { copyProperties, get } from '../operations/properties.ts'
import type { Realm } from '../realm.ts'
import { describeProperty, descriptorOf } from './descriptors.ts'
import { groupsOf } from './grouping.ts'
import { type Builtins, giveUp, type Methods, object } from './table.ts'

/** `Object.keys`, `values` and `entries`. */
function listing(item: (realm: Realm, key: Value, value: () => Value) => Value): NativeCall {
  return (realm, _, [source]) => {
    const from = source instanceof Unknown ? source : toObject(realm, source)
    const names = from instanceof Unknown ? from : enumerableNames(realm, from)
    if (!(names instanceof Unknown))
      return realm.array(names.map((key) => item(realm, key, () => get(realm, from, key))))
    const key = names.derive({ type: 'string' })
    return arrayOf(realm, { items: [item(realm, key, () => get(realm, from, key))], rest: names.derive() })
  }
}

export const keysWhere =
  (wanted: (key: Key) => boolean): NativeCall =>
  (realm, _, [source]) =>
    realm.array(known(exactKeys(realm, object(realm, source), wanted)))

function ownFlag(realm: Realm, holder: Value, name: Value, mask: number): Value {
  const key = toKey(realm, name)
  const property = getOwn(realm, object(realm, holder), known(key))
  if (property && property.flags & MAYBE) return property.doubt!.derive({ type: 'boolean' })
  return property !== undefined && (property.flags & mask) === mask
}

function locking(level: Lock): NativeCall {
  return (realm, _, [target]) => {
    if (target instanceof Obj) lock(realm, target, level)
    else if (target instanceof Unknown && !target.code) escape(realm, [target], target)
    return target
  }
}

function lockedAgainst(mask: number): NativeCall {
  return (realm, _, [target]) => {
    if (isPrimitive(target)) return true
    const locked = known(target)
    const keys = ownKeys(realm, locked)
    if (locked.lock !== 'frozen') known(locked.escaped ?? locked.more)
    return locked.lock !== 'open' && keys.every((key) => !(getOwn(realm, locked, key)!.flags & mask))
  }
}

export function asPrototype(realm: Realm, value: Value): Prototype {
  return value === null || !isPrimitive(value) ? value : realm.fail('TypeError', 'a prototype is an object or null')
}

export function anObject(realm: Realm, value: Value): Obj {
  return isPrimitive(value) ? realm.fail('TypeError', 'an object is needed') : known(value)
}

export function isExtensible(realm: Realm, target: Obj): boolean {
  giveUpOnProxy(realm, target)
  return target.lock === 'open' && !known(target.escaped)
}

function defineAll(realm: Realm, target: Obj, descriptors: Value): Obj {
  const from = object(realm, descriptors)
  const keys = known(exactKeys(realm, from, (_, flags) => (flags & ENUMERABLE) !== 0))
  const wanted = keys.map((key) => descriptorOf(realm, get(realm, from, key)))
  for (const [index, key] of keys.entries()) {
    requireSuccess(realm, defineProperty(realm, target, key, wanted[index]!), "the property can't be redefined")
  }
  return target
}

function tagOf(realm: Realm, self: Value): string {
  if (isNullish(self)) return self === null ? 'Null' : 'Undefined'
  const target = object(realm, self)
  const tag = known(get(realm, target, Symbol.toStringTag))
  if (typeof tag === 'string') return tag
  const { slot } = target
  if (slot?.type === 'Proxy' || slot?.type === 'library') giveUp(realm, "this object's tag isn't followed")
  if (slot?.type === 'boxed') return (typeof slot.value).replace(/^./, (first) => first.toUpperCase())
  if (target.items || isFunction(target)) return target.items ? 'Array' : 'Function'
  return slot && ['Error', 'Date', 'RegExp', 'Arguments'].includes(slot.type) ? slot.type : 'Object'
}

/** In a literal, TypeScript would give these names the types of the real methods. */
const methods = (list: readonly [string, NativeCall][]): Methods => Object.fromEntries(list)

const convert = (realm: Realm, value: Value): Value => (isNullish(value) ? realm.object() : object(realm, value))

export const objects: Builtins = {
  Object: {
    real: () => Object,
    call: (realm, _, [value]) => convert(realm, value),
    construct: (realm, [value], newTarget) =>
      newTarget === realm.intrinsic('Object')
        ? convert(realm, value)
        : realm.object(prototypeFor(realm, newTarget, 'Object')),
    inspects: {
      hasOwn: (realm, _, [target, key]) => ownFlag(realm, target, key, 0),
      is: (_, __, [left, right]) => Object.is(known(left), known(right)),
      isExtensible: (realm, _, [target]) => !isPrimitive(target) && isExtensible(realm, known(target)),
      isFrozen: lockedAgainst(WRITABLE | CONFIGURABLE),
      isSealed: lockedAgainst(CONFIGURABLE),
    },
    reads: {
      keys: listing((_, key) => key),
      values: listing((_, __, value) => value()),
      entries: listing((realm, key, value) => realm.array([key, value()])),
      fromEntries(realm, _, [entries]) {
        const made = realm.object()
        const { items, rest } = collect(realm, entries)
        for (const entry of rest ? [...items, rest] : items) {
          if (isPrimitive(entry)) realm.fail('TypeError', 'an entry is no object')
          const place =
            entry instanceof Obj && entry.file ? { file: entry.file, key: entry.node, value: entry.node } : undefined
          createOwn(realm, made, toKey(realm, get(realm, entry, '0')), get(realm, entry, '1'), place)
        }
        return made
      },
      getOwnPropertyNames: keysWhere((key) => typeof key === 'string'),
      getOwnPropertySymbols: keysWhere((key) => typeof key === 'symbol'),
      getOwnPropertyDescriptor: (realm, _, [target, key]) => describeProperty(realm, object(realm, target), key),
      getOwnPropertyDescriptors(realm, _, [source]) {
        const from = object(realm, source)
        const made = realm.object()
        for (const key of known(exactKeys(realm, from, () => true)))
          createOwn(realm, made, key, describeProperty(realm, from, key))
        return made
      },
      getPrototypeOf: (realm, _, [target]) => prototypeOf(realm, object(realm, target)),
    },
    anything: {
      groupBy(realm, _, args) {
        const groups = groupsOf(realm, args, (key) => toKey(realm, key))
        const made = realm.object(null)
        for (const [key, group] of groups.present) createOwn(realm, made, key as Key, group)
        return made
      },
      assign(realm, _, [first, ...sources]) {
        const target = first instanceof Unknown ? first : toObject(realm, first)
        for (const source of sources) {
          copyProperties(realm, source, (key, value, place) => setOrThrow(realm, target, key, value, place))
        }
        return target
      },
      create(realm, _, [proto, descriptors]) {
        const made = realm.object(asPrototype(realm, proto))
        return descriptors === undefined ? made : defineAll(realm, made, descriptors)
      },
      defineProperty(realm, _, [target, key, descriptor]) {
        const worked = defineProperty(
          realm,
          anObject(realm, target),
          toKey(realm, key),
          descriptorOf(realm, descriptor),
        )
        requireSuccess(realm, worked, "the property can't be redefined")
        return target
      },
      defineProperties: (realm, _, [target, descriptors]) => defineAll(realm, anObject(realm, target), descriptors),
      freeze: locking('frozen'),
      seal: locking('sealed'),
      preventExtensions: locking('closed'),
      setPrototypeOf(realm, _, [target, proto]) {
        const worked = isPrimitive(target) || setPrototype(realm, known(target), asPrototype(realm, proto))
        requireSuccess(realm, worked, "the prototype can't be changed")
        return target
      },
    },
  },
  'Object.prototype': {
    real: () => Object.prototype,
    proto: null,
    inspects: methods([
      ['hasOwnProperty', (realm, self, [key]) => ownFlag(realm, self, key, 0)],
      ['propertyIsEnumerable', (realm, self, [key]) => ownFlag(realm, self, key, ENUMERABLE)],
      ['isPrototypeOf', (realm, self, [value]) => inheritsFrom(realm, value, self)],
      ['toString', (realm, self) => `[object ${tagOf(realm, self)}]`],
    ]),
    anything: methods([
      ['valueOf', (realm, self) => object(realm, self)],
      ['toLocaleString', (realm, self) => call(realm, get(realm, self, 'toString'), self, [])],
    ]),
    getters: { ['__proto__']: (realm, self) => prototypeOf(realm, object(realm, self)) },
    setters: {
      ['__proto__'](realm, self, [proto]) {
        if (isPrimitive(self) || (proto !== null && isPrimitive(proto))) return
        requireSuccess(realm, setPrototype(realm, known(self), proto), "the prototype can't be changed")
      },
    },
  },
}
