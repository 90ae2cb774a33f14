import type { CheckedPlugin } from '../../compiler/4-link/linking.ts'
import type { Config } from '../../compiler/config.ts'
import {
  folderOf,
  fromRoot,
  inFolder,
  installedFolderOf,
  isInside,
  nameOf,
  packageNameAt,
  packageNameOf,
} from '../../shared/paths.ts'
import type { Disk } from '../files.ts'
import type { Seal, Section } from './lock.ts'

/** An installed package or a marked folder: what is acknowledged as one. */
export interface Parcel {
  readonly section: Section
  /** Its key in the lock. */
  readonly name: string
  readonly folder: string
  readonly plugins: CheckedPlugin[]
}

/** Package managers lay out the first differently, and the second changes with each fetch. */
const NOT_ITS_OWN = ['node_modules', '.git']

/** The parcels that the plugins, or the plugins that they re-export, came in. */
export function parcelsOf(
  plugins: readonly CheckedPlugin[],
  heldFolders: readonly string[],
  config: Config,
  home: string,
): Parcel[] {
  const { root } = config
  const parcels = new Map<string, Parcel>()
  const names = new Set<string>()

  function parcelOf(path: string, { candidate }: CheckedPlugin): Omit<Parcel, 'plugins'> | undefined {
    const installed = config.acknowledge ? installedFolderOf(root, path) : undefined
    if (installed) {
      // Under pnpm, the folder of an aliased package has its true name, and under npm the alias.
      const asked = path === candidate.file && candidate.specifier
      return {
        section: 'packages',
        folder: installed,
        name: asked ? packageNameOf(asked) : packageNameAt(installed),
      }
    }
    const folder = heldFolders.find((held) => isInside(held, path))
    if (!folder) return undefined
    const isAtHome = !isInside(root, folder) && isInside(home, folder) && !isInside(folderOf(root), folder)
    return { section: 'folders', folder, name: isAtHome ? `~/${fromRoot(home, folder)}` : fromRoot(root, folder) }
  }

  for (const plugin of plugins) {
    const { candidate, module } = plugin
    if (candidate.layer === 'builtins') continue
    for (const path of [candidate.foundAt, candidate.file, module.origin]) {
      const found = path === undefined ? undefined : parcelOf(path, plugin)
      if (!found) continue
      let parcel = parcels.get(found.folder)
      if (!parcel) {
        // Two copies of one package can't share a key.
        let { name } = found
        for (let copy = 2; names.has(`${found.section} ${name}`); copy++) name = `${found.name} (${copy})`
        names.add(`${found.section} ${name}`)
        parcels.set(found.folder, (parcel = { ...found, name, plugins: [] }))
      }
      if (parcel.plugins.at(-1) !== plugin) parcel.plugins.push(plugin)
    }
  }
  return [...parcels.values()]
}

/** Hashes each file as it is now, following links. */
export function sealOf({ section, folder }: Parcel, disk: Disk): Seal {
  const files = new Map<string, string>()
  function visit(current: string, prefix: string, ancestors: readonly string[]): void {
    const real = disk.realPath(current)
    if (!real || ancestors.includes(real)) return
    for (const { name, type } of disk.list(real) ?? []) {
      if (type === 'file') files.set(prefix + name, disk.hash(inFolder(real, name)))
      else if (type === 'folder' && !NOT_ITS_OWN.includes(name))
        visit(inFolder(real, name), `${prefix}${name}/`, [...ancestors, real])
    }
  }
  if (disk.list(folder)) visit(folder, '', [])
  else files.set(nameOf(folder), disk.hash(folder))

  const own = section === 'packages' ? disk.packageOf(inFolder(folder, 'package.json')) : undefined
  const version = own?.folder === folder ? own.manifest.version : undefined
  return { version: typeof version === 'string' ? version : undefined, files }
}
