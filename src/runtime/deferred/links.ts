import type { Kit } from '../kit.ts'
import type { Hides } from '../registry.ts'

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

/** Whether each plugin is enabled, as `reload` was last told. */
export type Switches = ReadonlyMap<string, unknown>

/** Every id, and what refers to it. The host needs that only now and then, and may not import the tables. */
export interface Links {
  /** By kind, then by id: each row that has the id, the overridden ones first. */
  readonly tables: ReadonlyMap<string, ReadonlyMap<string, readonly Link[]>>
  /** `request` is the `disable` of `start`. Throws for a name that is unknown, or that something else needs. */
  disable(kit: Kit, request: unknown, switches?: Switches): Hides
  /** Where one of a plugin's own extensions is. */
  own(kit: Kit, plugin: string, id: string, kind?: string): readonly [kind: string, name: string, slice: number]
}

export function createLinks(contents: LinksContents): Links {
  const tables = new Map<string, Map<string, Link[]>>()
  for (const [kind, rows] of contents.tables) {
    const byId = new Map<string, Link[]>()
    for (const row of rows) byId.set(row[0], [...(byId.get(row[0]) ?? []), row])
    tables.set(kind, byId)
  }

  function disable({ PluginError, unknownName, isObject }: Kit, request: unknown = {}, switches?: Switches): Hides {
    function refuse(message: string, plugin?: string): never {
      throw new PluginError('INVALID_OPTIONS', message, plugin)
    }
    if (!isObject(request)) refuse('disable must be an object.')
    const known = new Map<string, ReadonlyMap<string, unknown>>(tables)
    known.set('plugins', new Map(contents.plugins.map((plugin) => [plugin[0], plugin])))
    const disabled = new Map<string | undefined, Set<string | undefined>>()
    for (const [key, names = []] of Object.entries(request)) {
      const all = known.get(key) ?? refuse(unknownName('what can be disabled', key, known.keys()))
      if (!Array.isArray(names)) refuse(`disable.${key} must be a list.`)
      // With switches, `start` has passed these names, and a hot swap may have deleted one since.
      for (const name of names) if (!switches && !all.has(name)) refuse(unknownName(key, name, all.keys()))
      disabled.set(key, new Set(names))
    }
    for (const [name, enabled] of switches ?? [])
      if (typeof enabled !== 'boolean') refuse('enabled must be a boolean.', name)
    const hides: Hides = (plugin, kind, id) =>
      !(switches?.get(plugin) ?? !disabled.get('plugins')?.has(plugin)) || !!disabled.get(kind)?.has(id)

    const refuseFor = (plugin: string, user: string, needed: string): never =>
      refuse(`"${user}" needs "${needed}", so it can't be enabled with that disabled.`, plugin)
    function check(plugin: string, user: string, references: readonly Reference[] = []): void {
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

  const own: Links['own'] = ({ PluginError, unknownName }, plugin, id, kind) => {
    const isOwn = (row: Link): boolean => row[1] === plugin
    const [found, other] = [...tables].flatMap(([key, byId]) => {
      const row = key === (kind ?? key) && byId.get(id)?.findLast(isOwn)
      return row ? [[key, row[2], row[3]] as const] : []
    })
    if (found && !other) return found
    const ids = contents.tables.flatMap(([, rows]) => rows.filter(isOwn).map((row) => row[0]))
    const message = found ? `"${id}" is in several kinds. Pass the kind too.` : unknownName(`"${plugin}"`, id, ids)
    throw new PluginError('UNKNOWN_EXTENSION', message, plugin, id)
  }

  return { tables, disable, own }
}
