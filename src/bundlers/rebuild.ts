import { foldersOf, watchFolders } from './folder-watcher.ts'
import type { Supplier, Supply } from './supply.ts'

/** Keeps a bundler's watch mode in step with a registry. */
export interface Rebuilder {
  /** Notes what the bundler is building from, and gives the files that it should watch by itself. */
  use(supply: Supply): readonly string[]
  close(): void
}

/** Calls `rebuild` only if a compile gives something new, so that writing the d.ts or the output starts nothing. */
export function createRebuilder(supplier: Supplier, rebuild: () => void): Rebuilder {
  let used: Supply | undefined

  const folders = watchFolders(async () => {
    // The rebuild meets the same fault, and the bundler can report it.
    const supply = await supplier.next().catch(() => undefined)
    if (supply) folders.follow(foldersOf(supply.build.watched()))
    if (supply !== used) rebuild()
  })

  return {
    use(supply) {
      used = supply
      const watched = supply.build.watched()
      folders.follow(foldersOf(watched))
      return watched.files
    },
    close: () => folders.close(),
  }
}
