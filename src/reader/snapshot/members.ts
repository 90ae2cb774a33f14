import { attempt, Exit } from '../doubt/exit.ts'
import { Obj } from '../heap/object.ts'
import { ACCESSOR, ENUMERABLE, MAYBE, type Property } from '../heap/property.ts'
import { Unknown } from '../heap/unknown.ts'
import type { Place, Value } from '../heap/value.ts'
import { unreadInside } from '../modules/packages.ts'
import { getOwn, moreKeys, ownKeys } from '../operations/own.ts'
import { get } from '../operations/properties.ts'
import type { Realm } from '../realm.ts'
import type { Demand } from '../seen.ts'

type KeyedDemand = Exclude<Demand, string>

type Found = Pick<Property, 'value' | 'place'>

export interface Listed {
  readonly members: ReadonlyMap<string, Found>
  readonly more: Unknown | undefined
}

export const isEnumerable = (object: Obj, key: string): boolean =>
  ((object.properties.get(key)?.flags ?? 0) & ENUMERABLE) !== 0

/** The members that a demand asks for. Every getter runs before any value is looked into, as with `Object.entries`. */
export function listMembers(realm: Realm, object: Obj, { keys: named, rest }: KeyedDemand): Listed {
  const members = new Map<string, Found>()
  let more = moreKeys(object)
  for (const key of ownKeys(realm, object)) {
    if (typeof key !== 'string' || !isEnumerable(object, key)) continue
    const property = object.properties.get(key)!
    if (property.flags & MAYBE) more ??= property.doubt
    members.set(key, { value: valueOf(realm, object, key, property, named?.get(key) ?? rest), place: property.place })
  }
  for (const key of named?.keys() ?? []) {
    if (members.has(key) || !mayHold(realm, object, key)) continue
    members.set(key, { value: readMember(realm, object, key), place: placeOfMember(object, key) })
  }
  return { members, more }
}

function valueOf(
  realm: Realm,
  object: Obj,
  key: string,
  { flags, value, binding, doubt }: Property,
  demand: Demand,
): Value {
  if (flags & MAYBE) return doubt!.madeFrom([value], 'primitive').derive()
  if (!(flags & ACCESSOR) && !binding && !object.escaped) return value
  // Any object will do for a value that isn't looked at.
  if (demand === 'nothing' && flags & ACCESSOR) return object
  const { loaded, packages } = realm.modules
  const { size } = loaded
  const read = readMember(realm, object, key)
  // The getters that follow may each load a module too, all for nothing if the read has to start again.
  if (demand === 'all' && loaded.size > size) packages.needLight(unreadInside(read))
  return read
}

/** Whether a key is hidden or inherited, from anything but a built-in. */
function mayHold(realm: Realm, object: Obj, key: string): boolean {
  let holder: Value = object
  for (; holder instanceof Obj && holder.born.module !== realm.world; holder = holder.proto) {
    if (holder === object ? holder.properties.has(key) : getOwn(realm, holder, key)) return true
  }
  return holder instanceof Unknown
}

export function readMember(realm: Realm, object: Obj, key: string): Value {
  const outcome = attempt(() => get(realm, object, key))
  return outcome instanceof Exit ? new Unknown({ reason: 'reading it throws', at: realm.thrownAt! }) : outcome
}

export function placeOfMember({ properties, proto }: Obj, key: string): Place | undefined {
  return properties.has(key) || !(proto instanceof Obj) ? properties.get(key)?.place : placeOfMember(proto, key)
}
