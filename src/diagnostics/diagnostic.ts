import type { Code } from './codes.ts'
import type { Severity } from './problem.ts'

export interface Location {
  /** Relative to the root. */
  readonly file: string
  /** From 1. */
  readonly line: number
  /** From 1. */
  readonly column: number
}

/** A problem as users get it, from `check` and as JSON. */
export interface Diagnostic extends Partial<Location> {
  readonly code: Code
  readonly severity: Severity
  readonly message: string
  readonly hint?: string
  readonly related: readonly (Location & { readonly message: string })[]
}
