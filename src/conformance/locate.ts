import { isAbsolute, resolve } from 'pathe'
import type { Config } from '../compiler/config.ts'
import type { Files, Package } from '../shared/files.ts'
import { isRecord } from '../shared/json.ts'
import { folderOf, inFolder, isRelative, upwardsFrom } from '../shared/paths.ts'

/** The file that a specifier names from a folder: as a package's subpath, or else as a path. */
export function fileOf(specifier: string, folder: string, files: Files): string | undefined {
  const importer = inFolder(folder, 'package.json')
  for (const each of [specifier, resolve(folder, specifier)]) {
    const found = files.resolve(each, importer, 'import')
    if (found.type === 'file') return found.file
  }
  return undefined
}

/** A package.json with no name, as in `dist/esm`, only sets a type. */
export function namedPackageOf(file: string, files: Files): Package | undefined {
  for (const folder of upwardsFrom(folderOf(file))) {
    const found = files.packageOf(inFolder(folder, 'package.json'))
    if (!found || typeof found.manifest.name === 'string') return found
  }
  return undefined
}

export function offeredSubpaths({ manifest: { pluginEntries } }: Package, host: string | undefined): string[] {
  const offered = isRecord(pluginEntries) && host !== undefined ? [pluginEntries[host]].flat() : []
  return offered.filter((subpath) => typeof subpath === 'string')
}

/** The file that a package's users get for a subpath, where its package.json names one. */
export function exportedFile({ folder, manifest }: Package, subpath: string, files: Files): string | undefined {
  const { name, exports, main } = manifest
  if (exports === undefined) return subpath === '.' && main === undefined ? undefined : fileOf(subpath, folder, files)
  const found = files.resolve(
    String(name) + subpath.slice(1).replace(/^\/$/, ''),
    inFolder(folder, 'package.json'),
    'import',
  )
  return found.type === 'file' ? found.file : undefined
}

export interface Located {
  readonly specifier: string
  /** Empty if the specifier leads nowhere. */
  readonly files: readonly string[]
  /** Whether it named a whole package. */
  readonly isPackage: boolean
}

/** A package stands for all that it offers to the host. An entry that it fails to export is still found, and tried. */
export function locate(specifier: string, { root, contract }: Config, files: Files): Located {
  const isPath = isRelative(specifier) || isAbsolute(specifier)
  const places = [...(isPath ? [] : upwardsFrom(root))].map((folder) => `${folder}/node_modules/${specifier}`)
  const folder = [...places, resolve(root, specifier)].map((place) => files.realPath(place)).find(Boolean)
  const found = folder === undefined ? undefined : files.packageOf(inFolder(folder, 'package.json'))
  if (!found || found.folder !== folder || typeof found.manifest.name !== 'string') {
    const file = fileOf(specifier, root, files)
    return { specifier, files: file ? [file] : [], isPackage: false }
  }
  const offered = offeredSubpaths(found, contract.name)
  const entries = (offered.length > 0 ? offered : ['.']).map(
    (subpath) => exportedFile(found, subpath, files) ?? fileOf(subpath, folder, files) ?? resolve(folder, subpath),
  )
  return { specifier, files: entries, isPackage: true }
}
