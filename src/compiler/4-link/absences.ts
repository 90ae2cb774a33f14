import { suggest } from '../../shared/suggest.ts'
import type { Kind } from '../config.ts'
import type { PluginModule } from '../model.ts'
import { idOf } from '../names.ts'
import type { Roster } from './roster.ts'

/** Why an id is not in its table. `excused` is no fault of whoever names it. */
export type Absence = 'unknown' | 'excused' | { readonly reason: string }

/** Each one looks at every id, so with no bound a large, broken registry would take quadratic time. */
const MOST_SUGGESTIONS = 20

/** The ids that would have been in the tables, and the plugins whose errors may hide more. */
export class Absences {
  readonly #known = new Map<string, Map<string, Absence>>()
  #suggestions = 0
  readonly #partial: PluginModule[]

  constructor({ present, absent }: Roster, kinds: ReadonlyMap<string, Kind>) {
    const add = (module: PluginModule, extensions: PluginModule['elsewhere'], absence: Absence): void => {
      for (const { kind, name } of extensions)
        this.add(kind, idOf(kinds.get(kind)!, module.meta?.namespace ?? module.partial?.namespace, name), absence)
    }
    for (const { module } of present) add(module, module.elsewhere, 'excused')
    for (const { module, why, names } of absent) {
      add(
        module,
        [...module.extensions, ...module.elsewhere],
        why === 'disabled' ? { reason: `its plugin, ${names[0]}, is disabled` } : 'excused',
      )
    }
    const broken = [...present, ...absent.filter(({ why }) => why !== 'disabled')]
    this.#partial = broken.map(({ module }) => module).filter(({ partial }) => partial)
  }

  add(kind: string, id: string, absence: Absence): void {
    this.#known.getOrInsertComputed(kind, () => new Map()).set(id, absence)
  }

  /** The id that was probably meant: the whole of a bare name, best in the plugin's own namespace, or a near one. */
  nearest(kind: Kind, id: string, present: Iterable<string>, namespace: string | undefined): string | undefined {
    if (++this.#suggestions > MOST_SUGGESTIONS) return undefined
    const ids = [...present, ...(this.#known.get(kind.name)?.keys() ?? [])]
    const own = idOf(kind, namespace, id)
    return ids.includes(own) ? own : (ids.find((other) => other.endsWith(`/${id}`)) ?? suggest(id, ids))
  }

  of(kind: Kind, id: string): Absence {
    const known = this.#known.get(kind.name)?.get(id)
    if (known) return known
    const [namespace, , name] = id.split('/')
    const couldHold = ({ meta, partial }: PluginModule): boolean => {
      const own = meta?.namespace ?? partial?.namespace
      if (name === undefined) return kind.flat || own === undefined
      return own === undefined ? (partial?.names.includes(namespace ?? '') ?? false) : own === namespace
    }
    return this.#partial.some(couldHold) ? 'excused' : 'unknown'
  }
}
