import type { Context } from 'unplugin-registry'

export const PERMISSIONS = ['files', 'todos'] as const

/** What the server hands to its plugins. Both paths are absolute. */
export interface Agent {
  /** The folder that the tools work in. */
  readonly workspace: string
  /** A folder for what plugins keep between runs. */
  readonly state: string
}

export type AgentContext = Context<Agent>

export interface ToolCall {
  readonly tool: string
  readonly args: Readonly<Record<string, unknown>>
}

export interface ToolOutcome {
  readonly tool: string
  readonly outcome: 'done' | 'refused' | 'failed'
}
