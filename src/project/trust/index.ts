import type { CheckedPlugin } from '../../compiler/4-link/linking.ts'
import type { Config } from '../../compiler/config.ts'
import type { Compiled } from '../../compiler/index.ts'
import type { Outcome } from '../../compiler/model.ts'
import * as report from '../../diagnostics/catalogue/trust.ts'
import type { Problem } from '../../diagnostics/problem.ts'
import { byCodePoint } from '../../shared/order.ts'
import { fromRoot } from '../../shared/paths.ts'
import type { Disk } from '../files.ts'
import { EMPTY_LOCK, lockFileOf, readLock, type Seal } from './lock.ts'
import { lostPackages } from './lost.ts'
import { type Parcel, parcelsOf, sealOf } from './parcels.ts'

export interface FileChange {
  readonly file: string
  readonly change: 'added' | 'changed' | 'removed'
}

/** A parcel, as it is now and as the lock has it. */
export interface Standing extends Parcel {
  readonly seal: Seal
  readonly locked?: Seal
  readonly changes: readonly FileChange[]
}

export const isHeld = ({ locked, changes }: Standing): boolean => !locked || changes.length > 0

function changesBetween(before: Seal['files'], after: Seal['files']): FileChange[] {
  return [...new Set([...before.keys(), ...after.keys()])]
    .filter((file) => before.get(file) !== after.get(file))
    .sort(byCodePoint)
    .map((file) => ({ file, change: !before.has(file) ? 'added' : after.has(file) ? 'changed' : 'removed' }))
}

/** Where a folder's changes are all within some of its plugins, the error is theirs. */
function pluginsToBlame({ section, folder, plugins, changes }: Standing): readonly CheckedPlugin[] {
  const topOf = (path: string): string | undefined => path.split('/', 1)[0]
  const changed = new Set(changes.map(({ file }) => topOf(file)))
  const touched = plugins.filter(({ candidate }) =>
    changed.has(topOf(fromRoot(folder, candidate.foundAt ?? candidate.file))),
  )
  return section === 'folders' && touched.length > 0 ? touched : plugins
}

function holding(standing: Standing): Problem[] {
  const { section, name, locked, changes } = standing
  return pluginsToBlame(standing).map(({ candidate: { file }, module: { meta } }) =>
    report.notAcknowledged(
      { section, name, plugin: meta?.name, changes: locked && changes },
      meta?.nameAt.file === file ? meta.nameAt : { file, start: 0, end: 0 },
    ),
  )
}

/** Holds each plugin from outside against the lock. Nothing here is ever taken from a cache. */
export function checkTrust(compiled: Compiled, config: Config, disk: Disk, home: string): Outcome<readonly Standing[]> {
  const { enabled, heldFolders } = compiled
  if (!config.acknowledge && heldFolders.length === 0) return { value: [], problems: [] }
  const read = readLock(config.root, disk)
  const lock = read.problem ? EMPTY_LOCK : read.lock
  const parcels = parcelsOf(enabled, heldFolders, config, home)
  const { missing, emptied } = lostPackages(lock, parcels, compiled, config, disk)
  const standings = [...parcels, ...emptied].map((parcel) => {
    const seal = sealOf(parcel, disk)
    const locked = lock[parcel.section].get(parcel.name)
    return { ...parcel, seal, locked, changes: changesBetween(locked?.files ?? new Map(), seal.files) }
  })
  const inLock = { file: lockFileOf(config.root), start: 0, end: 0 }
  const problems = read.problem
    ? [read.problem]
    : [
        ...standings.filter(isHeld).flatMap(holding),
        ...missing.map((name) => report.lockedButMissing({ name }, inLock)),
        ...emptied.map(({ name }) => report.lockedButEmpty({ name }, inLock)),
      ]
  return { value: standings, problems }
}
