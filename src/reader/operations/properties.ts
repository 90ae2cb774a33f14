import { contentsOf, escape, loosenProperty, referencesOf } from '../doubt/escape.ts'
import { forEachOption, forkValue, isChoice, mayThrow } from '../doubt/paths.ts'
import { either } from '../doubt/either.ts'
import { Obj, slotOf } from '../heap/object.ts'
import {
  ACCESSOR,
  DOUBTS,
  ENUMERABLE,
  LOOSE,
  looseProperty,
  MAYBE,
  PLAIN,
  type Property,
  WRITABLE,
} from '../heap/property.ts'
import { Unknown } from '../heap/unknown.ts'
import { indexOf, isNullish, type Key, type Place, type Primitive, type Value } from '../heap/value.ts'
import type { Realm } from '../realm.ts'
import { call } from './call.ts'
import { toBoolean, toObject } from './convert.ts'
import { createOwn, getOwn, isPlainData, moreKeys, ownKeys, putAnywhere, putOwn } from './own.ts'
import { writeBinding } from './variables.ts'

const PROTOTYPES: Readonly<Record<string, string>> = {
  string: 'String.prototype',
  number: 'Number.prototype',
  boolean: 'Boolean.prototype',
  bigint: 'BigInt.prototype',
  symbol: 'Symbol.prototype',
}

export const prototypeOfPrimitive = (realm: Realm, value: Primitive): Obj => realm.intrinsic(PROTOTYPES[typeof value]!)

const describe = (key: Key | Unknown): string => (typeof key === 'string' ? `\`${key}\`` : 'a property')

export function get(realm: Realm, target: Value, key: Key | Unknown, receiver: Value = target): Value {
  if (target instanceof Obj && !(key instanceof Unknown)) return lookUp(realm, target, key, receiver)
  if (isNullish(target)) realm.fail('TypeError', `${describe(key)} is read from ${target}`)
  if (isChoice(target)) return forEachOption(realm, target, (option) => get(realm, option, key))
  if (key instanceof Unknown) {
    if (key.options) return forEachOption(realm, key, (option) => get(realm, target, option as Key, receiver))
    return getAnywhere(realm, target, key)
  }
  if (target instanceof Unknown) {
    if (!target.type || target.type === 'primitive') mayThrow(realm, target)
    return target.part()
  }
  if (typeof target === 'string') {
    if (key === 'length') return target.length
    if (indexOf(key) >= 0) return target[indexOf(key)]
  }
  return lookUp(realm, prototypeOfPrimitive(realm, target as Primitive), key, receiver)
}

function lookUp(realm: Realm, start: Value, key: Key, receiver: Value): Value {
  let holder = start
  for (; holder instanceof Obj; holder = holder.proto) {
    if (holder.slot?.type === 'Proxy') {
      const { target } = holder.slot
      return trap(realm, holder, 'get', [key, receiver], () => lookUp(realm, target, key, receiver))
    }
    const property = getOwn(realm, holder, key)
    if (!property) continue
    if (!(property.flags & MAYBE)) return valueOfProperty(realm, property, receiver)
    const { proto } = holder
    // Unknown code may have put a getter there, which would be handed the receiver.
    if (property.flags & LOOSE && holder !== receiver && holder.escaped) escape(realm, [receiver], holder.escaped)
    if (property.flags & LOOSE && proto instanceof Obj && proto.born.module === realm.world) return property.value
    const arms = [() => valueOfProperty(realm, property, receiver), () => lookUp(realm, proto, key, receiver)]
    return forkValue(realm, property.doubt!.placedAt(realm.here()), arms)
  }
  return holder instanceof Unknown ? holder.part() : undefined
}

export function valueOfProperty(realm: Realm, { flags, value, getter }: Property, receiver: Value): Value {
  if (!(flags & ACCESSOR)) return value instanceof Unknown ? value.placedAt(realm.here()) : value
  return getter === undefined ? undefined : call(realm, getter, receiver, [])
}

function trap(realm: Realm, proxy: Obj, name: string, args: readonly Value[], otherwise: () => Value): Value {
  const { target, handler } = slotOf(proxy, 'Proxy')!
  const method = get(realm, handler, name)
  return isNullish(method) ? otherwise() : call(realm, method, handler, [target, ...args])
}

/** Reads under a key that could be any. */
function getAnywhere(realm: Realm, target: Value, key: Unknown): Unknown {
  for (let holder = target; holder instanceof Obj && holder.born.module !== realm.world; holder = holder.proto) {
    realm.spend(holder.size)
    const hasGetter = holder.slot?.type === 'Proxy' || [...holder.properties.values()].some(({ getter }) => getter)
    if (hasGetter) escape(realm, [target], key)
  }
  return key.madeFrom([target])
}

/** Assigns to a property. Gives whether that worked. */
export function set(
  realm: Realm,
  target: Value,
  key: Key | Unknown,
  value: Value,
  place?: Place,
  receiver = target,
): Value {
  if (isNullish(target)) realm.fail('TypeError', `${describe(key)} is set on ${target}`)
  if (isChoice(target)) return forEachOption(realm, target, (option) => set(realm, option, key, value, place))
  if (target instanceof Unknown) {
    escape(realm, [target, value], target.via('it is written to here', realm.here()))
    mayThrow(realm, target)
    return target.derive({ type: 'boolean' })
  }
  if (!(target instanceof Obj)) return false
  if (!(key instanceof Unknown)) return assign(realm, target, key, value, place, receiver)
  if (key.options) return forEachOption(realm, key, (option) => set(realm, target, option as Key, value, place))
  for (let holder = target.proto; holder instanceof Obj && holder.born.module !== realm.world; holder = holder.proto) {
    if ([...holder.properties.values()].some(({ setter }) => setter)) escape(realm, [target], key)
  }
  putAnywhere(realm, target, key, value)
  return key.derive({ type: 'boolean' })
}

function assign(realm: Realm, start: Value, key: Key, value: Value, place: Place | undefined, receiver: Value): Value {
  let holder = start
  for (; holder instanceof Obj; holder = holder.proto) {
    const { slot, proto } = holder
    if (slot?.type === 'Module') return false
    if (slot?.type === 'Proxy') {
      const forward = () => assign(realm, slot.target, key, value, place, receiver === holder ? slot.target : receiver)
      return trap(realm, holder, 'set', [key, value, receiver], forward)
    }
    const property = getOwn(realm, holder, key)
    if (!property) continue
    if (property.flags & LOOSE && holder.escaped) return assignBlindly(realm, receiver, key, value, holder.escaped)
    // A key that it may or may not have is written the same way in both cases, unless a prototype has a say.
    const isPlain = (property.flags & (WRITABLE | ACCESSOR)) === WRITABLE && holder.lock === 'open'
    if (isPlain && property.flags & MAYBE && (property.flags & PLAIN) === PLAIN && isInert(proto, key)) {
      return store(realm, receiver, key, value, place)
    }
    const onFound = (): Value => {
      if (!(property.flags & ACCESSOR))
        return property.flags & WRITABLE ? store(realm, receiver, key, value, place) : false
      if (property.setter !== undefined) call(realm, property.setter, receiver, [value])
      return property.setter !== undefined
    }
    if (!(property.flags & MAYBE)) return onFound()
    return forkValue(realm, property.doubt!, [onFound, () => assign(realm, proto, key, value, place, receiver)])
  }
  if (holder instanceof Unknown) return assignBlindly(realm, receiver, key, value, holder)
  return store(realm, receiver, key, value, place)
}

/** Whether a prototype chain is certain not to have a key. */
function isInert(proto: Value, key: Key): boolean {
  if (!(proto instanceof Obj)) return proto === null
  return !proto.properties.has(key) && !proto.doubt && proto.slot?.type !== 'Proxy' && isInert(proto.proto, key)
}

/** There may be a setter that we can't see. */
function assignBlindly(realm: Realm, receiver: Value, key: Key, value: Value, cause: Unknown): Unknown {
  if (receiver instanceof Obj && !receiver.escaped) loosenProperty(realm, receiver, key, cause)
  escape(realm, [value], cause)
  return cause.derive({ type: 'boolean' })
}

function store(realm: Realm, receiver: Value, key: Key, value: Value, place: Place | undefined): Value {
  if (!(receiver instanceof Obj)) return receiver instanceof Unknown && set(realm, receiver, key, value)
  const old = getOwn(realm, receiver, key)
  if (old ? (old.flags & (WRITABLE | ACCESSOR)) !== WRITABLE : receiver.lock !== 'open') {
    if (!old || !(old.flags & MAYBE)) return false
    // Where it is absent the write adds it, with other attributes.
    putOwn(realm, receiver, key, looseProperty(old.doubt!.derive(), old))
    escape(realm, [value, ...referencesOf(old)], old.doubt!)
    return old.doubt!.derive({ type: 'boolean' })
  }
  if (old?.doubt && old.flags & MAYBE && receiver.lock !== 'open')
    return assignBlindly(realm, receiver, key, value, old.doubt)
  const binding = receiver.slot && receiver.properties.get(key)?.binding
  if (binding) writeBinding(realm, binding, value)
  else if (receiver.more && receiver.born.module === realm.world) {
    // Any code at all can get at a global.
    return assignBlindly(realm, receiver, key, value, realm.unknown('a global can be changed by any code'))
  } else putOwn(realm, receiver, key, { value, flags: old ? old.flags & ~DOUBTS : PLAIN, place })
  return true
}

/** Assigns as strict code does, where a write that doesn't work throws. */
export function setOrThrow(realm: Realm, target: Value, key: Key | Unknown, value: Value, place?: Place): undefined {
  requireSuccess(realm, set(realm, target, key, value, place), `${describe(key)} can't be written to`)
}

export function requireSuccess(realm: Realm, result: Value, message: string): void {
  const worked = toBoolean(result)
  if (worked instanceof Unknown) mayThrow(realm, worked)
  else if (!worked) realm.fail('TypeError', message)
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
  return (holder instanceof Unknown ? holder : doubt)?.derive({ type: 'boolean' }) ?? false
}

type Write = (key: Key | Unknown, value: Value, place?: Place) => undefined

/** Hands each own enumerable property to `write`, as a spread and `Object.assign` do. */
export function copyProperties(realm: Realm, source: Value, write: Write, except?: readonly Key[]): undefined {
  if (isNullish(source)) return
  if (isChoice(source)) return void forEachOption(realm, source, (one) => copyProperties(realm, one, write, except))
  if (source instanceof Unknown) return write(source.derive(), source.part())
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
  for (const key of Object.keys(entries)) object.properties.set(key, { value: entries[key], flags: PLAIN })
  return object
}
