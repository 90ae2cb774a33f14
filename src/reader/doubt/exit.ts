import type { Frame } from '../heap/scope.ts'
import type { Unknown } from '../heap/unknown.ts'
import type { Value } from '../heap/value.ts'

/** A way out other than the end. A statement returns it; an expression, which must return a value, throws it. */
export class Exit {
  /** `suspend` leaves an async function at an `await`. */
  declare readonly type: 'return' | 'break' | 'continue' | 'throw' | 'suspend'
  /** The call that it belongs to. A throw belongs to none. */
  declare readonly frame: Frame | undefined
  declare readonly value: Value
  declare readonly label: string | undefined
  /** The generators that it only passes through, on its way out of the loop that consumes them. */
  declare passing: readonly Frame[] | undefined

  constructor(type: Exit['type'], frame: Frame | undefined, value?: Value, label?: string) {
    this.type = type
    this.frame = frame
    this.value = value
    this.label = label
    this.passing = undefined
  }

  passes(generator: Frame): void {
    this.passing = [...(this.passing ?? []), generator]
  }
}

export type Outcome = Value | Exit

export function attempt(work: () => Outcome): Outcome {
  try {
    return work()
  } catch (error) {
    return asExit(error)
  }
}

/** Anything else that is thrown is the interpreter's own, and goes on its way. */
export function asExit(error: unknown): Exit {
  if (error instanceof Exit) return error
  throw error
}

export function valueOf(outcome: Outcome): Value {
  if (outcome instanceof Exit) throw outcome
  return outcome
}

export const exitOf = (outcome: Outcome): Exit | undefined => (outcome instanceof Exit ? outcome : undefined)

/** Thrown by a built-in that can't go on without knowing a value. Its caller then assumes the worst of it. */
export class GiveUp {
  readonly cause: Unknown

  constructor(cause: Unknown) {
    this.cause = cause
  }
}
