import * as report from '../../diagnostics/catalogue/link.ts'
import { type Linking, type NamedPlugin, neverMeet } from './linking.ts'
import type { Roster } from './roster.ts'

/** Checks what plugins say of each other, and gives for each the names of those that it must come behind. */
export function checkRelations({ present, absent }: Roster, { problems }: Linking): Map<NamedPlugin, string[]> {
  const byName = new Map(present.map((plugin) => [plugin.meta.name, plugin]))
  const absences = new Map(absent.flatMap(({ names, why }) => names.map((name) => [name, why] as const)))
  const conflicts = new Set<string>()

  function needsOf({ meta, module }: NamedPlugin): string[] {
    for (const { name, at } of meta.dependsOn) {
      const why = absences.get(name)
      // A plugin whose set-up stays on the server has its needs met there.
      if (byName.has(name) || why === 'broken' || (why === 'other-side' && module.staysOnServer)) continue
      problems.push(report.missingDependency({ plugin: meta.name, name, why, known: byName.keys() }, at))
    }
    for (const { name, at } of meta.conflictsWith) {
      const other = byName.get(name)
      const pair = JSON.stringify([meta.name, name].sort())
      if (!other || conflicts.has(pair) || neverMeet({ meta }, other)) continue
      conflicts.add(pair)
      problems.push(
        report.pluginConflict({ plugin: meta.name, name }, at, [
          { message: 'the other plugin', at: other.meta.nameAt },
        ]),
      )
    }
    const wanted = [...meta.dependsOn, ...meta.optionalDependsOn]
    return wanted.length === 0 ? [] : [...new Set(wanted.map(({ name }) => name).filter((name) => byName.has(name)))]
  }

  return new Map(present.map((plugin) => [plugin, needsOf(plugin)]))
}
