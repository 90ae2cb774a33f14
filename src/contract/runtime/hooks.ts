import type { EventDefinition } from '../events.ts'

/** What a gate's hook may return. Nothing at all allows the call. */
export interface Verdict<Input = unknown> {
  readonly decision?: 'allow' | 'block'
  readonly reason?: string
  /** Replaces the input for the hooks after this one, and for the host. Changing its subject blocks. */
  readonly input?: Input
  /** A note for the host, which gets all of them in the result's `context`. */
  readonly context?: string
}

/** What a gate decided. */
export interface GateResult<Input = unknown, Name extends string = string> {
  readonly decision: 'allow' | 'block'
  readonly reason?: string
  /** The plugin that blocked. */
  readonly by?: Name
  /** The input as the hooks left it. Go on with this one. */
  readonly input: Input
  readonly context: readonly string[]
}

type InputOf<Event> = Event extends EventDefinition<infer Input> ? Input : never

type ResultOf<Event, Name extends string> =
  Event extends EventDefinition<infer Input, infer Role>
    ? Role extends 'gate'
      ? GateResult<Input, Name>
      : void
    : never

type Arguments<Input> = undefined extends Input ? [input?: Input] : [input: Input]

export interface Hooks<Events = Record<string, EventDefinition>, Name extends string = string> {
  /** Runs the hooks that match, in order. A gate blocks if one throws, times out or can't be loaded. */
  call<Event extends keyof Events>(
    event: Event,
    ...input: Arguments<InputOf<Events[Event]>>
  ): Promise<ResultOf<Events[Event], Name>>
}
