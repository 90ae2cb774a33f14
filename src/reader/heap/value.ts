import type { Obj } from './object.ts'
import type { Unknown } from './unknown.ts'

export type Primitive = undefined | null | boolean | number | string | bigint | symbol

/** Primitives are the real ones. No real object is ever a value, so a plugin has no way to a real prototype. */
export type Value = Primitive | Obj | Unknown

export type Key = string | symbol

/** Any node of the tree will do. */
export interface Range {
  readonly start: number
  readonly end: number
}

/** Where a property was written. */
export interface Place {
  readonly file: string
  readonly key: Range
  readonly value: Range
}

export const isPrimitive = (value: Value): value is Primitive => typeof value !== 'object' || value === null

export const isNullish = (value: Value): value is null | undefined => value === null || value === undefined

/** The index that a key names, or -1. */
export function indexOf(key: Key): number {
  if (typeof key !== 'string') return -1
  const first = key.charCodeAt(0)
  if (!(first >= 48 && first <= 57)) return -1
  const index = Number(key) >>> 0
  return String(index) === key && index < 2 ** 32 - 1 ? index : -1
}
