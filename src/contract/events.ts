export type Side = 'server' | 'client'

export interface EventDefinition {
  readonly role: 'gate' | 'event'
  readonly subject?: string
  readonly only?: Side
}

type Options = Omit<EventDefinition, 'role'>

export const gate = (options?: Options): EventDefinition => ({ ...options, role: 'gate' })
export const event = (options?: Options): EventDefinition => ({ ...options, role: 'event' })
