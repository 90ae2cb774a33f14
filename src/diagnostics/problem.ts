import type { Span } from '../shared/files.ts'
import type { Code } from './codes.ts'

export type Severity = 'error' | 'warning'

export interface Note {
  readonly message: string
  readonly at: Span
}

/** What a phase reports. It becomes a `Diagnostic` once its offsets are turned into lines. */
export interface Problem {
  readonly code: Code
  readonly severity: Severity
  readonly message: string
  readonly hint?: string
  readonly at?: Span
  /** In place of `at`, for a fault in the config. */
  readonly configKey?: readonly (string | number)[]
  /** Stands beside the marks under `at`. */
  readonly label?: string
  readonly notes?: readonly Note[]
}

interface Wording<P> {
  readonly severity?: Severity
  readonly message: (parameters: P) => string
  readonly hint?: (parameters: P) => string | undefined
  readonly label?: string
}

export type Report<P> = (parameters: P, at?: Span, notes?: readonly Note[]) => Problem

export function defineProblem<P = object>(
  code: Code,
  { severity = 'error', message, hint, label }: Wording<P>,
): Report<P> {
  return (parameters, at, notes) => ({
    code,
    severity,
    message: message(parameters),
    hint: hint?.(parameters),
    at,
    label,
    notes,
  })
}

export const isError = ({ severity }: { readonly severity: Severity }): boolean => severity === 'error'
