import { chainOf } from '../compiler/entries.ts'
import type { Entry, Model, Plugin } from '../compiler/model.ts'
import { createPlan } from '../node/plan.ts'
import { sourcesOf } from '../node/plans.ts'
import type { Place, Trial } from './protocol.ts'
import type { Subject } from './subjects.ts'

function mapPlugins(model: Model, change: (plugin: Plugin) => Plugin): Model {
  const changed = new Map(model.plugins.map((plugin) => [plugin, change(plugin)]))
  const entryOf = (entry: Entry): Entry => ({
    ...entry,
    plugin: changed.get(entry.plugin)!,
    overridden: entry.overridden && entryOf(entry.overridden),
  })
  const tables = new Map(Array.from(model.tables, ([kind, entries]) => [kind, entries.map(entryOf)]))
  return { ...model, plugins: [...changed.values()], tables }
}

function withDependencies({ plugins }: Model, name: string): Set<string> {
  const after = new Map(plugins.map((plugin) => [plugin.meta.name, plugin.after]))
  const names = new Set([name])
  for (const each of names) for (const needed of after.get(each) ?? []) names.add(needed)
  return names
}

const placesOf = ({ tables }: Model, plugin: Plugin): Place[] =>
  [...tables].flatMap(([kind, entries]) =>
    entries.flatMap((entry) =>
      [...chainOf(entry)].flatMap((link, depth) => (link.plugin === plugin ? { kind, id: entry.id, depth } : [])),
    ),
  )

/** `hostFiles` are the fixture and the kinds' checks, which may be in any of the plugins' languages. */
export async function trialOf(
  { plugin, build }: Subject,
  hostFiles: readonly string[],
  fixtureFile?: string,
): Promise<Trial> {
  const { config, model } = build
  const { name } = plugin.meta
  const started = withDependencies(model, name)
  const sources = new Map([...hostFiles.map((file) => [file, ''] as const), ...(await sourcesOf(build))])

  // The others stay in the tables, for a plugin that uses them, but nothing of theirs runs until then.
  const real = mapPlugins(model, (each) => {
    const isStarted = started.has(each.meta.name)
    return { ...each, meta: { ...each.meta, lazy: !isStarted }, optionsPending: isStarted && each.optionsPending }
  })
  const inert = mapPlugins(real, (each) => ({ ...each, module: { ...each.module, lifecycle: [] } }))
  return {
    name,
    file: plugin.candidate.file,
    root: config.root,
    places: placesOf(model, plugin),
    started: [...started],
    real: { ...createPlan({ model: real, config, sources }), standsIn: true },
    inert: { ...createPlan({ model: inert, config, sources, verifies: true }), standsIn: true },
    fixtureFile,
  }
}
