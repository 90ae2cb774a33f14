import type { Stats } from 'node:fs'
import type { FileText, FolderEntry, Resolution } from '../shared/files.ts'
import { folderOf, inFolder } from '../shared/paths.ts'
import { sha256 } from './probes.ts'
import { followsTsconfig } from './resolver.ts'

/** A question to the disk is one string, so that it can be stored and put again. Its answer leaves a fingerprint. */
export type Question =
  | readonly ['read' | 'list' | 'real', path: string]
  | readonly ['import' | 'require', importer: string, specifier: string]

export const keyOf = (type: Question[0], path: string, specifier?: string): string =>
  specifier === undefined ? `${type}\0${path}` : `${type}\0${path}\0${specifier}`

export const questionOf = (key: string): Question => key.split('\0') as unknown as Question

/** All files of a folder share the answer, unless a tsconfig could tell them apart. So do all ways to `../` one path. */
export function resolveKey(specifier: string, importer: string, by: 'import' | 'require'): string {
  if (followsTsconfig(specifier, importer)) return keyOf(by, importer, specifier)
  return specifier.startsWith('../')
    ? resolveKey(specifier.startsWith('../', 3) ? specifier.slice(3) : specifier.slice(1), folderOf(importer), by)
    : keyOf(by, inFolder(folderOf(importer), '_'), specifier)
}

/** The coarsest clock of any file system. A second edit within one tick leaves the same times. */
const CLOCK_TICK_MS = 2000

/** The change time is in it because no tool can set that back. */
export const statPrint = (stats: Stats | undefined): string =>
  stats ? `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs} ${stats.ino}` : ''

export const textPrint = (content: FileText): string =>
  `#${content.type === 'text' ? sha256(content.text) : content.type}`

export const readPrint = (stats: Stats | undefined, content: FileText): string =>
  stats && Date.now() - stats.ctimeMs < CLOCK_TICK_MS ? textPrint(content) : statPrint(stats)

export const isTextPrint = (print: string): boolean => print.startsWith('#')

export const listPrint = (entries: readonly FolderEntry[] | undefined): string =>
  entries ? `/${entries.map(({ name, type, isLink }) => `${name}/${type}${isLink ? '@' : ''}`).join('/')}` : ''

export const resolutionPrint = (found: Resolution): string =>
  found.type === 'file' ? found.file : found.type === 'builtin' ? `node:${found.name}` : ''
