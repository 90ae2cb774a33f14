import type { Binding } from '../outline.ts'
import type { Module, Origin } from './modules.ts'
import { ESCAPE, type Exposure, exposuresOf } from './values.ts'

/** What all the modules that `entry` leads to, itself included, may do to the bindings that they import. */
export function exposuresByImporters(entry: Module): Map<Binding, Exposure[]> {
  const found = new Map<Binding, Exposure[]>()
  const escaped = new Set<Module>()

  function record(origin: Origin | undefined, exposure: Exposure): void {
    if (!origin || 'foreign' in origin) return
    const { module, binding } = origin
    const [key, ...keys] = exposure.keys
    if (binding?.imported) record(module.originOf(binding.imported.from, binding.imported.name), exposure)
    else if (binding) found.set(binding, [...(found.get(binding) ?? []), exposure])
    else if (key !== undefined) record(module.exportOrigin(key), { ...exposure, keys })
    else if (!escaped.has(module)) {
      escaped.add(module)
      for (const exported of module.everyExport()) record(exported, ESCAPE)
    }
  }

  const modules = new Set([entry])
  for (const module of modules) {
    for (const link of module.outline.links) {
      const next = module.library.importsAnything(link, module.file) && module.library.open(link, module.file)
      if (next) modules.add(next)
    }
    for (const binding of module.outline.bindings.values()) {
      for (const exposure of binding.imported ? exposuresOf(binding.uses) : []) {
        // What is called is no plain object, so its module can stay unopened.
        if (exposure.type !== 'called' || exposure.keys.length > 0) record({ module, binding }, exposure)
      }
    }
  }
  return found
}
