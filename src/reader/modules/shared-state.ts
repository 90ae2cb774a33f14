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
    if (!cells) continue
    for (const [cell, at] of cells) {
      const { module } = cell.born
      if (module === world || module.file === modules.entry) continue
      const target = nameOfCell(cell)
      const key = [target, module.file, by].join('\0')
      writes.getOrInsert(key, { owner: module.file, target, by, at })
    }
  }
  return [...writes.values()]
}

/** Allows for writes whose moment isn't fixed: those of other plugins, and those around an import that waits. */
export function contestOrder(realm: Realm, foreign: readonly SharedWrite[], own: readonly SharedWrite[]): void {
  const { loaded, finished, firstWait, entry } = realm.modules
  if (foreign.length > 0) {
    const reason = 'another plugin changes it here, and may load before or after this one'
    contest(
      realm,
      foreign.filter(({ by }) => !loaded.has(by)),
      reason,
    )
  }
  if (firstWait === undefined) return
  const racing = new Set(
    finished
      .slice(firstWait)
      .map(({ file }) => file)
      .filter((file) => file !== entry),
  )
  const reason = 'an `await` decides whether this happens before or after other imports'
  if (racing.size < 2) return
  const cells = finished.flatMap(({ file, writes }) => (racing.has(file) ? [...(writes?.keys() ?? [])] : []))
  if (cells.some(({ born }) => born.module.file === entry))
    realm.exceed("Its imports change it in an order that hangs on an `await`, which can't be followed.")
  contest(
    realm,
    own.filter(({ by }) => racing.has(by)),
    reason,
  )
}

/** Starts the read again if one of these cells isn't yet unknown from the end of its owner's run. */
function contest({ modules }: Realm, writes: readonly SharedWrite[], reason: string): void {
  const added = writes.filter(({ owner, target }) => !modules.contested?.get(owner)?.has(target))
  for (const { owner, target, at } of added) {
    modules.contested ??= new Map()
    modules.contested.getOrInsert(owner, new Map()).set(target, new Unknown({ reason, at }))
  }
  if (added.length > 0) throw new Restart()
}
