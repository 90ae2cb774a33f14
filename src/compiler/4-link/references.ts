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

  function find({ kind, name: id, at }: Reference): Entry | undefined {
    let index = indexes.get(kind)
    if (!index) indexes.set(kind, (index = new Map(tables.get(kind)?.map((entry) => [entry.id, entry]))))
    const entry = index.get(id)
    const absence = entry ? 'excused' : absences.of(config.contract.kinds.get(kind)!, id)
    if (absence !== 'excused') problems.push(report.unknownReference({ id, kind, absence, known: index.keys() }, at))
    return entry
  }

  for (const entries of tables.values()) {
    for (const entry of entries) {
      // What was overridden can still be loaded, and comes back if its overrider is disabled.
      for (let link: Entry | undefined = entry; link; link = link.overridden) link.extension.references?.forEach(find)
    }
  }

  const mayUse = (plugin: Plugin, entry: Entry): boolean =>
    [...chainOf(entry)].some((link) => link.plugin === plugin || link.plugin.source === 'builtin')
  for (const plugin of plugins) {
    for (const { name, references } of plugin.module.configs) {
      for (const reference of references) {
        const entry = find(reference)
        if (entry && !mayUse(plugin, entry))
          problems.push(
            report.foreignReference({ config: name, id: entry.id, owner: entry.plugin.meta.name }, reference.at),
          )
      }
    }
  }
}
