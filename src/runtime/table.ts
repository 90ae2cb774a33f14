import type { Entry, Table } from '../contract/runtime/table.ts'
import { PluginError } from './error.ts'
import { deepFreeze } from './freeze.ts'
import type { Registry } from './registry.ts'
import { importSource, loadFailed, memberOf, type Source } from './source.ts'
import { unknownName } from './unknown.ts'

/** The keys of an entry that aren't as usual. */
export type Extras = Partial<Pick<Entry, 'name' | 'eager' | 'capabilities'>>

/**
 * Each list has an item for each entry, and an overridden entry comes just before the one that took its id. Columns
 * compress better than rows would, and leave the engine fewer objects to make at start-up.
 */
export interface TableContents {
  readonly ids: readonly string[]
  readonly data: readonly unknown[]
  readonly sources: readonly Source[]
  /** Called late, since a plugin with eager fields that imports the registry may not have run yet. */
  readonly extras?: () => readonly (Extras | undefined)[]
}

const NONE = /* @__PURE__ */ deepFreeze({})

let deferred: typeof import('./deferred/invoke.ts') | undefined

export function createTable(registry: Registry, kind: string, contents: TableContents): Table {
  let version: unknown = 0
  let byId: Map<string, Entry>
  let list: readonly Entry[]

  async function load(source: Source, { id, name }: Entry): Promise<unknown> {
    if (source[2] && !registry.session)
      throw new PluginError('NOT_STARTED', `"${source[0]}" is not running`, source[0], id)
    await (registry.session?.use ?? importSource)(source, id)
    return memberOf(source, kind, name, id)
  }

  function entries(): Map<string, Entry> {
    if (version === registry.version) return byId
    const extras = contents.extras?.()
    byId = new Map()
    contents.ids.forEach((id, index) => {
      const source = contents.sources[index]!
      const overridden = byId.get(id)
      const entry: Entry = {
        id,
        name: id.split('/').pop()!,
        kind,
        plugin: source[0],
        data: deepFreeze(contents.data[index]),
        eager: NONE,
        capabilities: NONE,
        load: () => load(source, entry),
      }
      if (!registry.hides?.(source[0], kind, id))
        byId.set(id, Object.freeze(Object.assign(entry, extras?.[index], overridden && { overridden })))
    })
    list = deepFreeze([...byId.values()])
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
    async invoke(id, ...call) {
      try {
        deferred ??= await import('./deferred/invoke.ts')
      } catch (cause) {
        throw loadFailed(get(id).plugin, id, cause)
      }
      return deferred.invoke(PluginError, get(id), ...call)
    },
  }
}
