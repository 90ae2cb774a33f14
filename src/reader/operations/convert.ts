import { GiveUp } from '../doubt/exit.ts'
import { either } from '../doubt/either.ts'
import { escape } from '../doubt/escape.ts'
import { objectsAmong } from '../doubt/held.ts'
import { forEachOption, mayThrow } from '../doubt/paths.ts'
import { hasOwnConversion } from '../doubt/watch.ts'
import { isFunction, Obj } from '../heap/object.ts'
import { ENUMERABLE } from '../heap/property.ts'
import { Unknown } from '../heap/unknown.ts'
import { isNullish, isPrimitive, type Key, type Primitive, type Value } from '../heap/value.ts'
import type { Realm } from '../realm.ts'
import { call } from './call.ts'
import { throwingHostError } from './host-error.ts'
import { get, prototypeOfPrimitive } from './properties.ts'

/** For built-ins only: what calls them catches the `GiveUp`. */
export function known<T>(value: T | Unknown): T {
  if (value instanceof Unknown) throw new GiveUp(value)
  return value
}

/** The answer that all of a choice's options give, if they agree. */
export function unanimous<T>(value: Unknown, ask: (option: Value) => T): T | undefined {
  const answers = new Set(value.options?.map(ask))
  return answers.size === 1 ? [...answers][0] : undefined
}

export function toBoolean(value: Value): boolean | Unknown {
  if (!(value instanceof Unknown)) return Boolean(value)
  if (value.type === 'object' || value.type === 'function') return true
  return unanimous(value, Boolean) ?? value.derive({ type: 'boolean' })
}

export function toPrimitive(realm: Realm, value: Value, hint: 'string' | 'number' | 'default'): Primitive | Unknown {
  if (isPrimitive(value)) return value
  if (value instanceof Unknown) {
    if (value.isPrimitive) return value
    if (value.options) return forEachOption(realm, value, (one) => toPrimitive(realm, one, hint)) as Primitive | Unknown
    escape(
      realm,
      objectsAmong(realm, value.holds).filter((held) => hasOwnConversion(realm, held)),
      value,
    )
    mayThrow(realm, value)
    return value.derive({ type: 'primitive' })
  }
  const custom = get(realm, value, Symbol.toPrimitive)
  const names = hint === 'string' ? ['toString', 'valueOf'] : ['valueOf', 'toString']
  for (const name of isNullish(custom) ? names : [undefined]) {
    const method = name ? get(realm, value, name) : custom
    if (!isFunction(method) && !(method instanceof Unknown)) continue
    const result = call(realm, method, value, name ? [] : [hint])
    if (result instanceof Unknown && !result.isPrimitive) escape(realm, name ? [value] : [], result)
    if (!(result instanceof Obj)) return result instanceof Unknown ? result.derive({ type: 'primitive' }) : result
  }
  return realm.fail('TypeError', "an object can't be turned into a primitive")
}

export function toText(realm: Realm, value: Value): string | Unknown {
  if (typeof value === 'string') return value
  const primitive = toPrimitive(realm, value, 'string')
  if (typeof primitive === 'symbol') realm.fail('TypeError', "a symbol can't be turned into a string")
  if (!(primitive instanceof Unknown)) return String(primitive)
  return primitive.type === 'string' ? primitive : primitive.derive({ type: 'string' })
}

export function toNumber(realm: Realm, value: Value): number | Unknown {
  const primitive = toPrimitive(realm, value, 'number')
  if (primitive instanceof Unknown) return primitive.derive({ type: 'number' })
  if (typeof primitive === 'symbol' || typeof primitive === 'bigint') realm.fail('TypeError', 'that is no number')
  return Number(primitive)
}

export function toKey(realm: Realm, value: Value): Key | Unknown {
  if (typeof value === 'string') {
    realm.steps += value.length >> 4
    return value
  }
  const primitive = toPrimitive(realm, value, 'string')
  if (!(primitive instanceof Unknown)) return typeof primitive === 'symbol' ? primitive : String(primitive)
  const keys = primitive.options?.map((option) => toKey(realm, option))
  return keys?.reduce((left, right) => either(left, right, primitive) as Key | Unknown) ?? primitive
}

export function toObject(realm: Realm, value: Primitive | Obj): Obj {
  if (value instanceof Obj) return value
  if (isNullish(value)) realm.fail('TypeError', `${value} is no object`)
  const boxed = realm.object(prototypeOfPrimitive(realm, value), { type: 'boxed', value })
  if (typeof value === 'string') {
    realm.spend(value.length * 8)
    value.split('').forEach((unit, index) => boxed.toChange().set(String(index), { value: unit, flags: ENUMERABLE }))
    boxed.toChange().set('length', { value: value.length, flags: 0 })
  }
  return boxed
}

/** Runs a real function on primitives, and throws its error as the plugin's. */
export function natively<T>(realm: Realm, work: () => T): T {
  try {
    return work()
  } catch (error) {
    if (!(error instanceof Error) || error.message.includes('call stack')) throw error
    if ('code' in error) throw throwingHostError(realm, error)
    const name = (['RangeError', 'SyntaxError', 'URIError'] as const).find((one) => one === error.name)
    return realm.fail(name ?? 'TypeError', error.message)
  }
}
