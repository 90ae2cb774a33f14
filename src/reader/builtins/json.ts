import { escape } from '../doubt/escape.ts'
import { definesAny, hasGetter, membersOf, objectsAmong } from '../doubt/held.ts'
import { isFunction, Obj, slotOf } from '../heap/object.ts'
import type { NativeCall } from '../heap/slot.ts'
import { Unknown } from '../heap/unknown.ts'
import type { Value } from '../heap/value.ts'
import { fromJson } from '../modules/json.ts'
import { call } from '../operations/call.ts'
import { known, natively } from '../operations/convert.ts'
import { deleteProperty } from '../operations/define.ts'
import { createOwn, enumerableNames } from '../operations/own.ts'
import { get, record } from '../operations/properties.ts'
import type { Realm } from '../realm.ts'
import { itemsOf } from './lists.ts'
import { type Builtins, primitive, text } from './table.ts'

const parse: NativeCall = (realm, _, [source, reviver]) => {
  const json = text(realm, source)
  realm.spend(json.length >> 1)
  const value = fromJson(
    realm,
    natively(realm, () => JSON.parse(json) as unknown),
  )
  if (!isFunction(known(reviver))) return value
  const revive = (holder: Obj, key: string): Value => {
    const inner = known(get(realm, holder, key))
    for (const name of inner instanceof Obj ? known(enumerableNames(realm, inner)) : []) {
      const revived = known(revive(inner as Obj, name))
      if (revived === undefined) deleteProperty(realm, inner, name)
      else createOwn(realm, inner as Obj, name, revived)
    }
    const context = Object.assign(realm.object(), { more: realm.unknown("a value's source text isn't followed") })
    return call(realm, reviver, holder, [key, inner, context])
  }
  return revive(record(realm, { '': value }), '')
}

/** The objects in a value whose own code may run as it is turned into JSON. */
function withCodeForJson(realm: Realm, value: Value): Obj[] {
  const all = new Set(objectsAmong(realm, [value]))
  for (const object of all) {
    if (!isFunction(object)) for (const inner of objectsAmong(realm, membersOf(realm, object))) all.add(inner)
  }
  return [...all].filter((object) => hasGetter(object) || definesAny(realm, object, ['toJSON']))
}

/** Builds the real data that the real `JSON.stringify` is then given. */
const stringify: NativeCall = (realm, _, [root, replacer, space]) => {
  const picked =
    known(replacer) instanceof Obj && (replacer as Obj).items
      ? itemsOf(realm, replacer).map((key) => text(realm, key))
      : undefined
  const ancestors: Obj[] = []
  let length = 0
  let doubt: Unknown | undefined
  const passOver = (value: Value, cause: Unknown): undefined => {
    doubt ??= isFunction(replacer) ? known<never>(cause) : cause
    escape(realm, withCodeForJson(realm, value), cause)
  }
  const convert = (holder: Obj, key: string): unknown => {
    let value = get(realm, holder, key)
    const toJson = value instanceof Obj ? get(realm, value, 'toJSON') : undefined
    if (toJson instanceof Unknown) value = toJson.derive()
    if (isFunction(toJson)) value = call(realm, toJson, value, [key])
    if (isFunction(replacer)) value = call(realm, replacer, holder, [key, value])
    value = slotOf(value, 'boxed')?.value ?? value
    const added = key.length + ancestors.length * 10 + (typeof value === 'string' ? value.length : 8)
    realm.allowString((length += added), added + 100)
    // The other getters still run.
    if (value instanceof Unknown) return passOver(value, value)
    if (!(value instanceof Obj)) return value
    if (isFunction(value)) return undefined
    if (ancestors.includes(value)) realm.fail('TypeError', 'an object inside itself has no JSON')
    const parent = value
    const names = parent.items ? (parent.doubt ?? []) : (picked ?? enumerableNames(realm, parent))
    if (names instanceof Unknown) return passOver(parent, names)
    ancestors.push(parent)
    const converted = parent.items
      ? Array.from(itemsOf(realm, parent), (__, index) => convert(parent, String(index)))
      : Object.fromEntries(names.map((name) => [name, convert(parent, name)]))
    ancestors.pop()
    return converted
  }
  const data = convert(record(realm, { '': root }), '')
  known(doubt)
  return natively(realm, () => JSON.stringify(data, picked, primitive(realm, space) as string))
}

export const json: Builtins = {
  JSON: { real: () => JSON, newer: ['rawJSON', 'isRawJSON'], visits: { parse, stringify } },
}
