import type { Configs } from '../../contract/runtime/configs.ts'
import type { Hooks } from '../../contract/runtime/hooks.ts'
import type { Host, Plugins } from '../../contract/runtime/host.ts'
import type { Table } from '../../contract/runtime/table.ts'
import { createConfigs, type ConfigsContents } from '../configs.ts'
import { createHooks, type HooksContents } from '../hooks.ts'
import { createHost, hidesFor } from '../host.ts'
import { pluginsIn, type HostContents } from '../host/contents.ts'
import type { Session } from '../host/session.ts'
import { createTurns } from '../host/turns.ts'
import { createPlugins } from '../plugins.ts'
import type { Registry } from '../registry.ts'
import { createTable, type Extras, type TableContents } from '../table.ts'
import { createLivePlugin, type LivePlugin, type PluginDefinition } from './plugin.ts'
import { createReruns, type Reruns } from './reruns.ts'

/** `plugin` is an index into the plugins, and `extension` into that plugin's extensions. */
type Row = readonly [id: string, plugin: number, extension: number]

/** All of a registry that an edit can change. */
export interface Definitions
  extends HooksContents, ConfigsContents, Pick<HostContents, 'apiVersion' | 'links' | 'options'> {
  /** The plugins' names, in registry order. */
  readonly order: readonly string[]
  readonly plugins: readonly (readonly [name: string, definition: PluginDefinition])[]
  readonly tables: readonly (readonly [kind: string, rows: readonly Row[]])[]
}

/** A registry whose exports stay the same objects while its plugins are swapped. */
export interface Live {
  table(kind: string): Table
  readonly plugins: Plugins
  readonly host: Host
  readonly hooks: Hooks
  readonly configs: Configs
  readonly allowReruns: Reruns['allow']
  /** For the module that holds the registry, each time that it runs. */
  define(definitions: Definitions): void
  /** For a hot update. Never rejects. */
  swap(definitions: Definitions): Promise<void>
}

function tableContents(rows: readonly Row[], plugins: readonly LivePlugin[]): TableContents {
  const extensions = rows.map(([, plugin, index]) => plugins[plugin]!.extensions[index]!)
  function extras(): Extras[] {
    const eagerValues = plugins.map(({ definition }) => definition.eager?.())
    return rows.map(([, plugin, index], row) => {
      const { name, capabilities = {} } = extensions[row]!
      const eager = eagerValues[plugin]?.[index] ?? Object.freeze({})
      return { name, capabilities: Object.freeze(capabilities), eager }
    })
  }
  return {
    ids: rows.map(([id]) => id),
    data: extensions.map(({ data }) => data),
    sources: rows.map(([, plugin], row) => plugins[plugin]!.sources[extensions[row]!.slice]!),
    extras,
  }
}

/**
 * A plugin that hasn't changed keeps its sources, and so its loaded modules. Nothing if the definitions disagree: in a
 * burst of edits a page can fetch their parts from two compiles, and then another update is on its way.
 */
function pluginsFor(
  { order, plugins, tables }: Definitions,
  current: ReadonlyMap<string, LivePlugin>,
): Map<string, LivePlugin> | undefined {
  const definitions = new Map(plugins)
  const next = order.flatMap((name) => {
    const definition = definitions.get(name)
    const old = current.get(name)
    if (!definition) return []
    const isSame = old?.definition.revision === definition.revision && old.definition.text === definition.text
    return isSame ? old : createLivePlugin(definition)
  })
  const agree =
    next.length === order.length &&
    tables.every(([kind, rows]) => rows.every(([, plugin, index]) => next[plugin]!.extensions[index]?.kind === kind))
  return agree ? new Map(next.map((plugin) => [plugin.info.name, plugin])) : undefined
}

export function createLive(): Live {
  const registry: Registry = {}
  const turns = createTurns(registry)
  const contents = { infos: [], events: [] } as unknown as HostContents & HooksContents & ConfigsContents
  const host = createHost(registry, contents, turns)
  const reruns = createReruns(createHost(registry, contents, { ...turns, take: (change) => change() }), turns)
  const tables = new Map<string, { readonly contents: TableContents; readonly table: Table }>()
  let current = new Map<string, LivePlugin>()

  function tableOf(kind: string) {
    if (!tables.has(kind)) {
      const empty = { ids: [], data: [], sources: [] }
      tables.set(kind, { contents: empty, table: createTable(registry, kind, empty) })
    }
    return tables.get(kind)!
  }

  function publish(definitions: Definitions, next: Map<string, LivePlugin>): void {
    current = next
    const plugins = [...next.values()]
    Object.assign(contents, definitions, {
      infos: plugins.map(({ info }) => info),
      needs: plugins.map(({ needs }) => needs),
      sources: plugins.map(({ sources }) => sources),
    })
    for (const [kind, rows] of definitions.tables) {
      Object.assign(tableOf(kind).contents, tableContents(rows, plugins))
    }
    registry.version = {}
    registry.edition = {}
  }

  /** Brings a running host into line with what was published. An edit may have made its settings wrong. */
  async function adopt(session: Session, changed: ReadonlySet<string>): Promise<void> {
    const before = session.plugins
    session.plugins = pluginsIn(contents)
    for (const [name, plugin] of session.plugins) {
      if (changed.has(name)) plugin.given = before.get(name)?.given
      else session.plugins.set(name, before.get(name)!)
    }
    for (const name of changed) {
      const plugin = session.plugins.get(name)
      if (plugin && plugin.schema !== 'code' && !registry.hides?.(name))
        await session.settle(plugin).catch(session.report)
    }
    if (!registry.hides) return
    registry.hides = await hidesFor(contents, session, session.switches ?? new Map())
    registry.version = {}
  }

  async function swap(definitions: Definitions, atOnce = false): Promise<void> {
    const { session } = registry
    const next = pluginsFor(definitions, current)
    if (!next) return
    const changed = new Set([...current.keys(), ...next.keys()].filter((name) => current.get(name) !== next.get(name)))
    if (!session || atOnce) publish(definitions, next)
    if (session) {
      const change = (): Promise<void> => {
        if (!atOnce) publish(definitions, next)
        return adopt(session, changed).catch(session.report)
      }
      const restarted = session.restart(changed, change, session.report)
      // The tables already have the new code, which must wait for its own setup.
      if (atOnce) for (const name of changed) Object.assign(session.plugins.get(name)?.life ?? {}, { isUp: false })
      await restarted
    }
    turns.notify(session)
  }

  return {
    table: (kind) => tableOf(kind).table,
    plugins: createPlugins(registry, contents),
    hooks: createHooks(registry, contents),
    configs: createConfigs(registry, contents),
    host: {
      ...host,
      get apiVersion() {
        return contents.apiVersion
      },
      start: reruns.start,
    },
    allowReruns: reruns.allow,
    define(definitions) {
      // With no hot updates, as under `ssrLoadModule`, an edit runs the app's modules again. They read the tables at
      // once.
      void turns.take(() => swap(definitions, true))
    },
    swap: (definitions) => turns.take(() => swap(definitions)),
  }
}
