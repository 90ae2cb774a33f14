import type { Settled } from './utilities.ts'

export type Side = 'server' | 'client'

type Role = 'gate' | 'event'

/** What `gate()` and `event()` give. */
export interface EventDefinition<Input = unknown, R extends Role = Role> {
  readonly role: R
  readonly subject?: string
  readonly only?: Side
  /** For the type checker alone. */
  readonly '~types'?: { readonly input: Input }
}

interface EventOptions<Input> {
  /** The key of the input that a hook's `match` is compared with, without regard to case. It must hold a string. */
  readonly subject?: unknown extends Input
    ? string
    : { [K in keyof Input & string]: Input[K] extends string ? K : never }[keyof Input & string]
  /** The one side whose bundle gets the hooks on this event. */
  readonly only?: Side
}

/**
 * An event whose hooks run in order, and may rewrite the input or block the call. One that fails, blocks.
 *
 * @example
 * beforeTool: gate<{ tool: string; args: unknown }>({ subject: 'tool' })
 */
export function gate<Input = any>(options?: EventOptions<Settled<Input>>): EventDefinition<Settled<Input>, 'gate'> {
  return { ...options, role: 'gate' }
}

/**
 * An event whose hooks only watch. They can't answer, and their errors go to the host's `onError`.
 *
 * @example
 * saved: event<{ path: string }>()
 */
export function event<Input = any>(options?: EventOptions<Settled<Input>>): EventDefinition<Settled<Input>, 'event'> {
  return { ...options, role: 'event' }
}
