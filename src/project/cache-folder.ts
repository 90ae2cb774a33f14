import { accessSync, constants, mkdirSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { inFolder, upwardsFrom } from '../shared/paths.ts'
import { bytesOf, crc32, statOf } from './probes.ts'
import { statPrint } from './questions.ts'
import { VERSION } from './version.ts'
import { writeAtomically } from './write.ts'

/** In the nearest `node_modules`. A project that has none gets no cache. */
export function cacheFolderOf(root: string): string | undefined {
  const store = [...upwardsFrom(root)]
    .map((folder) => inFolder(folder, 'node_modules'))
    .find((folder) => statOf(folder))
  return store && `${store}/.cache/unplugin-registry`
}

/** Tells one build of this package from another, even of one version. The reader takes some built-ins from Node. */
export const toolStamp = (): string =>
  `${VERSION} ${process.version} ${statPrint(statOf(fileURLToPath(import.meta.url)))}`

export function isWritable(folder: string): boolean {
  try {
    mkdirSync(folder, { recursive: true })
    accessSync(folder, constants.W_OK)
    return true
  } catch {
    return false
  }
}

/** A file of the cache starts with a stamp and a checksum, a line each. */
const headOf = (stamp: string, body: Uint8Array): string => `${stamp}\n${crc32(body)}\n`

/** Nothing unless the file is whole, and was written with this stamp. */
export function readFromCache(file: string | undefined, stamp: string): Buffer | undefined {
  const bytes = file === undefined ? undefined : bytesOf(file)
  if (!bytes) return undefined
  const start = bytes.indexOf('\n', bytes.indexOf('\n') + 1) + 1
  const body = bytes.subarray(start)
  return bytes.toString('utf8', 0, start) === headOf(stamp, body) ? body : undefined
}

export function writeToCache(file: string | undefined, stamp: string, body: Uint8Array): void {
  try {
    if (file) writeAtomically(file, headOf(stamp, body), body)
  } catch {
    // A cache that can't be written only costs time.
  }
}
