import type { Problem } from '../../diagnostics/problem.ts'
import type { Config } from '../config.ts'
import type { Validate } from '../json-schemas.ts'
import type { Candidate, Meta, PluginModule, Skip } from '../model.ts'

export interface CheckedPlugin {
  readonly candidate: Candidate
  readonly module: PluginModule
  readonly problems: readonly Problem[]
}

export interface NamedPlugin {
  readonly candidate: Candidate
  readonly module: PluginModule
  readonly meta: Meta
}

/** What each step of linking works with, and adds to. */
export interface Linking {
  readonly config: Config
  /** Needed only where a plugin has a JSON Schema for its options. */
  readonly validate?: Validate
  readonly problems: Problem[]
  readonly skipped: Skip[]
}

/** Only a model of both sides at once can hold such a pair. */
export const neverMeet = ({ meta: a }: { meta: Meta }, { meta: b }: { meta: Meta }): boolean =>
  a.only !== undefined && b.only !== undefined && a.only !== b.only
