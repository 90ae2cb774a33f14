import { isDeepStrictEqual } from 'node:util'
import SemVer from 'semver/classes/semver.js'
import type { Config } from '../compiler/config.ts'
import * as report from '../diagnostics/catalogue/snapshot.ts'
import type { Problem } from '../diagnostics/problem.ts'
import { textOf } from '../project/probes.ts'
import { writeAtomically } from '../project/write.ts'
import { fromRoot } from '../shared/paths.ts'
import { type Change, type ChangeClass, compareSnapshots } from './compare.ts'
import { parseSnapshot } from './parse.ts'
import { FORMAT, type Snapshot, snapshotOf } from './snapshot.ts'
import { uncomparedIn } from './uncompared.ts'

/** `record` writes unless that would hide a breaking change or lose a snapshot. `force` writes in any case. */
export type Mode = 'check' | 'record' | 'force'

export interface Review {
  /** The version in the snapshot. Nothing if there was none to read. */
  readonly from?: string
  readonly to: string
  /** The gravest first. */
  readonly changes: readonly Change[]
  readonly uncompared: readonly string[]
  /** Whether the file now says what the contract does. */
  readonly isCurrent: boolean
  readonly wasWritten: boolean
  readonly problems: readonly Problem[]
}

const GRAVITY: readonly ChangeClass[] = ['breaking', 'unproven', 'compatible']

/** Neither a snapshot nor a problem, where there is no file. */
function readSnapshot(path: string, file: string): { readonly old?: Snapshot; readonly fault?: Problem } {
  const content = textOf(path)
  if (content.type === 'missing') return {}
  const start = { file: path, start: 0, end: 0 }
  if (content.type !== 'text') {
    return { fault: report.corrupt({ file, reason: content.type === 'failed' ? content.reason : 'it is too large' }) }
  }
  const parsed = parseSnapshot(content.text)
  if (parsed.type === 'snapshot') return { old: parsed.snapshot }
  if (parsed.type === 'newer')
    return { fault: report.newerFormat({ file, format: parsed.format, known: FORMAT }, start) }
  return {
    fault: report.corrupt({ file, reason: parsed.reason }, { ...start, start: parsed.offset, end: parsed.offset }),
  }
}

function objections(changes: readonly Change[], from: string, to: string, mode: Mode): Problem[] {
  const [old, next] = [from, to].map((version) => new SemVer(version, { loose: true })) as [SemVer, SemVer]
  if (next.compare(old) < 0) return [report.versionFell({ from, to })]
  const needed = old.major > 0 ? `${old.major + 1}.0.0` : `0.${old.minor + 1}.0`
  if (next.compareMain(needed) >= 0) return []

  const stepOf = (sort: ChangeClass) => ({
    changes: changes.filter((each) => each.class === sort).length,
    version: from,
    needed,
  })
  if (stepOf('breaking').changes > 0) return [report.breaking(stepOf('breaking'))]
  // To record a change that can't be decided is how a host vouches for it.
  return mode === 'check' && stepOf('unproven').changes > 0 ? [report.unproven(stepOf('unproven'))] : []
}

/** Compares the contract with the snapshot at `path`, and writes that anew if the mode and the changes allow. */
export async function reviewContract({ contract, root }: Config, path: string, mode: Mode): Promise<Review> {
  const file = fromRoot(root, path)
  const next = await snapshotOf(contract)
  const { old, fault = mode === 'check' && !old ? report.missing({ file }) : undefined } = readSnapshot(path, file)
  const changes = old
    ? compareSnapshots(old, next).sort((a, b) => GRAVITY.indexOf(a.class) - GRAVITY.indexOf(b.class))
    : []
  const found = old ? objections(changes, old.apiVersion, next.apiVersion, mode) : fault ? [fault] : []
  const problems = mode === 'force' ? [] : found

  const isSame = isDeepStrictEqual(old, next)
  const wasWritten = mode !== 'check' && problems.length === 0 && !isSame
  if (wasWritten) writeAtomically(path, `${JSON.stringify(next, null, 2)}\n`)
  const uncompared = old ? uncomparedIn(contract) : []
  return {
    from: old?.apiVersion,
    to: next.apiVersion,
    changes,
    uncompared,
    isCurrent: isSame || wasWritten,
    wasWritten,
    problems,
  }
}
