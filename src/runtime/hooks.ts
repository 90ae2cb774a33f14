import type { Hooks } from '../contract/runtime/hooks.ts'
import { dispatch, type EventInfo, type Hook } from './dispatch.ts'
import { PluginError } from './error.ts'
import { notStarted, refuse } from './host/errors.ts'
import type { Registry } from './registry.ts'
import { unknownName } from './unknown.ts'

export interface EventIndex extends EventInfo {
  /** In order. */
  readonly hooks: readonly Hook[]
  /** The indexes of the hooks that match every subject. */
  readonly always: readonly number[]
  /** For each lower-case subject that some hook names, the indexes of those that do. */
  readonly named: readonly (readonly [subject: string, hooks: readonly number[]])[]
}

export interface HooksContents {
  readonly events: readonly (readonly [name: string, index: EventIndex])[]
}

type Caller = (input: any) => Promise<unknown>

function callerOf(registry: Registry, name: string, event: EventIndex): Caller {
  const named = new Map(event.named)
  // Merged on demand, since all the merged lists together may be as large as subjects times hooks.
  const merged = new Map<string, readonly Hook[]>()

  function matching(subject: string): readonly Hook[] {
    const key = named.has(subject) ? subject : ''
    if (!merged.has(key)) {
      const indexes = [...event.always, ...(named.get(key) ?? [])].sort((a, b) => a - b)
      const hooks = indexes.map((index) => event.hooks[index]!).filter(({ plugin }) => !registry.hides?.(plugin))
      merged.set(key, hooks)
    }
    return merged.get(key)!
  }

  return (input) => {
    const subject = event.subject === undefined ? '' : input?.[event.subject]
    if (typeof subject !== 'string') refuse(`The input of "${name}" needs "${event.subject}", as a string.`)
    return dispatch(registry.session!, event, merged.get(subject) ?? matching(subject.toLowerCase()), input, subject)
  }
}

export function createHooks(registry: Registry, contents: HooksContents): Hooks {
  let version: number | undefined
  let callers: Map<string, Caller>

  function call(name: string, input?: unknown): Promise<any> {
    try {
      if (!registry.session) throw notStarted()
      if (version !== registry.version)
        callers = new Map(contents.events.map(([each, event]) => [each, callerOf(registry, each, event)]))
      version = registry.version
      const caller = callers.get(name)
      if (!caller) throw new PluginError('UNKNOWN_EXTENSION', unknownName('hooks', name, callers.keys()))
      return caller(input)
    } catch (error) {
      return Promise.reject(error)
    }
  }
  return { call }
}
