import type { Binding } from './scope.ts'
import type { Unknown } from './unknown.ts'
import type { Place, Value } from './value.ts'

export const WRITABLE = 1
export const ENUMERABLE = 2
export const CONFIGURABLE = 4
export const ACCESSOR = 8
/** A class's `#name`. */
export const PRIVATE = 16
/** It may be absent. */
export const MAYBE = 32
/** Its position among the keys is unknown. */
export const UNORDERED = 64
/** Unknown code may change it at any time, so a write doesn't make it known. */
export const LOOSE = 128

export const PLAIN = WRITABLE | ENUMERABLE | CONFIGURABLE
export const HIDDEN = WRITABLE | CONFIGURABLE
export const DOUBTS = MAYBE | UNORDERED | LOOSE

/** Never changed, so copies of an object and saved states share it. */
export interface Property {
  readonly value: Value
  readonly flags: number
  readonly place?: Place | undefined
  readonly getter?: Value
  readonly setter?: Value
  /** The value lives in this variable, as with a module's namespace. */
  readonly binding?: Binding | undefined
  /** The cause of `MAYBE`, `UNORDERED` or `LOOSE`. */
  readonly doubt?: Unknown | undefined
}

/** What is left of a property, or of its absence, once unknown code may write to it. */
export const looseProperty = (cause: Unknown, old?: Property): Property => ({
  value: cause,
  flags: PLAIN | DOUBTS | ((old?.flags ?? 0) & PRIVATE),
  place: old?.place,
  doubt: cause,
})
