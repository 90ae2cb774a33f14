import { blur, escape, loosenProperty, reapplyDoubts } from '../doubt/escape.ts'
import { forEachOption, forkValue, isChoice, mayThrow } from '../doubt/paths.ts'
import { type Lock, Obj, type Prototype } from '../heap/object.ts'
import * as flag from '../heap/property.ts'
import { ACCESSOR, CONFIGURABLE, ENUMERABLE, type Property, WRITABLE } from '../heap/property.ts'
import { Unknown } from '../heap/unknown.ts'
import { isNullish, type Key, type Place, type Value } from '../heap/value.ts'
import type { Realm } from '../realm.ts'
import { deleteOwn, getOwn, giveUpOnProxy, ownKeys, putOwn } from './own.ts'

/** A key is present only if it was given. */
export interface Descriptor {
  value?: Value
  get?: Value
  set?: Value
  writable?: boolean
  enumerable?: boolean
  configurable?: boolean
}

export function defineAccessor(
  realm: Realm,
  object: Obj,
  key: Key | Unknown,
  kind: 'get' | 'set',
  fn: Value,
  flags: number,
  place: Place,
): void {
  if (key instanceof Unknown) return defineAnywhere(realm, object, key, [fn])
  const old = object.properties.get(key)
  const [getter, setter] = kind === 'get' ? [fn, old?.setter] : [old?.getter, fn]
  const configurable = flags & flag.PRIVATE ? 0 : CONFIGURABLE
  putOwn(realm, object, key, { value: undefined, getter, setter, flags: flags | ACCESSOR | configurable, place })
}

/** Defines under a key that could be any, or with attributes that could be any. */
function defineAnywhere(realm: Realm, object: Obj, cause: Unknown, given: readonly Value[]): void {
  escape(realm, object.items || object.table ? [object, ...given] : given, cause)
  mayThrow(realm, cause)
  if (object.items || object.table) return
  blur(realm, object, cause, [])
  object.isIrregular = true
  for (const key of ownKeys(realm, object)) loosenProperty(realm, object, key, cause)
}

/** Gives whether it worked. */
export function defineProperty(realm: Realm, object: Obj, key: Key | Unknown, wanted: Descriptor): Value {
  const given = [wanted.value, wanted.get, wanted.set]
  if (isChoice(key)) return forEachOption(realm, key, (one) => defineProperty(realm, object, one as Key, wanted))
  if (key instanceof Unknown) {
    defineAnywhere(realm, object, key, given)
    return key.derive({ type: 'boolean' })
  }
  const old = getOwn(realm, object, key)
  if (object.properties.get(key)?.binding) escape(realm, [object], realm.unknown('a live binding is redefined'))
  const doubt = object.escaped ?? (old && old.flags & flag.LOOSE ? old.doubt : undefined)
  if (doubt) {
    escape(realm, given, doubt)
    return doubt.derive({ type: 'boolean' })
  }
  const apply = (current: Property | undefined): boolean => {
    if (current ? !allows(current, wanted) : object.lock !== 'open') return false
    putOwn(realm, object, key, changed(realm, current, wanted))
    return true
  }
  if (!old || !(old.flags & flag.MAYBE)) return apply(old)
  return forkValue(realm, old.doubt!, [() => apply(old), () => apply(undefined)])
}

function allows(current: Property, wanted: Descriptor): boolean {
  const { flags } = current
  if (flags & CONFIGURABLE) return true
  if (wanted.configurable || (wanted.enumerable ?? Boolean(flags & ENUMERABLE)) !== Boolean(flags & ENUMERABLE))
    return false
  const keeps = (name: keyof Descriptor, old: Value): boolean => !(name in wanted) || Object.is(wanted[name], old)
  if (flags & ACCESSOR) {
    return !('value' in wanted || 'writable' in wanted) && keeps('get', current.getter) && keeps('set', current.setter)
  }
  if ('get' in wanted || 'set' in wanted) return false
  const isUnknown = current.value instanceof Unknown || wanted.value instanceof Unknown
  return (flags & WRITABLE) !== 0 || (!wanted.writable && (isUnknown || keeps('value', current.value)))
}

function changed(realm: Realm, current: Property | undefined, wanted: Descriptor): Property {
  const old = current?.flags ?? 0
  const bit = (value: boolean | undefined, mask: number): number =>
    value === undefined ? old & mask : value ? mask : 0
  const flags = bit(wanted.enumerable, ENUMERABLE) | bit(wanted.configurable, CONFIGURABLE)
  const place = { file: realm.file, key: realm.node, value: realm.node }
  const isData = 'value' in wanted || 'writable' in wanted
  if ('get' in wanted || 'set' in wanted || (old & ACCESSOR && !isData)) {
    const { get: getter, set: setter } = { get: current?.getter, set: current?.setter, ...wanted }
    return { value: undefined, flags: flags | ACCESSOR, place, getter, setter }
  }
  const hasValue = 'value' in wanted || !current
  return {
    ...(hasValue ? { value: wanted.value, place } : { value: current.value, place: current.place }),
    flags: flags | bit(wanted.writable, WRITABLE),
  }
}

/** Gives whether it is gone. */
export function deleteProperty(realm: Realm, target: Value, key: Key | Unknown): Value {
  if (isNullish(target)) realm.fail('TypeError', `a property is deleted from ${target}`)
  if (isChoice(target)) return forEachOption(realm, target, (one) => deleteProperty(realm, one, key))
  if (isChoice(key)) return forEachOption(realm, key, (one) => deleteProperty(realm, target, one as Key))
  if (target instanceof Obj && !(key instanceof Unknown)) return deleteOwn(realm, target, key)
  const cause = target instanceof Unknown ? target : key instanceof Unknown ? key : undefined
  if (!cause) return true
  if (!(target instanceof Obj)) escape(realm, [target], cause)
  else if (target.items) blur(realm, target, cause, [])
  else {
    const deleteAll = (): undefined => {
      for (const name of ownKeys(realm, target)) deleteOwn(realm, target, name)
    }
    forkValue(realm, cause, [deleteAll, () => undefined])
  }
  return cause.derive({ type: 'boolean' })
}

const LOCKS: readonly Lock[] = ['open', 'closed', 'sealed', 'frozen']

export function lock(realm: Realm, object: Obj, level: Lock): void {
  giveUpOnProxy(realm, object)
  // What unknown code has done to it by now stays unknown, and a lock would make it look known.
  if (object.escaped || LOCKS.indexOf(object.lock) >= LOCKS.indexOf(level) || object.born.module === realm.world) return
  realm.journal.write(object)
  realm.spend(object.size)
  object.lock = level
  const cleared = level === 'frozen' ? WRITABLE | CONFIGURABLE : level === 'sealed' ? CONFIGURABLE : 0
  for (const [key, property] of object.properties) {
    if (property.flags & (flag.PRIVATE | flag.LOOSE)) continue
    object.toChange().set(key, { ...property, flags: property.flags & ~cleared })
  }
  if (object.more) escape(realm, [object], object.more)
}

export function setPrototype(realm: Realm, object: Obj, proto: Prototype): boolean {
  giveUpOnProxy(realm, object)
  if (object.proto === proto) return true
  for (let link: Value = proto; link instanceof Obj; link = link.proto) if (link === object) return false
  if (object.lock !== 'open') return false
  realm.journal.write(object)
  object.proto = proto
  reapplyDoubts(realm, object)
  return true
}
