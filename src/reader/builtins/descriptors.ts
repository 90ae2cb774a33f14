import { forkValue } from '../doubt/paths.ts'
import type { Obj } from '../heap/object.ts'
import { ACCESSOR, CONFIGURABLE, ENUMERABLE, LOOSE, MAYBE, WRITABLE } from '../heap/property.ts'
import { isPrimitive, type Value } from '../heap/value.ts'
import { known, toBoolean, toKey } from '../operations/convert.ts'
import type { Descriptor } from '../operations/define.ts'
import { getOwn } from '../operations/own.ts'
import { get, has, record } from '../operations/properties.ts'
import type { Realm } from '../realm.ts'
import { callback } from './table.ts'

export function descriptorOf(realm: Realm, source: Value): Descriptor {
  if (isPrimitive(source)) realm.fail('TypeError', 'a descriptor is no object')
  const descriptor: Descriptor = {}
  for (const name of ['enumerable', 'configurable', 'writable'] as const) {
    if (known(has(realm, source, name))) descriptor[name] = known(toBoolean(get(realm, source, name)))
  }
  for (const name of ['value', 'get', 'set'] as const) {
    if (!known(has(realm, source, name))) continue
    const value = get(realm, source, name)
    descriptor[name] = name === 'value' || value === undefined ? value : callback(realm, value)
  }
  const isBoth = ('get' in descriptor || 'set' in descriptor) && ('value' in descriptor || 'writable' in descriptor)
  return isBoth ? realm.fail('TypeError', 'a descriptor has both a value and accessors') : descriptor
}

export function describeProperty(realm: Realm, target: Obj, key: Value): Value {
  const property = getOwn(realm, target, known(toKey(realm, key)))
  if (!property) return undefined
  const { value, getter, setter, flags, doubt } = property
  if (flags & LOOSE || doubt === target.more || (target.escaped && flags & WRITABLE)) known(doubt ?? target.escaped)
  const [enumerable, configurable] = [(flags & ENUMERABLE) !== 0, (flags & CONFIGURABLE) !== 0]
  const describe = () =>
    flags & ACCESSOR
      ? record(realm, { get: getter, set: setter, enumerable, configurable })
      : record(realm, { value, writable: (flags & WRITABLE) !== 0, enumerable, configurable })
  return flags & MAYBE ? forkValue(realm, doubt!, [describe, () => undefined]) : describe()
}
