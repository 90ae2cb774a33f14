import type { Files, Inputs } from '../../shared/files.ts'
import { isRecord } from '../../shared/json.ts'
import { folderOf, inFolder, upwardsFrom } from '../../shared/paths.ts'

const NEEDS = ['dependencies', 'peerDependencies', 'optionalDependencies']

export interface Reached {
  readonly names: ReadonlySet<string>
  /** The folders of those that are the project's own, as in a workspace. */
  readonly linked: ReadonlySet<string>
}

/** Tells from package.json files alone which packages one could import. */
export class Reach {
  readonly #files: Files
  readonly #known = new Map<string, { readonly value: Reached; readonly inputs: Inputs }>()

  constructor(files: Files) {
    this.#files = files
  }

  /** The names that a package declares a need for. */
  directly(folder: string): string[] {
    const manifest = this.#files.packageOf(inFolder(folder, 'package.json'))?.manifest
    return NEEDS.map((field) => manifest?.[field])
      .filter(isRecord)
      .flatMap(Object.keys)
  }

  /** Those, and the names that they declare, and so on. */
  atAnyDepth(start: string): Reached {
    const known = this.#known.get(start) ?? this.#files.track(() => this.#search(start))
    this.#known.set(start, known)
    this.#files.dependOn(known.inputs)
    return known.value
  }

  #search(start: string): Reached {
    const linked = new Set<string>()
    const names = new Set<string>()
    const folders = new Set([start])
    for (const folder of folders) {
      for (const name of this.directly(folder)) {
        names.add(name)
        const found = this.#installed(name, folder)
        if (found) folders.add(found)
        if (found && !found.includes('/node_modules/')) linked.add(found)
      }
    }
    return { names, linked }
  }

  #installed(name: string, from: string): string | undefined {
    for (const folder of upwardsFrom(from)) {
      const found = this.#files.realPath(inFolder(folder, `node_modules/${name}/package.json`))
      if (found) return folderOf(found)
    }
    return undefined
  }
}
