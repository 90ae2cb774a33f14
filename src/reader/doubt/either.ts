import { isFunction, Obj } from '../heap/object.ts'
import { isPrimitiveType, type KnownType, leadsToObjects, Unknown, unreadOf } from '../heap/unknown.ts'
import type { Value } from '../heap/value.ts'

const MOST_OPTIONS = 4

/** A value that is `left` or `right`, where `cause` hides which. It is `left` itself if that allows for `right`. */
export function either(left: Value, right: Value, cause: Unknown): Value {
  if (Object.is(left, right)) return left
  const unread = unreadOf([left, right, cause])
  const type = commonType(typeOf(left), typeOf(right))
  const options = unite(optionsOf(left), optionsOf(right))
  const code = left instanceof Unknown && right instanceof Unknown && left.code === right.code ? left.code : undefined
  if (left instanceof Unknown && left.type === type && left.code === code && left.unread.length === unread.length) {
    if (left.options ? options?.length === left.options.length : accountsFor(left, right)) return left
  }
  const source = left instanceof Unknown && !left.code ? left : right instanceof Unknown && !right.code ? right : cause
  const holds = (options ?? [left, right]).filter(leadsToObjects)
  return source.derive({ unread, type, options, holds, code })
}

function accountsFor(wide: Unknown, value: Value): boolean {
  if (!leadsToObjects(value) || wide.holds.includes(value)) return true
  return value instanceof Unknown && value.holds.every((held) => held === wide || wide.holds.includes(held))
}

const optionsOf = (value: Value): readonly Value[] | undefined => (value instanceof Unknown ? value.options : [value])

function unite(left: readonly Value[] | undefined, right: readonly Value[] | undefined): Value[] | undefined {
  if (!left || !right) return undefined
  const all = [...left, ...right.filter((value) => !left.some((other) => Object.is(value, other)))]
  return all.length <= MOST_OPTIONS ? all : undefined
}

export function typeOf(value: Value): KnownType | undefined {
  if (value instanceof Unknown) return value.type
  if (value instanceof Obj) return isFunction(value) ? 'function' : 'object'
  const type = typeof value
  return type === 'string' || type === 'number' || type === 'boolean' ? type : 'primitive'
}

function commonType(left: KnownType | undefined, right: KnownType | undefined): KnownType | undefined {
  if (left === right) return left
  return isPrimitiveType(left) && isPrimitiveType(right) ? 'primitive' : undefined
}
