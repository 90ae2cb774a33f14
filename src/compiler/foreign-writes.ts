import type { SharedWrite } from '../reader/seen.ts'
import type { Examination } from './workplace.ts'

/**
 * Plugins load in any order, so what one writes to a module that they share is unknown to the others. This gives, for
 * any plugin, the writes that others make to the modules that it uses.
 */
export function foreignWritesAmong(examinations: readonly Examination[]): (reader: Examination) => SharedWrite[] {
  // Two writers of a target are enough: at least one of them is foreign to any plugin.
  const writers = new Map<string, Map<string, Map<Examination, SharedWrite>>>()
  for (const examination of examinations) {
    for (const write of examination.sharedWrites) {
      const targets = writers.get(write.owner) ?? new Map<string, Map<Examination, SharedWrite>>()
      const writes = targets.get(write.target) ?? new Map<Examination, SharedWrite>()
      if (writes.size < 2) writes.set(examination, write)
      writers.set(write.owner, targets.set(write.target, writes))
    }
  }
  return (reader) =>
    writers.size === 0
      ? []
      : reader.modules
          .flatMap((module) => [...(writers.get(module)?.values() ?? [])])
          .flatMap((writes) => [...writes].find(([writer]) => writer !== reader)?.[1] ?? [])
}
