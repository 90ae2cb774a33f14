import type { Entry, Table } from '../contract/runtime/table.ts'
import { PluginError } from './error.ts'
import { deepFreeze } from './freeze.ts'
import type { Registry } from './registry.ts'
import { importSource, memberOf, type Source } from './source.ts'
import { unknownName } from './unknown.ts'

/** An overridden entry is the row before the one that took its id. `name` is there where the id doesn't end in it. */
export type Row = readonly [id: string, data: unknown, capabilities?: object, name?: string]

/** `sources` and `eager` have an item for each row. */
export interface TableContents {
  readonly rows: readonly Row[]
  readonly sources: readonly Source[]
  /** Called late, since a plugin that imports the registry may not have run yet. */
  readonly eager?: () => readonly unknown[]
}

let deferred: typeof import('./deferred/invoke.ts') | undefined

export function createTable(registry: Registry, kind: string, contents: TableContents): Table {
  const none = Object.freeze({})
  let version: number | undefined
  let byId: Map<string, Entry>
  let list: readonly Entry[]

  function entries(): Map<string, Entry> {
    if (version === registry.version) return byId
    const eager = contents.eager?.()
    byId = new Map()
    deepFreeze(contents.rows).forEach(([id, data, capabilities = none, name = id.split('/').pop()!], index) => {
      const source = contents.sources[index]!
      const plugin = source[0]
      if (registry.hides?.(plugin, kind, id)) return
      const overridden = byId.get(id)
      const entry = {
        id,
        name,
        kind,
        plugin,
        data,
        eager: eager?.[index] ?? none,
        capabilities,
        ...(overridden && { overridden }),
        async load() {
          if (source[2] && !registry.session)
            throw new PluginError('NOT_STARTED', `"${plugin}" is not running`, plugin, id)
          await (registry.session?.use ?? importSource)(source, id)
          return memberOf(source, kind, name, id)
        },
      }
      byId.set(id, Object.freeze(entry))
    })
    list = Object.freeze([...byId.values()])
    version = registry.version
    return byId
  }

  function get(id: string): Entry {
    const entry = entries().get(id)
    if (!entry) throw new PluginError('UNKNOWN_EXTENSION', unknownName(kind, id, byId.keys()), undefined, id)
    return entry
  }

  return {
    get size() {
      return entries().size
    },
    [Symbol.iterator]: () => entries().values(),
    list: () => entries() && list,
    has: (id): id is string => entries().has(id),
    get,
    load: async (id) => get(id).load(),
    invoke: async (id, ...call) =>
      (deferred ??= await import('./deferred/invoke.ts')).invoke(PluginError, get(id), ...call),
  }
}
