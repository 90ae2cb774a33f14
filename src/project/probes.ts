import { type Dirent, readdirSync, readFileSync, realpathSync, type Stats, statSync } from 'node:fs'
import { normalize } from 'pathe'
import type { FileText, FolderEntry } from '../shared/files.ts'
import { byCodePoint } from '../shared/order.ts'
import { inFolder } from '../shared/paths.ts'

const MAX_FILE_BYTES = 32 * 2 ** 20
const MAY_BE_MISSING = { throwIfNoEntry: false } as const
const AS_TEXT = { encoding: 'utf8' } as const

/** For a path that the system gave. Elsewhere than on Windows it is as we want it, even with a backslash in a name. */
export const withSlashes = (path: string): string => (process.platform === 'win32' ? normalize(path) : path)

/** A link in a circle, or a file where a folder should be, leads nowhere just as a missing path does. */
export function unlessItFails<T>(look: () => T): T | undefined {
  try {
    return look()
  } catch {
    return undefined
  }
}

export const statOf = (path: string): Stats | undefined => unlessItFails(() => statSync(path, MAY_BE_MISSING))

export const realPathOf = (path: string): string | undefined =>
  unlessItFails(() => withSlashes(realpathSync.native(path)))

export const bytesOf = (file: string): Buffer | undefined => unlessItFails(() => readFileSync(file))

export const sha256 = (content: Uint8Array | string): string =>
  process.getBuiltinModule('node:crypto').hash('sha256', content)

export const crc32 = (content: Uint8Array | string): number => process.getBuiltinModule('node:zlib').crc32(content)

export function textOf(file: string, stats: Stats | undefined = statOf(file)): FileText {
  if (!stats) return { type: 'missing' }
  if (!stats.isFile()) return { type: 'failed', reason: 'it is not a file' }
  if (stats.size > MAX_FILE_BYTES) return { type: 'too-large', bytes: stats.size, limit: MAX_FILE_BYTES }
  const text = unlessItFails(() => readFileSync(file, AS_TEXT).replace(/^\uFEFF/, ''))
  return text === undefined ? { type: 'failed', reason: 'it cannot be opened' } : { type: 'text', text }
}

function entryOf(folder: string, entry: Dirent): FolderEntry {
  const isLink = entry.isSymbolicLink()
  const target = isLink ? statOf(inFolder(folder, entry.name)) : entry
  return { name: entry.name, type: target?.isFile() ? 'file' : target?.isDirectory() ? 'folder' : 'broken', isLink }
}

export const entriesOf = (folder: string): FolderEntry[] | undefined =>
  unlessItFails(() => readdirSync(folder, { withFileTypes: true }))
    ?.map((entry) => entryOf(folder, entry))
    .sort((a, b) => byCodePoint(a.name, b.name))
