import { either } from '../doubt/either.ts'
import { blur, escape, loosenProperty, referencesOf } from '../doubt/escape.ts'
import { reapplyWatches } from '../doubt/watch.ts'
import { Obj } from '../heap/object.ts'
import * as flag from '../heap/property.ts'
import { ACCESSOR, CONFIGURABLE, ENUMERABLE, looseProperty, PLAIN, type Property, WRITABLE } from '../heap/property.ts'
import { Unknown } from '../heap/unknown.ts'
import { indexOf, type Key, type Place, type Value } from '../heap/value.ts'
import { GUESS } from '../modules/packages.ts'
import type { Realm } from '../realm.ts'
import { readBinding } from './variables.ts'

// An object's own properties. Prototypes, accessors and traps are for `properties.ts`.

const ITEM_FLAGS = { open: PLAIN, closed: PLAIN, sealed: WRITABLE | ENUMERABLE, frozen: ENUMERABLE }

const isItemKey = (object: Obj, key: Key): boolean =>
  object.items !== undefined && (key === 'length' || indexOf(key) >= 0)

/** Only reads, writes and calls go through a Proxy's traps. Anything else hands it over to them as unknown code. */
export function giveUpOnProxy(realm: Realm, object: Obj): void {
  if (object.slot?.type === 'Proxy') escape(realm, [object], realm.unknown('a Proxy decides what it holds'))
}

export function getOwn(realm: Realm, object: Obj, key: Key): Property | undefined {
  if (object.items && isItemKey(object, key)) return getItem(object, key)
  if (object.slot?.type === 'Proxy') giveUpOnProxy(realm, object)
  const property = object.properties.get(key)
  const { escaped, more } = object
  if (!property) {
    if (escaped && object.lock === 'open') return looseProperty(escaped)
    if (!more || object.items || object.table) return undefined
    return { value: more, flags: PLAIN | flag.MAYBE | flag.UNORDERED, doubt: more }
  }
  if (property.binding) return { ...property, value: readBinding(realm, property.binding), binding: undefined }
  if (!escaped) return property
  if (property.flags & CONFIGURABLE) return looseProperty(escaped, property)
  return property.flags & WRITABLE ? { ...property, value: escaped } : property
}

function getItem({ items, doubt, lock }: Obj, key: Key): Property | undefined {
  if (key === 'length') {
    return { value: doubt?.derive({ type: 'number' }) ?? items!.length, flags: lock === 'frozen' ? 0 : WRITABLE }
  }
  if (doubt) return { value: doubt, flags: ITEM_FLAGS[lock] | flag.MAYBE, doubt }
  const index = indexOf(key)
  return index in items! ? { value: items![index], flags: ITEM_FLAGS[lock] } : undefined
}

/** Puts a property in place with no questions asked. */
export function putOwn(realm: Realm, object: Obj, key: Key, property: Property): void {
  realm.journal.write(object)
  realm.steps += 2
  if (object.born.module === realm.world && (key === 'next' || key === 'return' || indexOf(key) >= 0)) {
    realm.exceed("It changes how the built-in lists work, which can't be followed.")
  }
  if (object.items && isItemKey(object, key)) putItem(realm, object, key, property)
  else {
    const properties = object.toChange()
    const old = properties.get(key)
    if (old && old.flags & flag.LOOSE) return escape(realm, referencesOf(property), old.doubt!)
    const { doubt } = old ?? {}
    properties.set(key, doubt ? { ...property, flags: property.flags | flag.UNORDERED, doubt } : property)
    if (!old && object.isIrregular) loosenProperty(realm, object, key, object.more!)
  }
  if (object.escaped) escape(realm, referencesOf(property), object.escaped)
  if (object.watches) reapplyWatches(realm, object)
}

function putItem(realm: Realm, array: Obj, key: Key, property: Property): void {
  const { value, flags } = property
  if (key !== 'length' && (flags & ~flag.DOUBTS) !== ITEM_FLAGS[array.lock]) {
    escape(realm, [array, ...referencesOf(property)], realm.unknown("an array's item is given attributes of its own"))
  } else if (array.more) blur(realm, array, array.more, [value])
  else if (key !== 'length') {
    realm.allowList(indexOf(key) + 1)
    realm.spend(Math.max(0, indexOf(key) - array.items!.length) >> 1)
    array.items![indexOf(key)] = value
  } else if (typeof value !== 'number' || flags !== WRITABLE || array.lock !== 'open') {
    escape(realm, [array], value instanceof Unknown ? value : realm.unknown("an array's length is redefined"))
  } else {
    if (value >>> 0 !== value) realm.fail('RangeError', 'that is no length for an array')
    realm.allowList(value)
    realm.spend(Math.max(0, value - array.items!.length) >> 1)
    array.items!.length = value
  }
}

/** Adds a property as a literal does. */
export function createOwn(realm: Realm, object: Obj, key: Key | Unknown, value: Value, place?: Place): undefined {
  if (key instanceof Unknown) putAnywhere(realm, object, key, value)
  else putOwn(realm, object, key, { value, flags: PLAIN, place })
}

/** Writes under a key that could be any. */
export function putAnywhere(realm: Realm, object: Obj, key: Unknown, value: Value): void {
  const cause = key.madeFrom([value], 'primitive').derive().via('it decides which keys are written here', realm.here())
  giveUpOnProxy(realm, object)
  if (object.lock === 'frozen') return
  realm.modules.packages.weighGuess(key.unread, GUESS.key)
  blur(realm, object, cause, [value])
  for (const [name, property] of object.toChange()) {
    if (property.flags & flag.PRIVATE) continue
    if (property.flags & ACCESSOR || property.binding) {
      if (property.setter || property.binding) escape(realm, [object], cause)
      else loosenProperty(realm, object, name, cause)
    } else if (property.flags & WRITABLE) {
      object.toChange().set(name, { ...property, value: either(property.value, object.more, cause) })
    }
  }
}

/** Whether it is gone. */
export function deleteOwn(realm: Realm, object: Obj, key: Key): boolean | Unknown {
  const property = getOwn(realm, object, key)
  if (!property) return true
  const mayBeAbsent = property.flags & flag.MAYBE ? property.doubt!.derive({ type: 'boolean' }) : undefined
  if (!(property.flags & CONFIGURABLE)) return mayBeAbsent ?? false
  if (property.flags & flag.LOOSE) return mayBeAbsent!
  realm.journal.write(object)
  if (isItemKey(object, key)) Reflect.deleteProperty(object.items!, key)
  else object.toChange().delete(key)
  if (object.watches) reapplyWatches(realm, object)
  return true
}

/** The keys that it has or may have, in order, private ones aside. `moreKeys` tells if there could be others. */
export function ownKeys(realm: Realm, object: Obj): Key[] {
  giveUpOnProxy(realm, object)
  realm.spend(object.size)
  const indexes: Key[] = object.items ? Object.keys(object.items) : []
  const names: Key[] = object.items ? ['length'] : []
  const symbols: Key[] = []
  for (const [key, { flags }] of object.properties) {
    if (flags & flag.PRIVATE) continue
    if (typeof key === 'symbol') symbols.push(key)
    else if (indexOf(key) >= 0) indexes.push(key)
    else names.push(key)
  }
  if (indexes.length + symbols.length === 0) return names
  return [...indexes.sort((a, b) => Number(a) - Number(b)), ...names, ...symbols]
}

export function moreKeys(object: Obj): Unknown | undefined {
  return (object.table ? undefined : object.more) ?? (object.lock === 'open' ? object.escaped : undefined)
}

/** The own keys that `wanted` picks, if both they and their order are known. */
export function exactKeys(realm: Realm, object: Obj, wanted: (key: Key, flags: number) => boolean): Key[] | Unknown {
  const keys = ownKeys(realm, object)
  const more = moreKeys(object)
  if (more) return more.placedAt(realm.here())
  const exact: Key[] = []
  for (const key of keys) {
    const stored = object.properties.get(key)
    const { flags, doubt } = stored?.binding ? stored : getOwn(realm, object, key)!
    if (!wanted(key, flags)) continue
    if (doubt) return doubt.placedAt(realm.here())
    exact.push(key)
  }
  return exact
}

export const enumerableNames = (realm: Realm, object: Obj): string[] | Unknown =>
  exactKeys(realm, object, (key, flags) => typeof key === 'string' && (flags & ENUMERABLE) !== 0) as string[] | Unknown

/** Whether `properties`, in its own order, is the whole truth about an object. Most are like that, and it saves much. */
export function isPlainData(value: Value): value is Obj & { readonly slot: undefined } {
  if (!(value instanceof Obj) || value.slot || value.items || value.more || value.escaped) return false
  let isPlain = true
  value.properties.forEach((property, key) => {
    if (property.flags !== PLAIN || typeof key !== 'string' || key.charCodeAt(0) <= 57) isPlain = false
  })
  return isPlain
}
