import type { Stats } from 'node:fs'
import type { Alias } from '../compiler/config.ts'
import type { FileText, FolderEntry, Resolution } from '../shared/files.ts'
import { folderOf, inFolder } from '../shared/paths.ts'
import { sha256 } from './probes.ts'
import { applyAlias, followsTsconfig } from './resolver.ts'

/** A question to the disk is one string, so that it can be stored and put again. Its answer leaves a fingerprint. */
export type Question =
  | readonly ['read' | 'list' | 'real' | 'tsconfig', path: string]
  | readonly ['import' | 'require', importer: string, specifier: string]

export const keyOf = (type: Question[0], path: string, specifier?: string): string =>
  specifier === undefined ? `${type}\0${path}` : `${type}\0${path}\0${specifier}`

export function questionOf(key: string): Question {
  // This runs for the whole record at each start, and is several times faster than `split`.
  const first = key.indexOf('\0')
  const second = key.indexOf('\0', first + 1)
  const type = key.slice(0, first)
  const rest = key.slice(first + 1, second < 0 ? key.length : second)
  return (second < 0 ? [type, rest] : [type, rest, key.slice(second + 1)]) as unknown as Question
}

export const isAliased = (specifier: string, aliases: readonly Alias[]): boolean =>
  aliases.length > 0 && applyAlias(specifier, aliases) !== specifier

/** The importer's name, in a question whose answer is the same for each file of its folder. */
export const ANY_FILE = '_'

/** All files of a folder share the answer, and so do all ways to `../` one path, unless a tsconfig or an alias has a say. */
export function resolveKey(
  specifier: string,
  importer: string,
  by: 'import' | 'require',
  aliases: readonly Alias[],
): string {
  if (followsTsconfig(specifier, importer) || isAliased(specifier, aliases)) return keyOf(by, importer, specifier)
  const fromAbove = specifier.startsWith('../') && specifier.slice(specifier.startsWith('../', 3) ? 3 : 1)
  return fromAbove && !isAliased(fromAbove, aliases)
    ? resolveKey(fromAbove, folderOf(importer), by, aliases)
    : keyOf(by, inFolder(folderOf(importer), ANY_FILE), specifier)
}

/** The coarsest clock of any file system. A second edit within one tick leaves the same times. */
const CLOCK_TICK_MS = 2000

/** The change time is in it because no tool can set that back. */
export const statPrint = (stats: Stats | undefined): string =>
  stats ? `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs} ${stats.ino}` : ''

export const textPrint = (content: FileText): string =>
  `#${content.type === 'text' ? sha256(content.text) : content.type}`

/** A file that this user can't open looks the same to one who can. */
export const readPrint = (stats: Stats | undefined, content: FileText): string =>
  stats && (content.type === 'failed' || Date.now() - stats.ctimeMs < CLOCK_TICK_MS)
    ? textPrint(content)
    : statPrint(stats)

export const isTextPrint = (print: string): boolean => print.startsWith('#')

export const listPrint = (entries: readonly FolderEntry[] | undefined): string =>
  entries ? `/${entries.map(({ name, type, isLink }) => `${name}/${type}${isLink ? '@' : ''}`).join('/')}` : ''

export const resolutionPrint = (found: Resolution): string =>
  found.type === 'file' ? found.file : found.type === 'builtin' ? `node:${found.name}` : ''
