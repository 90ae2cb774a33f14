import { Obj } from '../heap/object.ts'
import { leadsToObjects, Unknown } from '../heap/unknown.ts'
import { indexOf, type Key, type Value } from '../heap/value.ts'
import type { Realm } from '../realm.ts'
import { contentsOf, referencesOf } from './escape.ts'

/** The known objects that these values may be, less those that nothing more can be lost about. */
export function objectsAmong(realm: Realm, values: readonly Value[]): Obj[] {
  const all = new Set(values)
  const objects: Obj[] = []
  for (const value of all) {
    if (value instanceof Unknown) for (const held of value.holds) all.add(held)
    else if (value instanceof Obj && !value.escaped && value.born.module !== realm.world) objects.push(value)
  }
  realm.spend(all.size)
  return objects
}

/** What an object has under a key, its own or inherited, or under any. */
export function membersOf(realm: Realm, object: Obj, key?: Key): Value[] {
  const members = key === undefined || indexOf(key) >= 0 ? [object.more, ...contentsOf(object)] : [object.more]
  for (let holder: Value = object; holder instanceof Obj && holder.born.module !== realm.world; holder = holder.proto) {
    const properties = key === undefined ? holder.properties.values() : [holder.properties.get(key)]
    for (const property of properties) if (property) members.push(...referencesOf(property))
  }
  realm.spend(members.length)
  return members.filter(leadsToObjects)
}

/** For a value that was taken out of those that it holds. They may let go of it later, so their members are held too. */
export function holdingMembers(realm: Realm, value: Unknown, key?: Key): Unknown {
  if (value.holds.length === 0) return value
  const members = objectsAmong(realm, value.holds).flatMap((object) => membersOf(realm, object, key))
  return members.length === 0 ? value : value.with({ holds: [...new Set([...value.holds, ...members])] })
}

/** Whether it has or inherits one of these keys, from anything but a built-in. */
export function definesAny(realm: Realm, { properties, proto, born }: Obj, keys: readonly Key[]): boolean {
  if (born.module === realm.world) return false
  return keys.some((key) => properties.has(key)) || (proto instanceof Obj && definesAny(realm, proto, keys))
}

export const hasGetter = ({ properties }: Obj): boolean => [...properties.values()].some(({ getter }) => getter)
