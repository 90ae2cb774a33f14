import type { Hooks } from '../contract/runtime/hooks.ts'
import { dispatch, type BoundHook, type EventInfo } from './dispatch.ts'
import { PluginError } from './error.ts'
import { notStarted } from './host/session.ts'
import type { Registry } from './registry.ts'
import { unknownName } from './unknown.ts'

/** One event's hooks, in order. `slice` is an index into the plugin's sources. */
export interface EventIndex extends EventInfo {
  readonly hooks: readonly (readonly [plugin: string, name: string, slice: number])[]
  /** The indexes of the hooks that match every subject. */
  readonly always: readonly number[]
  /** For each lower-case subject that some hook names, the indexes of those that do. */
  readonly named: readonly (readonly [subject: string, hooks: readonly number[]])[]
}

export interface HooksContents {
  readonly events: readonly EventIndex[]
}

interface BoundEvent extends EventInfo {
  readonly matching: (subject: string) => readonly BoundHook[]
}

function bind(registry: Registry, { name, isGate, subject, hooks, always, named }: EventIndex): BoundEvent {
  const bound = hooks.map(([plugin, name, slice]): BoundHook => ({
    plugin,
    name,
    slice,
    life: undefined,
    code: undefined,
  }))
  const pick = (indexes: readonly number[]): BoundHook[] =>
    [...always, ...indexes]
      .sort((a, b) => a - b)
      .map((index) => bound[index]!)
      .filter(({ plugin }) => !registry.hides?.(plugin))

  const forAny = pick([])
  // The two lists are merged on demand, as all the merged lists together may be the size of their product.
  const bySubject = new Map(
    named.map(([key, indexes]) => [key, { indexes, hooks: undefined as BoundHook[] | undefined }]),
  )
  const matching = (key: string): readonly BoundHook[] => {
    const found = bySubject.get(key) ?? bySubject.get(key.toLowerCase())
    return found ? (found.hooks ??= pick(found.indexes)) : forAny
  }
  return { name, isGate, subject, matching }
}

export function createHooks(registry: Registry, contents: HooksContents): Hooks {
  let version: number | undefined
  let events: Map<string, BoundEvent>

  function call(name: string, input?: any): Promise<any> {
    try {
      if (version !== registry.version)
        events = new Map(contents.events.map((each) => [each.name, bind(registry, each)]))
      version = registry.version
      const event = events.get(name)
      if (!registry.session) throw notStarted()
      if (!event) throw new PluginError('UNKNOWN_EXTENSION', unknownName('hooks', name, events.keys()))
      const subject = event.subject === undefined ? '' : input?.[event.subject]
      if (typeof subject !== 'string')
        throw new PluginError('INVALID_OPTIONS', `The input of "${name}" needs "${event.subject}", as a string.`)
      return dispatch(registry.session, event, event.matching(subject), input, subject)
    } catch (error) {
      return Promise.reject(error)
    }
  }
  return { call }
}
