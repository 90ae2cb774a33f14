import * as reportConfig from '../../diagnostics/catalogue/config.ts'
import * as report from '../../diagnostics/catalogue/link.ts'
import { quoteAll } from '../../shared/text.ts'
import type { Kind } from '../config.ts'
import type { Entry, Extension, Plugin } from '../model.ts'
import { idOf } from '../names.ts'
import type { Absences } from './absences.ts'
import { type Linking, neverMeet } from './linking.ts'

export interface Claim {
  readonly plugin: Plugin
  readonly extension: Extension
  /** Its place in the order of the layers. */
  readonly rank: number
}

/** An id, the extension that brought it, and those that take it over. */
interface Slot {
  readonly id: string
  readonly first: Claim
  readonly later: Claim[]
}

const nameOf = ({ plugin }: Claim): string => plugin.meta.name

function* idsOf(slots: ReadonlyMap<string, Slot>): Generator<string> {
  for (const { id } of slots.values()) yield id
}

/** Warns of each capability that an extension lacks, and gives the required ones among them. */
function lackedBy({ plugin, extension }: Claim, id: string, kind: Kind, { problems }: Linking): string[] {
  const lacked = [...kind.capabilities].filter(([name]) => extension.capabilities?.[name] !== true)
  if (plugin.module.isBroken) return []
  for (const [name, need] of lacked) problems.push(report.missingCapability({ id, name, need }, extension.at))
  return lacked.filter(([, need]) => need === 'required').map(([name]) => name)
}

function eligible(claims: readonly Claim[], kind: Kind, absences: Absences, linking: Linking): Claim[] {
  const disabled = new Set(linking.config.disable.ids.get(kind.name))
  if (disabled.size === 0 && kind.capabilities.size === 0) return [...claims]
  return claims.filter((claim) => {
    const { plugin, extension } = claim
    const own = idOf(kind, plugin.meta.namespace, extension.name)
    const id = extension.overrides?.name ?? own
    const lacked = disabled.has(id) ? undefined : lackedBy(claim, own, kind, linking)
    if (lacked?.length === 0) return true
    const reason = lacked ? `it lacks the required capability ${quoteAll(lacked)}` : 'it is disabled in the config'
    if (!extension.overrides) absences.add(kind.name, id, { reason })
    linking.skipped.push({ what: lacked ? own : id, reason, file: plugin.candidate.file })
    return false
  })
}

function claimNames(claims: readonly Claim[], kind: Kind, { problems }: Linking): Map<string, Slot> {
  const slots = new Map<string, Slot>()
  for (const claim of claims) {
    if (claim.extension.overrides) continue
    const id = idOf(kind, claim.plugin.meta.namespace, claim.extension.name)
    const key = id.toLowerCase()
    const slot = slots.get(key)
    if (!slot) slots.set(key, { id, first: claim, later: [] })
    else if (neverMeet(slot.first.plugin, claim.plugin))
      slots.set(`${key} ${claim.rank}`, { id, first: claim, later: [] })
    else if (kind.collisions === 'replace' && slot.id === id) slot.later.push(claim)
    else {
      const names = {
        id,
        firstId: slot.id,
        first: nameOf(slot.first),
        second: nameOf(claim),
        canOverride: kind.collisions !== 'refuse',
      }
      problems.push(
        report.duplicateId(names, claim.extension.at, [{ message: 'first claimed here', at: slot.first.extension.at }]),
      )
    }
  }
  return slots
}

function claimOverrides(
  claims: readonly Claim[],
  slots: ReadonlyMap<string, Slot>,
  kind: Kind,
  absences: Absences,
  { problems }: Linking,
): void {
  const isLast = ({ plugin }: Claim): boolean => plugin.candidate.layer === 'after'
  for (const claim of claims) {
    if (!claim.extension.overrides) continue
    const { name: id, at } = claim.extension.overrides
    const slot = slots.get(id.toLowerCase())
    if (slot?.id !== id) {
      const absence = absences.of(kind, id)
      if (absence === 'excused') continue
      const nearest = absences.nearest(kind, id, idsOf(slots), claim.plugin.meta.namespace)
      problems.push(report.overrideOfNothing({ id, kind: kind.name, absence, nearest }, at))
      continue
    }
    const rival = slot.later.find(
      (other) => other.extension.overrides && isLast(other) === isLast(claim) && !neverMeet(other.plugin, claim.plugin),
    )
    if (kind.collisions === 'refuse') {
      problems.push(
        report.overrideRefused({ id, kind: kind.name, plugin: nameOf(claim) }, at, [
          { message: 'claimed here', at: slot.first.extension.at },
        ]),
      )
    } else if (rival?.extension.overrides) {
      const note = { message: 'first overridden here', at: rival.extension.overrides.at }
      problems.push(report.twoOverrides({ id, first: nameOf(rival), second: nameOf(claim) }, at, [note]))
    } else slot.later.push(claim)
  }
}

function refuseUnknownIds(
  slots: ReadonlyMap<string, Slot>,
  kind: Kind,
  absences: Absences,
  { config, problems }: Linking,
): void {
  for (const id of config.disable.ids.get(kind.name) ?? []) {
    if (absences.of(kind, id) !== 'unknown') continue
    problems.push(reportConfig.unknownName(['disable', kind.name], 'id', id, idsOf(slots)))
  }
}

/**
 * Settles who holds each id of a kind, and gives the entries by the extension that first brought the id. A contested id
 * keeps its first claim, so a reference to it raises no second error.
 */
export function settleIds(
  allClaims: readonly Claim[],
  kind: Kind,
  absences: Absences,
  linking: Linking,
): Map<Extension, Entry> {
  const claims = eligible(allClaims, kind, absences, linking)
  const slots = claimNames(claims, kind, linking)
  claimOverrides(claims, slots, kind, absences, linking)
  refuseUnknownIds(slots, kind, absences, linking)

  const entries = new Map<Extension, Entry>()
  slots.forEach(({ id, first, later }) => {
    const entry: Entry = { id, plugin: first.plugin, extension: first.extension }
    entries.set(
      first.extension,
      later.length === 0 ? entry : later.sort((a, b) => a.rank - b.rank).reduce(takeOver, entry),
    )
  })
  return entries
}

const takeOver = (overridden: Entry, { plugin, extension }: Claim): Entry => ({
  id: overridden.id,
  plugin,
  extension,
  overridden,
})
