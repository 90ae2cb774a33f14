import { dependenciesOf } from '../../compiler/1-discover/packages.ts'
import type { Config } from '../../compiler/config.ts'
import type { Compiled } from '../../compiler/index.ts'
import { folderOf, inFolder, installedFolderOf, isInside } from '../../shared/paths.ts'
import type { Disk } from '../files.ts'
import type { Lock } from './lock.ts'
import type { Parcel } from './parcels.ts'

/** The locked dependencies that are not installed, or have changed and give no plugin. Theirs would otherwise just vanish. */
export function lostPackages(
  { packages }: Lock,
  parcels: readonly Parcel[],
  { model }: Compiled,
  { root, disable, acknowledge, packages: takesPackages }: Config,
  disk: Disk,
): { missing: string[]; emptied: Parcel[] } {
  const lost = { missing: [] as string[], emptied: [] as Parcel[] }
  if (packages.size === 0 || !takesPackages) return lost
  const { names, find } = dependenciesOf(root, disk)
  const used = new Set(parcels.map(({ name }) => name))
  for (const name of names) {
    const locked = packages.get(name)
    if (!locked || used.has(name) || disable.plugins.includes(name)) continue
    const manifest = find(name)
    const folder = manifest && disk.realPath(folderOf(manifest.file))
    if (!folder) lost.missing.push(name)
    else if (
      acknowledge &&
      installedFolderOf(root, inFolder(folder, 'package.json')) &&
      disk.hash(manifest.file) !== locked.files.get('package.json') &&
      !model.skipped.some(({ file }) => file && isInside(folder, file))
    )
      lost.emptied.push({ section: 'packages', name, folder, plugins: [] })
  }
  return lost
}
