import type { Files, Inputs } from '../../shared/files.ts'
import { isRecord } from '../../shared/json.ts'
import { folderOf, inFolder, upwardsFrom } from '../../shared/paths.ts'

const NEEDS = ['dependencies', 'peerDependencies', 'optionalDependencies']

/** Tells from package.json files alone which packages one could import. */
export class Reach {
  readonly #files: Files
  readonly #known = new Map<string, { readonly value: ReadonlySet<string>; readonly inputs: Inputs }>()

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
  atAnyDepth(start: string): ReadonlySet<string> {
    const known = this.#known.get(start) ?? this.#files.track(() => this.#search(start))
    this.#known.set(start, known)
    this.#files.dependOn(known.inputs)
    return known.value
  }

  #search(start: string): Set<string> {
    const names = new Set<string>()
    const folders = new Set([start])
    for (const folder of folders) {
      for (const name of this.directly(folder)) {
        names.add(name)
        const found = this.#installed(name, folder)
        if (found) folders.add(found)
      }
    }
    return names
  }

  #installed(name: string, from: string): string | undefined {
    for (const folder of upwardsFrom(from)) {
      const found = this.#files.realPath(inFolder(folder, `node_modules/${name}/package.json`))
      if (found) return folderOf(found)
    }
    return undefined
  }
}
