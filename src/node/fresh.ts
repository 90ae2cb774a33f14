import { createFiles } from '../project/files.ts'
import { isScript } from '../shared/paths.ts'
import { importsOf } from '../syntax/imports.ts'
import { moduleNameIn } from './hooks/urls.ts'
import type { Plan } from './plan.ts'

/**
 * Node never runs a module twice. These are the sources that an earlier registry may have run in another form: each
 * that has changed or imports the registry, and all that import those. The rest keep their one instance, which the
 * host may share.
 */
export function freshSources(plan: Plan, earlier: readonly Plan[]): Set<string> {
  const files = createFiles(plan.resolving)
  const plans = [...earlier, plan]
  const firstWith = (file: string): number => plans.findIndex(({ sources }) => sources.has(file))

  const fresh = new Set<string>()
  const edges: { readonly importer: string; readonly imported: string }[] = []
  for (const [file, print] of plan.sources) {
    if (plans[firstWith(file)]!.sources.get(file) !== print) fresh.add(file)
    const content = isScript(file) ? files.read(file) : undefined
    for (const { specifier = '', by } of (content?.type === 'text' && importsOf(file, content.text)) || []) {
      if (moduleNameIn(plan.id, specifier) !== undefined) fresh.add(file)
      const found = files.resolve(specifier, file, by)
      if (found.type !== 'file') continue
      edges.push({ importer: file, imported: found.file })
      // An old file that now reaches a new one is still linked to what it reached before.
      if (firstWith(file) < firstWith(found.file)) fresh.add(file)
    }
  }

  const importers = Map.groupBy(edges, ({ imported }) => imported)
  for (const file of fresh) for (const { importer } of importers.get(file) ?? []) fresh.add(importer)
  return fresh
}
