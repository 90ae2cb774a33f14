import { contentsOf, escape } from '../doubt/escape.ts'
import { forEachOption, forkValue, isChoice, mayThrow } from '../doubt/paths.ts'
import { hasGetter, holdingMembers } from '../doubt/held.ts'
import { either } from '../doubt/either.ts'
import { Obj, type Prototype, slotOf } from '../heap/object.ts'
import { ACCESSOR, ENUMERABLE, LOOSE, MAYBE, PLAIN, type Property } from '../heap/property.ts'
import { Unknown } from '../heap/unknown.ts'
import { indexOf, isNullish, type Key, type Place, type Primitive, type Value } from '../heap/value.ts'
import type { Realm } from '../realm.ts'
import { call } from './call.ts'
import { toBoolean, toObject } from './convert.ts'
import { createOwn, getOwn, isPlainData, moreKeys, ownKeys, putOwn } from './own.ts'

const PROTOTYPES: Readonly<Record<string, string>> = {
  string: 'String.prototype',
  number: 'Number.prototype',
  boolean: 'Boolean.prototype',
  bigint: 'BigInt.prototype',
  symbol: 'Symbol.prototype',
}

export const prototypeOfPrimitive = (realm: Realm, value: Primitive): Obj => realm.intrinsic(PROTOTYPES[typeof value]!)

export const describeKey = (key: Key | Unknown): string => (typeof key === 'string' ? `\`${key}\`` : 'a property')

export function get(realm: Realm, target: Value, key: Key | Unknown, receiver: Value = target): Value {
  if (typeof key !== 'object' && target instanceof Obj) return lookUp(realm, target, key, receiver)
  if (isNullish(target)) realm.fail('TypeError', `${describeKey(key)} is read from ${target}`)
  if (typeof key === 'object' || typeof target === 'object') return getInDoubt(realm, target, key, receiver)
  if (typeof target === 'string') {
    if (key === 'length') return target.length
    if (indexOf(key) >= 0) return target[indexOf(key)]
  }
  return lookUp(realm, prototypeOfPrimitive(realm, target), key, receiver)
}

/** The target is unknown, or the key is. */
function getInDoubt(realm: Realm, target: Value, key: Key | Unknown, receiver: Value): Value {
  if (isChoice(target)) return forEachOption(realm, target, (option) => get(realm, option, key))
  if (key instanceof Unknown) {
    if (key.options) return forEachOption(realm, key, (option) => get(realm, target, option as Key, receiver))
    return getAnywhere(realm, target, key)
  }
  const unknown = target as Unknown
  if (!unknown.type || unknown.type === 'primitive') mayThrow(realm, unknown)
  return holdingMembers(realm, unknown.part(), key)
}

function lookUp(realm: Realm, start: Prototype, key: Key, receiver: Value): Value {
  let holder = start
  for (; holder instanceof Obj; holder = holder.proto) {
    if (holder.slot?.type === 'Proxy') return lookThrough(realm, holder, holder.slot.target, key, receiver)
    const property = getOwn(realm, holder, key)
    if (!property) continue
    return property.flags & MAYBE
      ? lookAtAndPast(realm, holder, property, key, receiver)
      : valueOfProperty(realm, property, receiver)
  }
  return holder ? holdingMembers(realm, holder.part(), key) : undefined
}

const lookThrough = (realm: Realm, proxy: Obj, target: Obj, key: Key, receiver: Value): Value =>
  trap(realm, proxy, 'get', [key, receiver], () => lookUp(realm, target, key, receiver))

/** For a property that may be absent. */
function lookAtAndPast(realm: Realm, holder: Obj, property: Property, key: Key, receiver: Value): Value {
  const { proto } = holder
  // Unknown code may have put a getter there, which would be handed the receiver.
  if (property.flags & LOOSE && holder !== receiver && holder.escaped) escape(realm, [receiver], holder.escaped)
  if (property.flags & LOOSE && proto instanceof Obj && proto.born.module === realm.world) return property.value
  const arms = [() => valueOfProperty(realm, property, receiver), () => lookUp(realm, proto, key, receiver)]
  return forkValue(realm, property.doubt!.placedAt(realm.here()), arms)
}

export function valueOfProperty(realm: Realm, { flags, value, getter }: Property, receiver: Value): Value {
  if (!(flags & ACCESSOR)) return value instanceof Unknown ? value.placedAt(realm.here()) : value
  return getter === undefined ? undefined : call(realm, getter, receiver, [])
}

export function trap(realm: Realm, proxy: Obj, name: string, args: readonly Value[], otherwise: () => Value): Value {
  const { target, handler } = slotOf(proxy, 'Proxy')!
  const method = get(realm, handler, name)
  return isNullish(method) ? otherwise() : call(realm, method, handler, [target, ...args])
}

/** Reads under a key that could be any. */
function getAnywhere(realm: Realm, target: Value, key: Unknown): Unknown {
  for (let holder = target; holder instanceof Obj && holder.born.module !== realm.world; holder = holder.proto) {
    realm.spend(holder.size)
    if (holder.slot?.type === 'Proxy' || hasGetter(holder)) escape(realm, [target], key)
  }
  return holdingMembers(realm, key.madeFrom([target]))
}

export function has(realm: Realm, target: Value, key: Key | Unknown): boolean | Unknown {
  if (key instanceof Unknown) return key.madeFrom([target], 'boolean')
  let holder = target
  let doubt: Unknown | undefined
  for (; holder instanceof Obj; holder = holder.proto) {
    const { slot } = holder
    if (slot?.type === 'Proxy') return toBoolean(trap(realm, holder, 'has', [key], () => has(realm, slot.target, key)))
    const property = getOwn(realm, holder, key)
    if (property && !(property.flags & MAYBE)) return true
    doubt ??= property?.doubt
  }
  return (holder instanceof Unknown ? holder : doubt?.placedAt(realm.here()))?.derive({ type: 'boolean' }) ?? false
}

type Write = (key: Key | Unknown, value: Value, place?: Place) => undefined

/** Hands each own enumerable property to `write`, as a spread and `Object.assign` do. */
export function copyProperties(realm: Realm, source: Value, write: Write, except?: readonly Key[]): undefined {
  if (isNullish(source)) return
  if (isChoice(source)) return void forEachOption(realm, source, (one) => copyProperties(realm, one, write, except))
  if (source instanceof Unknown) return write(source.derive(), holdingMembers(realm, source.part()))
  const from = toObject(realm, source)
  const keys = ownKeys(realm, from)
  const more = moreKeys(from)
  if (more)
    write(
      more.derive(),
      contentsOf(from).reduce((all, item) => either(all, item, more), more),
    )
  for (const key of keys) {
    const property = except?.includes(key) ? undefined : getOwn(realm, from, key)
    if (!property || !(property.flags & ENUMERABLE)) continue
    const copy = () => write(key, valueOfProperty(realm, property, from), property.place)
    const { flags, doubt } = property
    if (flags & MAYBE) forkValue(realm, doubt!, [copy, () => undefined])
    else {
      // Writing it on one path only, and then again, carries over the doubt about its position.
      if (doubt && !(flags & ACCESSOR)) forkValue(realm, doubt, [copy, () => undefined])
      copy()
    }
  }
}

export function spreadInto(realm: Realm, target: Obj, source: Value, except?: readonly Key[]): void {
  if (!except && isPlainData(source)) {
    realm.spend(source.size)
    return source.properties.forEach((property, key) => putOwn(realm, target, key, property))
  }
  copyProperties(realm, source, (key, value, place) => createOwn(realm, target, key, value, place), except)
}

/** A plain object with these properties. */
export function record(realm: Realm, entries: Readonly<Record<string, Value>>): Obj {
  const object = realm.object()
  for (const key of Object.keys(entries)) object.toChange().set(key, { value: entries[key], flags: PLAIN })
  return object
}
