import type { Realm } from '../realm.ts'
import type { ByFile } from './by-file.ts'
import { type Module, withDependencies } from './module.ts'

/**
 * Finished modules that any read would have got the same from. A later read takes them over as they were, since the
 * journal undoes whatever a read does to them.
 */
export class KeptModules {
  readonly #realm: Realm
  readonly modules: ByFile<readonly Module[]>

  constructor(realm: Realm, modules: ByFile<readonly Module[]>) {
    this.#realm = realm
    this.modules = modules
  }

  reuse(file: string): Module | undefined {
    const { modules, journal, world, files } = this.#realm
    if (modules.contested || modules.requireCache || journal.dirty.has(world)) return undefined
    const kept = this.modules.for(file).get(file)?.find(this.#fits)
    for (const module of kept?.closure ?? []) {
      if (modules.loaded.has(module.file)) continue
      modules.add(module)
      module.doubtedSince = journal.doubtedSince
      for (const skip of module.skips) modules.packages.note(skip)
      if (module.inputs) files.dependOn(module.inputs)
    }
    return kept
  }

  /** Whether running it now would give just this. */
  readonly #fits = (kept: Module): boolean => {
    const { modules, journal, era } = this.#realm
    const all = (kept.closure ??= withDependencies(kept))
    const mayBeCutShort = journal.doubtedSince !== undefined || journal.doubts.catchers > 0 || era.module.wrote
    for (const module of all) {
      const loaded = modules.loaded.get(module.file)
      if ((loaded ?? module) !== module || journal.dirty.has(module)) return false
      if (loaded) continue
      const { packages } = modules
      if (packages.wouldSkip(module.file) || !module.skips.every((skip) => packages.isStillSkipped(skip))) return false
      // A member of a group is only what it is now because the group's head has run, for certain and to its end.
      if (module.head && (!all.has(module.head) || mayBeCutShort)) return false
    }
    return true
  }

  /** The one before it stays too: reads take turns at leaving a package unread, and at reading it. */
  #keep(module: Module): void {
    const byFile = this.modules.for(module.file)
    byFile.set(module.file, [module, ...(byFile.get(module.file) ?? []).slice(0, 1)])
  }

  #forget(module: Module): void {
    const byFile = this.modules.for(module.file)
    byFile.set(module.file, byFile.get(module.file)?.filter((other) => other !== module) ?? [])
  }

  /** Gives whether it is kept. Before its run, `count` modules had ended, and the journal stood at `mark`. */
  offer(module: Module, count: number, mark: number): boolean {
    const { journal, world, modules } = this.#realm
    // No read imports its own entry, and what that did to the others has to be undone.
    if (module.file === modules.entry) return false
    const isSettled = (one: Module): boolean => one.status === 'done' && one.isSelfContained
    module.isSelfContained &&= !module.thrown && !module.isRestless && [...module.dependencies].every(isSettled)
    if (module.isSelfContained && journal.dirty.size > 0) {
      module.isSelfContained = [world, ...withDependencies(module)].every((one) => !journal.dirty.has(one))
    }
    if (modules.contested) return false
    const isKept = module.isSelfContained || this.#keepAsGroup(module, modules.finished.slice(count), mark)
    if (isKept) this.#keep(module)
    return isKept
  }

  /** Modules that import one another in a circle, or change one another, are self-contained when taken together. */
  #keepAsGroup(head: Module, ran: readonly Module[], mark: number): boolean {
    const { journal, world } = this.#realm
    // What may not really happen can't be made final.
    if (head.doubtedSince !== undefined) return false
    const group = new Set([head, ...ran])
    if (ran.length === 0 || journal.dirty.has(world) || !journal.isConfinedTo(group, mark)) return false
    for (const module of withDependencies(head)) {
      const isFit = group.has(module)
        ? !module.thrown && !module.isRestless
        : module.isSelfContained && !journal.dirty.has(module)
      if (!isFit || module.status !== 'done') return false
    }
    // A change that hangs on an unread package may well be taken back, and would take the whole group with it.
    if (journal.mark > mark && [...group].some((module) => !module.isSelfContained && module.skips.length > 0))
      return false
    const changed = journal.commit(mark)
    for (const module of ran) {
      if (module.isSelfContained && !changed.has(module)) continue
      module.head = head
      module.isSelfContained = true
      this.#forget(module)
    }
    return (head.isSelfContained = true)
  }
}
