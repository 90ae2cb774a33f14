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
import { createTable, type TableContents } from '../table.ts'
import { createLivePlugin, type LivePlugin, type PluginDefinition } from './plugin.ts'

/** All of a registry that an edit can change. */
export interface Definitions
  extends HooksContents, ConfigsContents, Pick<HostContents, 'apiVersion' | 'links' | 'options'> {
  /** The plugins' names, in registry order. */
  readonly order: readonly string[]
  readonly plugins: readonly (readonly [name: string, definition: PluginDefinition])[]
  /** `plugin` is an index into `order`, and `extension` into that plugin's extensions. */
  readonly tables: readonly (readonly [
    kind: string,
    rows: readonly [id: string, plugin: number, extension: number][],
  ])[]
}

/** A registry whose exports stay the same objects while its plugins are swapped. */
export interface Live {
  table(kind: string): Table
  readonly plugins: Plugins
  readonly host: Host
  readonly hooks: Hooks
  readonly configs: Configs
  /** For the module that holds the registry, each time that it runs. */
  define(definitions: Definitions): void
  /** For a hot update. Never rejects. */
  swap(definitions: Definitions): Promise<void>
}

export function createLive(): Live {
  const registry: Registry = { version: 0, edition: 0 }
  const turns = createTurns(registry)
  const contents = { infos: [], events: [] } as unknown as HostContents & HooksContents & ConfigsContents
  const host = createHost(registry, contents, turns)
  const tables = new Map<string, { readonly contents: TableContents; readonly table: Table }>()
  let current = new Map<string, LivePlugin>()
  let appRanAgain = false

  function tableOf(kind: string) {
    if (!tables.has(kind)) {
      const empty = { rows: [], sources: [] }
      tables.set(kind, { contents: empty, table: createTable(registry, kind, empty) })
    }
    return tables.get(kind)!
  }

  /** A plugin that hasn't changed keeps its sources, and so its loaded modules. */
  function pluginsFor({ order, plugins }: Definitions): Map<string, LivePlugin> {
    const definitions = new Map(plugins)
    return new Map(
      order.map((name) => {
        const definition = definitions.get(name)!
        const old = current.get(name)
        const isSame = old?.definition.revision === definition.revision && old.definition.text === definition.text
        return [name, isSame ? old : createLivePlugin(definition)]
      }),
    )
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
      const found = rows.map(([id, plugin, index]) => ({
        id,
        index,
        plugin: plugins[plugin]!,
        ...plugins[plugin]!.extensions[index]!,
      }))
      const eager = (): unknown[] => {
        const byPlugin = new Map(plugins.map((plugin) => [plugin, plugin.definition.eager?.()]))
        return found.map(({ plugin, index }) => byPlugin.get(plugin)?.[index])
      }
      Object.assign(tableOf(kind).contents, {
        rows: found.map(({ id, data, capabilities, name }) => [id, data, capabilities, name]),
        sources: found.map(({ plugin, slice }) => plugin.sources[slice]),
        eager,
      })
    }
    registry.version++
    registry.edition++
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
    registry.version++
  }

  async function swap(definitions: Definitions, atOnce = false): Promise<void> {
    const { session } = registry
    const next = pluginsFor(definitions)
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
      start(options) {
        if (appRanAgain) void host.stop()
        appRanAgain = false
        return host.start(options)
      },
    },
    define(definitions) {
      // With no hot updates, as under `ssrLoadModule`, an edit runs the app's modules again. They read the tables at
      // once, and they may start the host again, with a new `api`.
      appRanAgain = !!registry.session
      void turns.take(() => swap(definitions, true))
    },
    swap: (definitions) => turns.take(() => swap(definitions)),
  }
}
