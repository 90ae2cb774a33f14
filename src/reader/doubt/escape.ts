import type { Cell } from '../heap/cell.ts'
import { Obj, type ObjState } from '../heap/object.ts'
import { LOOSE, looseProperty, PRIVATE, type Property, WRITABLE, CONFIGURABLE } from '../heap/property.ts'
import type { Binding } from '../heap/scope.ts'
import { Table } from '../heap/table.ts'
import { leadsToObjects, Unknown } from '../heap/unknown.ts'
import type { Key, Value } from '../heap/value.ts'
import type { Realm } from '../realm.ts'
import { leakVariable, mayResume, mayRun, reapplyWatches, weighSearch } from './watch.ts'

/**
 * Hands values to code that we can't see. It may change them and all that they lead to, now or at any later time, so
 * they are unknown for good. It is assumed to leave the built-ins alone.
 */
export function escape(realm: Realm, values: readonly Value[], cause: Unknown): undefined {
  const queue = values.filter(leadsToObjects)
  if (queue.length === 0) return
  const mark = cause.derive()
  const seen = new Set<Unknown>()
  const functions: Obj[] = []
  for (let value = queue.pop(); value; value = queue.pop()) {
    let inside: readonly Value[] = []
    if (value instanceof Unknown) {
      if (!seen.has(value)) inside = value.holds
      seen.add(value)
    } else if (value instanceof Obj && !value.escaped && value.born.module !== realm.world) {
      realm.journal.write(value, cause)
      value.escaped = mark
      inside = open(realm, value, mark)
      if (value.slot?.type === 'closure') functions.push(value)
    }
    realm.spend(inside.length + 1)
    for (let index = 0; index < inside.length; index++) if (leadsToObjects(inside[index])) queue.push(inside[index])
  }
  // Searching them all may cost more than reading the package that they are handed to.
  weighSearch(realm, functions, cause)
  for (const fn of functions) mayRun(realm, fn, mark)
}

/** Gives the values that can be got from an escaped object, and gives up on the variables behind it. */
function open(realm: Realm, object: Obj, cause: Unknown): Value[] {
  const inside: Value[] = [object.proto, object.more, ...contentsOf(object)]
  object.properties.forEach((property) => {
    if (!property.binding) inside.push(property.value, property.getter, property.setter)
    else leakVariable(realm, property.binding, cause, object.slot?.type !== 'Module')
  })
  const { slot } = object
  switch (slot?.type) {
    case 'generator':
      mayResume(realm, slot.scope, cause)
      return inside
    case 'URL':
    case 'URLSearchParams':
      loosenVariable(realm, slot.href, cause)
      return inside
    case 'Date':
      loosenVariable(realm, slot.time, cause)
      return inside
    case 'native':
      return [...inside, ...(slot.holds ?? [])]
    case 'iterator':
      return [...inside, slot.source]
    case 'Promise':
      return [...inside, slot.value]
    case 'Proxy':
      return [...inside, slot.target, slot.handler]
    default:
      return inside
  }
}

/** The items of an array, or the keys and values of a Map or a Set. */
export function contentsOf({ items, table }: Pick<ObjState, 'items' | 'table'>): readonly Value[] {
  return items ?? table?.present.flat() ?? []
}

export const referencesOf = ({ value, getter, setter, binding }: Property): Value[] => [
  binding ? binding.value : value,
  getter,
  setter,
]

/** Call after a cell has changed: what is stored where unknown code can look is that code's too. */
export function reapplyDoubts(realm: Realm, cell: Cell): void {
  if (cell.escaped) escape(realm, cell instanceof Obj ? open(realm, cell, cell.escaped) : [cell.value], cell.escaped)
  if (cell.watches) reapplyWatches(realm, cell)
}

/** Unknown code may assign to this variable at any time. */
export function loosenVariable(realm: Realm, binding: Binding, cause: Unknown): void {
  if (!binding.escaped && binding.kind === 'variable') {
    realm.journal.write(binding, cause)
    binding.escaped = cause.derive()
  }
  escape(realm, [binding.value], cause)
}

/** Unknown code may write to this property at any time. */
export function loosenProperty(realm: Realm, object: Obj, key: Key, cause: Unknown): void {
  const old = object.properties.get(key)
  if (old && old.flags & LOOSE) return
  if (old ? old.flags & (WRITABLE | CONFIGURABLE | PRIVATE) : object.lock === 'open') {
    realm.journal.write(object, cause)
    object.toChange().set(key, looseProperty(cause.derive(), old))
  }
  if (old) escape(realm, referencesOf(old), cause)
}

/** Forgets which items, rows or other keys an object has. They and `added` stay as they are, and may be among them. */
export function blur(realm: Realm, object: Obj, cause: Unknown, added: readonly Value[]): void {
  realm.journal.write(object, cause)
  object.more = cause.derive().madeFrom([object.more, ...contentsOf(object), ...added])
  object.items &&= []
  object.table &&= new Table()
  reapplyDoubts(realm, object)
}
