import { eagerUnits } from './eager.ts'
import type { Module } from './effects/modules.ts'
import type { Contents } from './sides.ts'
import { type Graph, reach, type Unit } from './units.ts'

/** Hoisted members that are loaded together. */
export interface Group {
  readonly name: string
  readonly members: readonly Unit[]
}

/** One module to be. */
export interface Cell {
  readonly name: string
  /** In the order of evaluation. */
  readonly units: Unit[]
  /** The members of its default export. */
  readonly offers: Set<Unit>
}

export interface Partition {
  /** Without the facade. */
  readonly cells: readonly Cell[]
  readonly facade: Cell
  readonly eager: Cell | undefined
  /** Holds the effects, so every part's slice imports it. */
  readonly core: Cell | undefined
  /** For each group, the cell to load. */
  readonly entries: readonly Cell[]
  readonly cellOf: ReadonlyMap<Unit, Cell>
}

/**
 * Puts two units in one cell if the same groups need them. A unit is needed by all who need its users, so cells never
 * import each other in a circle, and loading a group evaluates nothing that it doesn't need.
 */
export function partition(
  module: Module,
  graph: Graph,
  contents: Contents,
  groups: readonly Group[],
  eagerMembers: readonly Unit[],
): Partition {
  const exported = [...contents.exports.values()].map((local) => graph.unitOf(module.outline.bindings.get(local)!))
  const alive = reach([...exported, ...contents.effects])
  const live = graph.units.filter((unit) => alive.has(unit))
  const bonds = ({ needs, writers }: Unit) => [...needs, ...[...writers].filter((unit) => alive.has(unit))]

  const early = eagerUnits(module, eagerMembers, contents.effects, live, bonds)
  const timed = contents.effects.filter((unit) => !early.has(unit))
  const common = reach(timed, bonds)
  const isPlaced = (unit: Unit) => unit.link !== undefined || early.has(unit) || common.has(unit)
  const users = usersOf(groups, isPlaced, bonds)

  const cells = new Map<unknown, Cell>()
  const names = new Set<string>()
  const cellFor = (key: unknown, wanted: string): Cell => {
    if (!cells.has(key)) cells.set(key, { name: uniqueName(wanted, names), units: [], offers: new Set() })
    return cells.get(key)!
  }
  const facade: Cell = { name: '', units: [], offers: new Set() }
  const eager = eagerMembers.length > 0 ? cellFor('eager', 'eager') : undefined
  const commonCell = () => cellFor('core', groups.length === 1 ? groups[0]!.name : 'core')
  const place = (unit: Unit): Cell => {
    const { count = 0, last } = users.get(unit) ?? {}
    if (early.has(unit)) return eager!
    if (common.has(unit) || (last && count === groups.length)) return commonCell()
    if (!last) return facade
    return count === 1 ? cellFor(last, last.name) : cellFor(users.get(unit), `${last.name}-shared`)
  }
  const cellOf = new Map(live.filter(({ link }) => !link).map((unit) => [unit, place(unit)]))
  for (const [unit, cell] of cellOf) cell.units.push(unit)
  const core = timed.length > 0 ? commonCell() : undefined

  for (const member of eagerMembers) eager!.offers.add(member)
  const entries = groups.map((group) => {
    const [only, ...more] = new Set(group.members.map((unit) => cellOf.get(unit)).filter((cell) => cell !== eager))
    // A group whose members are all eager, or in one shared cell, needs no module of its own.
    const host = more.length > 0 ? undefined : (only ?? core ?? cellFor('all eager', 'rest'))
    const entry = cells.get(group) ?? host ?? cellFor(group, group.name)
    for (const member of group.members) entry.offers.add(member)
    return entry
  })
  return { cells: [...cells.values()], facade, eager, core, entries, cellOf }
}

/** A set of groups. Equal sets are the same object. */
interface Users {
  readonly count: number
  readonly last: Group
}

function usersOf(
  groups: readonly Group[],
  isPlaced: (unit: Unit) => boolean,
  bonds: (unit: Unit) => Unit[],
): Map<Unit, Users> {
  const users = new Map<Unit, Users>()
  const unplaced = (units: readonly Unit[]) => units.filter((unit) => !isPlaced(unit))
  for (const group of groups) {
    const withGroup = new Map<Users | undefined, Users>()
    for (const unit of reach(unplaced(group.members), (user) => unplaced(bonds(user)))) {
      const before = users.get(unit)
      if (!withGroup.has(before)) withGroup.set(before, { count: (before?.count ?? 0) + 1, last: group })
      users.set(unit, withGroup.get(before)!)
    }
  }
  return users
}

/** A name may end up in a file's name, so two must differ by more than case. */
function uniqueName(wanted: string, taken: Set<string>): string {
  const base = wanted.replaceAll(/[^\w-]/g, '-')
  let name = base
  for (let suffix = 2; taken.has(name.toLowerCase()); suffix++) name = `${base}-${suffix}`
  taken.add(name.toLowerCase())
  return name
}
