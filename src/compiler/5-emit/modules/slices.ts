import { chainOf } from '../../entries.ts'
import type { Entry, Extension, Plugin } from '../../model.ts'
import { importOf, literal, parsed } from './js.ts'
import type { Target } from './target.ts'

/** The modules that a plugin loads on demand. A plugin that isn't cut has one, with no name. */
export interface Slices {
  /** The one with the lifecycle is first. */
  readonly names: readonly (string | undefined)[]
  indexOf(part: string): number
}

const WHOLE: Slices = { names: [undefined], indexOf: () => 0 }

function slicesOf({ module: { cut } }: Plugin): Slices {
  if (cut?.type !== 'sliced') return WHOLE
  const parts = new Map(Object.entries(cut.parts))
  parts.delete('eager')
  const names = [...new Set([parts.get('lifecycle') ?? [], ...parts.values()].flat())]
  const indexes = new Map(names.map((name, index) => [name, index]))
  return { names, indexOf: (part) => indexes.get(parts.get(part)!)! }
}

/** Works each plugin's slices out once. */
export function createSlicesOf(): (plugin: Plugin) => Slices {
  const known = new Map<Plugin, Slices>()
  return (plugin) => (plugin.module.cut ? known.getOrInsertComputed(plugin, slicesOf) : WHOLE)
}

export const partOf = ({ kind, name }: Extension): string => `${kind}/${name}`

/** A table's entries, each behind those that it overrode. */
export const rowsOf = (entries: readonly Entry[]): Entry[] =>
  entries.flatMap((entry) => (entry.overridden ? [...chainOf(entry)].reverse() : entry))

/** Imports, as `local`, the module that holds a plugin's eager fields. */
export function eagerImport(local: string, plugin: Plugin, target: Target): string {
  const { cut } = plugin.module
  return importOf(local, target.pluginSpecifier(plugin, cut?.type === 'sliced' ? cut.parts.eager : undefined))
}

/** The code for an entry's `eager`, given that import and the runtime's `eagerOf`. */
export function eagerValue(local: string, { kind, name, eager }: Extension): string {
  if (!eager) return 'undefined'
  return `eagerOf(${[local, literal(kind), literal(name), ...(eager === true ? [] : [parsed(eager)])].join(', ')})`
}
