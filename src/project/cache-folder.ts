import { fileURLToPath } from 'node:url'
import { inFolder, upwardsFrom } from '../shared/paths.ts'
import { statOf } from './probes.ts'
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

/** Tells one build of this package from another, even of one version. */
export const toolStamp = (): string => `${VERSION} ${statPrint(statOf(fileURLToPath(import.meta.url)))}`

export function writeToCache(file: string, content: string | Uint8Array): void {
  try {
    writeAtomically(file, content)
  } catch {
    // A cache that can't be written only costs time.
  }
}
