import { type Channel, CONSOLE, globalChannels, importChannels } from './effects/channels.ts'
import type { Module } from './effects/modules.ts'
import { dependentsIn, reach, type Unit } from './units.ts'

/**
 * The units that run up front: the eager members, what they need, and each effect that they could notice or be noticed
 * by. The other effects wait for the first `load`. `timed` has the effects, in the order of evaluation.
 */
export function eagerUnits(
  module: Module,
  members: readonly Unit[],
  timed: readonly Unit[],
  live: readonly Unit[],
  bonds: (unit: Unit) => Iterable<Unit>,
): Set<Unit> {
  let early = reach(members, bonds)
  if (early.size === 0 || timed.length === 0) return early

  const dependents = dependentsIn(live)
  const channels = new Map(live.map((unit) => [unit, channelsOf(module, unit)]))
  const sharingWith = (units: Iterable<Unit>, counts: (channel: Channel) => boolean): Set<Unit> => {
    const open = new Set([...units].flatMap((unit) => channels.get(unit)!).filter(counts))
    return dependents(live.filter((unit) => channels.get(unit)!.some((channel) => open.has(channel))))
  }

  for (;;) {
    const sharesState = sharingWith(early, (channel) => typeof channel !== 'string')
    // Through what can't be seen into, a statement may prepare the ground, and an earlier effect has to stay earlier.
    const mayPrepare = sharingWith(early, (channel) => channel !== CONSOLE)
    const mustPrecede = sharingWith(reach(timed.filter((unit) => early.has(unit))), () => true)
    const last = timed.findLastIndex((unit) => early.has(unit))
    const joins = (unit: Unit, index: number) =>
      sharesState.has(unit) || (isStatement(unit) && mayPrepare.has(unit)) || (index < last && mustPrecede.has(unit))
    const joining = timed.filter((unit, index) => !early.has(unit) && joins(unit, index))
    if (joining.length === 0) return early
    early = reach([...early, ...joining], bonds)
  }
}

export function channelsOf(module: Module, { link, declares, mentions }: Unit): Channel[] {
  if (link) return [...importChannels(module, declares[0]!)]
  const globals = [...mentions].filter((name) => !module.outline.bindings.has(name))
  return [...declares.filter((binding) => module.holdsState(binding)), ...globalChannels(globals)]
}

/** Code that yields no value is there for what it does to others. */
const isStatement = ({ declares, member }: Unit): boolean => declares.length === 0 && !member
