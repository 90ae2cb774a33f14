import { globalsSetBy, MAY_SET_GLOBAL } from './global-writes.ts'
import type { Loads } from './loads.ts'
import type { Module } from './modules.ts'

/** The run of the module `by` changes something that the module `owner` made. */
export interface Write {
  readonly owner: string
  readonly by: string
}

/** Something that modules change as they load, and that others can see. Modules are named as `Loads` names them. */
export interface SharedState {
  readonly writers: ReadonlySet<string>
  /** The module that made it. A global has none. */
  readonly owner?: string
  /** Whether a module has it at first hand. */
  readonly isHeldBy: (place: string) => boolean
}

export function moduleStates(entry: Module, loads: Loads, writes: readonly Write[]): SharedState[] {
  const writers = new Map<string, Set<string>>()
  for (const { owner, by } of writes) {
    // Building a schema or a component fills a package's caches, which would tie together all who use the package.
    if (loads.packageOf(owner) && (loads.packageOf(by) || !instructsImports(entry, by))) continue
    writers.getOrInsert(loads.placeOf(owner), new Set()).add(loads.placeOf(by))
  }
  return [...writers].map(([owner, all]) => ({ writers: all, owner, isHeldBy: (place) => place === owner }))
}

/** Whether a module has a statement such as `library.use(extra)`, which is there only for what it does. */
function instructsImports(entry: Module, file: string): boolean {
  const outline = (file === entry.file ? entry : entry.library.moduleAt(file))?.outline
  const statements = outline?.items.filter(({ names }) => names.length === 0)
  return statements?.some(({ mentions }) => mentions.some(({ name }) => outline!.bindings.get(name)?.imported)) ?? true
}

/** The globals and environment variables that these modules assign to at their top level. */
export function globalStates(entry: Module, loads: Loads, places: Iterable<string>): SharedState[] {
  const { library } = entry
  const textOf = (place: string): string => {
    const content = loads.isSource(place) ? library.project.files.read(place) : undefined
    return content?.type === 'text' ? content.text : ''
  }
  const writers = new Map<string, Set<string>>()
  for (const place of places) {
    const module = place === entry.file ? entry : MAY_SET_GLOBAL.test(textOf(place)) && library.moduleAt(place)
    for (const word of module ? globalsSetBy(module.outline) : []) writers.getOrInsert(word, new Set()).add(place)
  }
  // A global is reached under many names, but each way spells out its key.
  return [...writers].map(([word, all]) => {
    const pattern = new RegExp(word && `(?<![\\w$])${RegExp.escape(word)}(?![\\w$])`)
    return { writers: all, isHeldBy: (place) => pattern.test(textOf(place)) }
  })
}
