import { repeat } from '../doubt/paths.ts'
import { Obj } from '../heap/object.ts'
import type { Unknown } from '../heap/unknown.ts'
import type { Value } from '../heap/value.ts'
import { known } from '../operations/convert.ts'
import { isPlainData } from '../operations/own.ts'
import { get, has } from '../operations/properties.ts'
import type { Realm } from '../realm.ts'
import { giveUp, integer, object } from './table.ts'

/** The items of an array, or of anything with a length. Holes stay holes. Don't change the result. */
export function itemsOf(realm: Realm, value: Value): Value[] {
  const list = object(realm, value)
  if (list.items) {
    known(list.doubt)
    realm.spend(list.items.length >> 2)
    return list.items
  }
  const items: Value[] = []
  const length = Math.max(0, integer(realm, get(realm, list, 'length')))
  realm.allowList(length)
  realm.spend(length * 2)
  // `Array.from({ length })` is the usual way to fill a table, and neither it nor a built-in has an item.
  const isBare = isPlainData(list) && list.proto === realm.objectPrototype && has(realm, list, '0') === false
  for (let index = 0; index < length && !isBare; index++) {
    if (known(has(realm, list, String(index)))) items[index] = get(realm, list, String(index))
  }
  items.length = length
  return items
}

/** The items of an array, to change in place. `mustWrite`: the method writes something, whatever its arguments. */
export function itemsToChange(realm: Realm, value: Value, mustWrite = true): Value[] {
  const array = known(value)
  if (!(array instanceof Obj) || !array.items)
    return giveUp(realm, "an array's method on another object isn't followed")
  if (array.lock === 'frozen' && array.items.length > 1 && mustWrite) realm.fail('TypeError', 'the array is frozen')
  if (array.lock !== 'open') return giveUp(realm, "a change to a frozen or sealed array isn't followed")
  known(array.doubt)
  realm.journal.write(array)
  return array.items
}

/** A new array from a method of `source`. A subclass would make one of its own sort. */
export function arrayLike(realm: Realm, source: Value, items: Value[]): Obj {
  const isSubclass = source instanceof Obj && source.items && source.proto !== realm.arrayPrototype
  if (isSubclass) giveUp(realm, "a subclass of Array isn't followed")
  return realm.array(items)
}

/**
 * Calls `visit` for each item until it gives true. It sees the changes that `visit` makes. If the items aren't known,
 * or stop being so, it calls `visit` as if any number were left, and gives what each of them is.
 */
export function eachItem(
  realm: Realm,
  list: Obj,
  visit: (item: Value, index: number | Unknown) => boolean | void,
): Unknown | undefined {
  const fixed = list.items ? undefined : itemsOf(realm, list)
  const { length } = fixed ?? list.items!
  for (let index = 0; index < length || (index === 0 && list.doubt); index++) {
    const { doubt } = list
    if (doubt && !fixed) {
      repeat(realm, doubt, () => void visit(doubt.part(), doubt.derive({ type: 'number' })))
      return doubt
    }
    realm.spend(1)
    const items = fixed ?? list.items!
    if (index in items && visit(items[index], index)) break
  }
  return undefined
}
