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
  const free = live.filter((unit) => !unit.link && !early.has(unit) && !common.has(unit))
  const users = usersOf(groups, free, bonds)
  const everyone = (1n << BigInt(groups.length)) - 1n

  const cells = new Map<unknown, Cell>()
  const names = new Map<string, number>()
  const cellFor = (key: unknown, wanted: string): Cell =>
    cells.getOrInsertComputed(key, () => ({ name: uniqueName(wanted, names), units: [], offers: new Set() }))
  const facade: Cell = { name: '', units: [], offers: new Set() }
  const eager = eagerMembers.length > 0 ? cellFor('the eager', 'eager') : undefined
  const commonCell = () => cellFor('the core', groups.length === 1 ? groups[0]!.name : 'core')
  const place = (unit: Unit): Cell => {
    if (early.has(unit)) return eager!
    const bits = users.get(unit)
    if (bits === 0n) return facade
    if (bits === undefined || bits === everyone) return commonCell()
    if ((bits & (bits - 1n)) !== 0n) return cellFor(bits.toString(32), 'shared')
    const sole = groups[bits.toString(2).length - 1]!
    return cellFor(sole, sole.name)
  }
  const cellOf = new Map(live.filter(({ link }) => !link).map((unit) => [unit, place(unit)]))
  for (const [unit, cell] of cellOf) cell.units.push(unit)
  const core = timed.length > 0 ? commonCell() : undefined

  for (const member of eagerMembers) eager!.offers.add(member)
  const entries = groups.map((group) => {
    const [only, ...more] = new Set(group.members.map((unit) => cellOf.get(unit)).filter((cell) => cell !== eager))
    // A group whose members are all eager, or in one shared cell, needs no module of its own.
    const host = more.length > 0 ? undefined : (only ?? core ?? cellFor('the rest', 'rest'))
    const entry = cells.get(group) ?? host ?? cellFor(group, group.name)
    for (const member of group.members) entry.offers.add(member)
    return entry
  })
  return { cells: [...cells.values()], facade, eager, core, entries, cellOf }
}

/** For each unit, the groups that need it, as one bit each. */
function usersOf(groups: readonly Group[], units: readonly Unit[], bonds: (unit: Unit) => Unit[]): Map<Unit, bigint> {
  const users = new Map(units.map((unit) => [unit, 0n]))
  const changed = new Set<Unit>()
  function add(unit: Unit, more: bigint): void {
    const before = users.get(unit)
    if (before === undefined || (before | more) === before) return
    users.set(unit, before | more)
    changed.add(unit)
  }
  for (const [index, { members }] of groups.entries()) for (const unit of members) add(unit, 1n << BigInt(index))
  // Code is written top down or bottom up, so a few sweeps in alternating directions carry the bits all the way.
  for (let order = units.toReversed(); changed.size > 0; order = order.toReversed()) {
    for (const unit of order) if (changed.delete(unit)) for (const next of bonds(unit)) add(next, users.get(unit)!)
  }
  return users
}

/** A name may end up in a file's name, so two must differ by more than case. */
function uniqueName(wanted: string, uses: Map<string, number>): string {
  const name = wanted.replaceAll(/[^\w-]/g, '-')
  const earlier = uses.get(name.toLowerCase()) ?? 0
  uses.set(name.toLowerCase(), earlier + 1)
  return earlier === 0 ? name : uniqueName(`${name}-${earlier + 1}`, uses)
}
