import { relative } from 'pathe'

// These run for every file of a compile, on paths that are already normal, so they spare pathe's normalising.

export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/')) || '/'

export const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1)

export const inFolder = (folder: string, name: string): string =>
  folder.endsWith('/') ? folder + name : `${folder}/${name}`

export const isInside = (folder: string, path: string): boolean => path.startsWith(inFolder(folder, ''))

export const fromRoot = (root: string, path: string): string =>
  isInside(root, path) ? path.slice(inFolder(root, '').length) : relative(root, path) || '.'

/** The folder itself, then each one above it. */
export function* upwardsFrom(folder: string): Generator<string> {
  for (let current = folder; ; current = folderOf(current)) {
    yield current
    if (current === '/' || !current.includes('/')) return
  }
}

export const isRelative = (specifier: string): boolean => /^\.\.?(?:\/|$)/.test(specifier)

/** `@scope/name` of `@scope/name/sub/path`. */
export function packageNameOf(specifier: string): string {
  const end = specifier.indexOf('/', specifier[0] === '@' ? specifier.indexOf('/') + 1 : 0)
  return end < 0 ? specifier : specifier.slice(0, end)
}

/** The folder of the installed package that holds a file. Nothing for the project's own files, wherever it lies. */
export function installedFolderOf(root: string, file: string): string | undefined {
  const marker = '/node_modules/'
  // Searching forwards is many times faster, and most files have no marker.
  if (!file.includes(marker)) return undefined
  const at = file.lastIndexOf(marker)
  if (isInside(root, file) && at < root.length) return undefined
  const start = at + marker.length
  return file.slice(0, start) + packageNameOf(file.slice(start))
}

/** The name under which a package's folder is installed. */
export const packageNameAt = (folder: string): string => folder.split('/node_modules/').at(-1)!

export const isOurs = (specifier = ''): boolean => packageNameOf(specifier) === 'unplugin-registry'

export const isScript = (file: string): boolean => /\.(?:[cm]?[jt]s|[jt]sx)$/.test(file)

export const isTypeScript = (file: string): boolean => /\.[cm]?tsx?$/.test(file)
