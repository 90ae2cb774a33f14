import type { EnvironmentModuleNode } from 'vite'
import type { Plugin } from '../../../compiler/model.ts'

/** Counts, for each file, the edits after which its code must be loaded anew. */
export interface Revisions {
  readonly of: (plugin: Plugin) => number
  /**
   * Follows a change up the imports as Vite will: a component or a style that updates itself goes no further.
   * Gives the modules that it reached.
   */
  readonly note: (changed: Iterable<EnvironmentModuleNode>) => ReadonlySet<EnvironmentModuleNode>
}

export function createRevisions(): Revisions {
  const byFile = new Map<string | null, number>()
  return {
    of: ({ candidate }) => byFile.get(candidate.file) ?? 0,
    note(changed) {
      const reached = new Set(changed)
      for (const module of reached) {
        byFile.set(module.file, (byFile.get(module.file) ?? 0) + 1)
        if (module.isSelfAccepting) continue
        for (const importer of module.importers) if (!importer.acceptedHmrDeps.has(module)) reached.add(importer)
      }
      return reached
    },
  }
}
