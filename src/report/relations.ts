import { chainOf } from '../compiler/entries.ts'
import type { Model, Plugin } from '../compiler/model.ts'
import type { Graph, Relation } from './page/layout.ts'

/** How plugins bear on each other: one relation for each pair and type, with every reason for it. */
export function graphOf({ plugins, tables }: Model): Graph {
  const relations = new Map<string, Relation & { reasons: string[] }>()
  function relate(
    { meta: { name: from } }: Plugin,
    type: Relation['type'],
    to: string | undefined,
    reason: string,
  ): void {
    if (to === undefined || to === from) return
    const key = JSON.stringify([from, type, to])
    relations.getOrInsert(key, { from, type, to, reasons: [] }).reasons.push(reason)
  }

  const owners = new Map(
    Array.from(tables, ([kind, entries]) => [kind, new Map(entries.map(({ id, plugin }) => [id, plugin.meta.name]))]),
  )
  for (const plugin of plugins) {
    for (const name of plugin.after) relate(plugin, 'depends', name, `${plugin.meta.name} depends on ${name}`)
    for (const config of plugin.module.configs)
      for (const { kind, name } of config.references)
        relate(plugin, 'refers', owners.get(kind)?.get(name), `The config ${config.name} refers to ${name}`)
  }
  for (const { id, plugin, extension, overridden } of [...tables.values()]
    .flat()
    .flatMap((entry) => [...chainOf(entry)])) {
    relate(plugin, 'overrides', overridden?.plugin.meta.name, `${plugin.meta.name} overrides ${id}`)
    for (const { kind, name } of extension.references ?? [])
      relate(plugin, 'refers', owners.get(kind)?.get(name), `${id} refers to ${name}`)
  }

  const related = new Set([...relations.values()].flatMap(({ from, to }) => [from, to]))
  return {
    names: plugins.map(({ meta }) => meta.name).filter((name) => related.has(name)),
    relations: [...relations.values()],
  }
}
