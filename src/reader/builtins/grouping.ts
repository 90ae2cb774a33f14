import type { Obj } from '../heap/object.ts'
import { Table } from '../heap/table.ts'
import type { Value } from '../heap/value.ts'
import { call } from '../operations/call.ts'
import { known } from '../operations/convert.ts'
import { collect } from '../operations/iterate.ts'
import type { Realm } from '../realm.ts'
import { callback } from './table.ts'

/** For `Object.groupBy` and `Map.groupBy`: each key, with the array of its items. */
export function groupsOf(realm: Realm, [source, given]: readonly Value[], asKey = (key: Value) => key): Table {
  const fn = callback(realm, given)
  const keys: Value[] = []
  const { items, rest } = collect(realm, source, Infinity, (item) =>
    keys.push(asKey(call(realm, fn, undefined, [item, keys.length]))),
  )
  known(rest)
  const groups = new Table()
  for (const [key, group] of Map.groupBy(items, (_, index) => known(keys[index]))) groups.set(key, realm.array(group))
  return groups
}

export const withTable = (realm: Realm, type: 'Map' | 'Set', table: Table): Obj =>
  Object.assign(realm.object(realm.intrinsic(`${type}.prototype`), { type }), { table })
