import { nameOf } from '../../shared/paths.ts'
import type { Cell } from '../heap/cell.ts'
import { Obj } from '../heap/object.ts'
import { Unknown } from '../heap/unknown.ts'
import type { Realm } from '../realm.ts'
import type { SharedWrite } from '../seen.ts'
import { Restart } from './packages.ts'

/** A variable by its name, and an object by the place that made it. */
export const nameOfCell = (cell: Cell): string =>
  cell instanceof Obj ? `${nameOf(cell.file)}:${cell.node.start}` : cell.name

/** What the modules of this read did to one another, apart from to `entry`. */
export function sharedWritesOf({ modules, world, era }: Realm): SharedWrite[] {
  const writes = new Map<string, SharedWrite>()
  for (const { file: by, writes: cells } of [...modules.loaded.values(), era.module]) {
    for (const [cell, at] of cells) {
      const { module } = cell.born
      if (module === world || module.file === modules.entry) continue
      const target = nameOfCell(cell)
      const key = [target, module.file, by].join('\0')
      if (!writes.has(key)) writes.set(key, { owner: module.file, target, by, at })
    }
  }
  return [...writes.values()]
}

/** Starts the read again if one of these cells isn't yet unknown from the end of its owner's run. */
export function contest({ modules }: Realm, writes: readonly SharedWrite[], reason: string): void {
  const added = writes.filter(({ owner, target }) => !modules.contested.get(owner)?.has(target))
  for (const { owner, target, at } of added) {
    const targets = modules.contested.get(owner) ?? new Map<string, Unknown>()
    modules.contested.set(owner, targets.set(target, new Unknown({ reason, at })))
  }
  if (added.length > 0) throw new Restart()
}
