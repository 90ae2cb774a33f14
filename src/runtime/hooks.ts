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

interface Match {
  readonly indexes: readonly number[]
  /** With those that match every subject. Merged on demand, as all such lists may be as long as subjects times hooks. */
  hooks?: readonly Hook[]
}

function callerOf(registry: Registry, name: string, event: EventIndex): Caller {
  const matches = new Map(event.named.map(([subject, indexes]): [string, Match] => [subject, { indexes }]))
  const other: Match = { indexes: [] }

  const merge = ({ indexes }: Match): Hook[] =>
    [...event.always, ...indexes]
      .sort((a, b) => a - b)
      .map((index) => event.hooks[index]!)
      .filter(({ plugin }) => !registry.hides?.(plugin))

  return (input) => {
    const subject = event.subject === undefined ? '' : input?.[event.subject]
    if (typeof subject !== 'string') refuse(`"${name}" needs "${event.subject}", as a string.`)
    const match = matches.get(subject) ?? matches.get(subject.toLowerCase()) ?? other
    return dispatch(registry.session!, event, (match.hooks ??= merge(match)), input, subject)
  }
}

export function createHooks(registry: Registry, contents: HooksContents): Hooks {
  let version: unknown = 0
  let callers: Map<string, Caller>

  const call = (name: string, input?: unknown): Promise<any> => {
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
