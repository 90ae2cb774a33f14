import type { Hides } from './registry.ts'

// The host needs every id only to disable something, to resolve a manifest or for `context.load`, so this file and its
// data are a chunk that loads then. Like `invoke.ts`, and for the same reason, it imports nothing.

type Reference = readonly [kind: string, id: string]

/** One row of a table. `slice` is an index into its plugin's sources. */
export type Link = readonly [id: string, plugin: string, name: string, slice: number, references?: readonly Reference[]]

export interface LinksContents {
  readonly tables: readonly (readonly [kind: string, rows: readonly Link[]])[]
  readonly plugins: readonly (readonly [
    name: string,
    dependsOn: readonly string[],
    /** What its shared configs refer to. */
    references: readonly Reference[],
  ])[]
}

/** `plugins`, or a kind, to names. */
export type Disable = Readonly<Record<string, readonly string[] | undefined>>

export interface Links {
  /** By kind, then by id: each row that has the id, the overridden ones first. */
  readonly tables: ReadonlyMap<string, ReadonlyMap<string, readonly Link[]>>
  /** Calls `refuse` for the first name that is unknown, or that something else needs. */
  disable(
    request: Disable,
    refuse: (message: string, plugin?: string) => never,
    unknownName: (what: string, name: unknown, known: Iterable<string>) => string,
  ): Hides
}

export type LoadLinks = () => Promise<{ readonly default: Links }>

export function createLinks(contents: LinksContents): Links {
  const tables = new Map<string, Map<string, Link[]>>()
  for (const [kind, rows] of contents.tables) {
    const byId = new Map<string, Link[]>()
    for (const row of rows) byId.set(row[0], [...(byId.get(row[0]) ?? []), row])
    tables.set(kind, byId)
  }
  const known = new Map<string, ReadonlyMap<string, unknown>>(tables)
  known.set('plugins', new Map(contents.plugins.map((plugin) => [plugin[0], plugin])))

  const disable: Links['disable'] = (request, refuse, unknownName) => {
    const disabled = new Map<string | undefined, Set<string | undefined>>()
    for (const [key, names = []] of Object.entries(request)) {
      const all = known.get(key) ?? refuse(unknownName('what can be disabled', key, known.keys()))
      if (!Array.isArray(names)) refuse(`disable.${key} must be a list.`)
      for (const name of names) if (!all.has(name)) refuse(unknownName(key, name, all.keys()))
      disabled.set(key, new Set(names))
    }
    const hides: Hides = (plugin, kind, id) => !!(disabled.get('plugins')?.has(plugin) || disabled.get(kind)?.has(id))

    const refuseFor = (plugin: string, user: string, needed: string): never =>
      refuse(`"${needed}" can't be disabled while "${user}" is enabled, which needs it.`, plugin)
    const check = (plugin: string, user: string, references: readonly Reference[] = []): void => {
      for (const [kind, id] of references) {
        const rows = tables.get(kind)?.get(id)
        if (rows?.every(([, owner]) => hides(owner, kind, id))) refuseFor(plugin, user, id)
      }
    }
    for (const [name, dependsOn, references] of contents.plugins) {
      if (hides(name)) continue
      for (const needed of dependsOn) if (hides(needed)) refuseFor(name, name, needed)
      check(name, name, references)
    }
    for (const [kind, rows] of contents.tables)
      for (const [id, plugin, , , references] of rows) if (!hides(plugin, kind, id)) check(plugin, id, references)
    return hides
  }

  return { tables, disable }
}
