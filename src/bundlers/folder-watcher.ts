import { type FSWatcher, watch } from 'node:fs'
import type { WatchList } from '../project/build.ts'
import { statOf } from '../project/probes.ts'
import { folderOf, inFolder, upwardsFrom } from '../shared/paths.ts'

/** Long enough for a save, which may take several steps, to end. */
export const QUIET_MS = 80

/** The folders that were listed, those that hold a file that was read, and those where a missing path would appear. */
export function foldersOf({ files, folders, missing }: WatchList): string[] {
  const parents = [...new Set(missing.map(folderOf))]
  const existing = parents.flatMap((parent) => [...upwardsFrom(parent)].find(statOf) ?? [])
  return [...folders, ...files.map(folderOf), ...existing]
}

export interface FolderWatcher {
  /** Watches these folders from now on, and no others. */
  follow(folders: Iterable<string>): void
  close(): void
}

/**
 * Watches the entries of folders, but not what lies deeper. Bundlers can only watch a whole tree, and the root is among
 * our folders, with the output and node_modules in it. `check` gets the paths that were touched, once all is quiet.
 */
export function watchFolders(check: (paths: ReadonlySet<string>) => unknown): FolderWatcher {
  const watchers = new Map<string, FSWatcher>()
  let touched = new Set<string>()
  let timer: NodeJS.Timeout | undefined
  let isClosed = false

  function checkSoon(): void {
    clearTimeout(timer)
    timer = setTimeout(() => {
      const paths = touched
      touched = new Set()
      check(paths)
    }, QUIET_MS).unref()
  }

  function drop(folder: string): void {
    watchers.get(folder)?.close()
    watchers.delete(folder)
  }

  function open(folder: string): void {
    try {
      const watcher = watch(folder, { persistent: false }, (event, name) => {
        touched.add(inFolder(folder, name ?? ''))
        // The folder itself may have been replaced, and a watcher stays with the old one.
        if (event === 'rename' && folder.endsWith(`/${name}`)) drop(folder)
        checkSoon()
      })
      watchers.set(
        folder,
        watcher.on('error', () => drop(folder)),
      )
      // Whatever happened between the compile and now went unseen.
      touched.add(folder)
      checkSoon()
    } catch {
      // It went since the compile, which the watcher of the folder above it reports.
    }
  }

  function follow(folders: Iterable<string>): void {
    const wanted = new Set(isClosed ? [] : folders)
    for (const folder of watchers.keys()) if (!wanted.has(folder)) drop(folder)
    for (const folder of wanted) if (!watchers.has(folder)) open(folder)
  }

  return {
    follow,
    close() {
      isClosed = true
      clearTimeout(timer)
      follow([])
    },
  }
}
