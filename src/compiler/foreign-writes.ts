import type { SharedWrite } from '../reader/seen.ts'
import type { Examined } from './workplace.ts'

/**
 * Plugins load in any order, so what one writes to a module that they share is unknown to the others. This gives, for
 * any plugin, one write to each piece of state that it uses, made by a module that it doesn't load itself.
 */
export function foreignWritesAmong(writers: readonly Examined[]): (reader: Examined) => SharedWrite[] {
  const writes = writers.flatMap(({ sharedWrites }) => sharedWrites)
  const distinct = new Map(writes.map((write) => [`${write.by}\0${write.owner}\0${write.target}`, write]))
  const byOwner = Map.groupBy(distinct.values(), ({ owner }) => owner)
  const targetsOf = new Map(
    Array.from(byOwner, ([owner, all]) => [owner, [...Map.groupBy(all, ({ target }) => target).values()]]),
  )
  return ({ modules }) => {
    const loaded = new Set(modules)
    return modules
      .flatMap((module) => targetsOf.get(module) ?? [])
      .flatMap((all) => all.find(({ by }) => !loaded.has(by)) ?? [])
  }
}
