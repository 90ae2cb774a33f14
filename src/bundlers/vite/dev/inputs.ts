import type { FSWatcher } from 'vite'
import type { Build } from '../../../project/build.ts'
import { statOf } from '../../../project/probes.ts'
import { statPrint } from '../../../project/questions.ts'
import { foldersOf, watchFolders } from '../../folder-watcher.ts'

/** What a registry was compiled from, and whether any of it changes behind Vite's back. */
export interface Inputs {
  follow(build: Build): void
  /** Notes an event of Vite's watcher, and says whether it may change the build. */
  matters(file: string, event: 'create' | 'update' | 'delete'): boolean
  close(): void
}

/** A tsconfig or a package.json can redirect an import without being read by us. */
export const mayRedirect = (file: string, event: 'create' | 'update' | 'delete'): boolean =>
  event !== 'update' || file.endsWith('.json')

/**
 * Vite's watcher sees neither node_modules nor what is new outside its root, and drops the second of two quick writes.
 * So once things are quiet, it is told of the edits that it missed, and `check` looks at the whole disk.
 */
export function watchInputs(watcher: FSWatcher, check: () => unknown): Inputs {
  const reported = new Map<string, string>()
  let build: Build | undefined
  let files: ReadonlySet<string> = new Set()

  const folders = watchFolders((paths) => {
    const missed = [...paths].filter((path) => reported.get(path) !== statPrint(statOf(path)))
    for (const path of missed) if (files.has(path) && statOf(path)) watcher.emit('change', path)
    if (missed.length > 0) check()
  })

  function catchUp(): void {
    if (!build) return
    const watched = build.watched()
    build = undefined
    files = new Set(watched.files)
    folders.follow(foldersOf(watched))
  }

  return {
    follow(next) {
      build = next
      // The page gets its update first.
      setTimeout(catchUp).unref()
    },
    matters(file, event) {
      catchUp()
      reported.set(file, statPrint(statOf(file)))
      return files.has(file) || mayRedirect(file, event)
    },
    close: () => folders.close(),
  }
}
