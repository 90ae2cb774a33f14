import { escape } from '../doubt/escape.ts'
import { mayThrow } from '../doubt/paths.ts'
import { Obj } from '../heap/object.ts'
import { HIDDEN } from '../heap/property.ts'
import type { Unknown } from '../heap/unknown.ts'
import type { Realm } from '../realm.ts'
import { Module, withDependencies } from './module.ts'

const ANY_ENTRY = Symbol('entry')

/**
 * `require.cache`, once a read has asked for it. Its keys are paths, which a bundle doesn't keep, so a change to one
 * entry counts as a change to any.
 */
export class RequireCache {
  readonly object: Obj
  readonly #realm: Realm
  /** Owns nothing else, so the journal tells when the cache has been changed. */
  readonly #owner: Module
  /** What an entry may be: a write through one may reach any module's exports. */
  readonly #entries: Obj
  readonly #more: Unknown
  /** The modules whose entries may have been deleted. */
  readonly #dropped = new Set<Module>()

  constructor(realm: Realm) {
    this.#realm = realm
    this.#owner = new Module(realm.modules.entry)
    const create = (): Obj => new Obj(this.#owner.era, realm.file, realm.node, null)
    this.#entries = create()
    this.#more = realm.unknown('each loader has its own `require.cache`').with({ holds: [this.#entries] })
    this.object = create()
    this.object.more = this.#more
    // Deleting under an unknown key would leave no trace on an object that has none.
    this.object.toChange().set(ANY_ENTRY, { value: undefined, flags: HIDDEN })
  }

  /** Catches up with the modules that have been loaded, and with what has been done to the cache. */
  update(): void {
    const { modules, journal, era } = this.#realm
    era.module.isRestless = true
    const loaded = [...modules.loaded.values()].filter(({ commonJs }) => commonJs)
    this.#realm.spend(loaded.length)
    this.#entries.items = loaded.map(({ commonJs }) => commonJs)
    if (journal.dirty.delete(this.#owner)) for (const module of loaded) this.#dropped.add(module)
  }

  /** Whether `require` may give something other than the exports of this module's one run. */
  isInDoubt(module: Module): boolean {
    const { escaped, more, properties } = this.object
    const hasNewEntry = more !== this.#more || [...properties.keys()].some((key) => key !== ANY_ENTRY)
    return Boolean(escaped ?? this.#entries.escaped) || hasNewEntry || this.#dropped.has(module)
  }

  /** It may or may not run again, and so may all that it loads. */
  giveUpOn(module: Module): Unknown {
    const realm = this.#realm
    const cause = realm.unknown('`require.cache` has been changed, so this module may run again or be replaced')
    for (const { commonJs, namespace, markedNamespace } of withDependencies(module))
      escape(realm, [commonJs, namespace, markedNamespace], cause)
    mayThrow(realm, cause)
    return cause
  }
}

export function requireCacheOf(realm: Realm): Obj {
  const cache = (realm.modules.requireCache ??= new RequireCache(realm))
  cache.update()
  return cache.object
}
