import * as report from '../../diagnostics/catalogue/link.ts'
import { chainOf } from '../entries.ts'
import type { Entry, Model, Plugin, Reference } from '../model.ts'
import type { Absences } from './absences.ts'
import type { Linking } from './linking.ts'

export function checkReferences(
  { plugins, tables }: Omit<Model, 'skipped'>,
  absences: Absences,
  { config, problems }: Linking,
): void {
  const indexes = new Map<string, Map<string, Entry>>()

  function find({ kind: kindName, name: id, at }: Reference, from: Plugin): Entry | undefined {
    const index = indexes.getOrInsertComputed(
      kindName,
      () => new Map(tables.get(kindName)?.map((entry) => [entry.id, entry])),
    )
    const entry = index.get(id)
    const kind = config.contract.kinds.get(kindName)!
    const absence = entry ? 'excused' : absences.of(kind, id)
    if (absence === 'excused') return entry
    const nearest = absences.nearest(kind, id, index.keys(), from.meta.namespace)
    problems.push(report.unknownReference({ id, kind: kindName, absence, nearest }, at))
    return undefined
  }

  // What was overridden can still be loaded, and comes back if its overrider is disabled.
  function follow({ plugin, extension, overridden }: Entry): void {
    extension.references?.forEach((reference) => find(reference, plugin))
    if (overridden) follow(overridden)
  }
  for (const entries of tables.values()) entries.forEach(follow)

  const mayUse = (plugin: Plugin, entry: Entry): boolean =>
    [...chainOf(entry)].some((link) => link.plugin === plugin || link.plugin.source === 'builtin')
  for (const plugin of plugins) {
    for (const { name, references } of plugin.module.configs) {
      for (const reference of references) {
        const entry = find(reference, plugin)
        if (entry && !mayUse(plugin, entry))
          problems.push(
            report.foreignReference({ config: name, id: entry.id, owner: entry.plugin.meta.name }, reference.at),
          )
      }
    }
  }
}
