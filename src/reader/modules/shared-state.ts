import { nameOf } from '../../shared/paths.ts'
import type { Cell } from '../heap/cell.ts'
import { Obj } from '../heap/object.ts'
import { Unknown } from '../heap/unknown.ts'
import type { Realm } from '../realm.ts'
import type { SharedWrite } from '../seen.ts'

/** A variable by its name, and an object by the place that made it. */
export const nameOfCell = (cell: Cell): string =>
  cell instanceof Obj ? `${nameOf(cell.file)}:${cell.node.start}` : cell.name

/** What this read did to modules other than `entry`. */
export function sharedWritesOf({ journal, world }: Realm, entry: string): SharedWrite[] {
  const writes = new Map<string, SharedWrite>()
  for (const [cell, at] of journal.foreignWrites) {
    const { module } = cell.born
    if (module === world || module.file === entry) continue
    const target = nameOfCell(cell)
    const key = `${target} ${module.file}`
    if (!writes.has(key)) writes.set(key, { owner: module.file, target, at })
  }
  return [...writes.values()]
}

/** Makes each of these cells unknown from the end of its owner's run. Gives whether any of them is new. */
export function contest({ modules }: Realm, writes: readonly SharedWrite[], reason: string): boolean {
  let isNew = false
  for (const { owner, target, at } of writes) {
    const targets = modules.contested.get(owner) ?? new Map<string, Unknown>()
    modules.contested.set(owner, targets)
    if (targets.has(target)) continue
    targets.set(target, new Unknown({ reason, at }))
    isNew = true
  }
  return isNew
}
