import { typeOf } from '../doubt/either.ts'
import { forEachOption, forkValue, isChoice, mayThrow } from '../doubt/paths.ts'
import { isFunction, Obj } from '../heap/object.ts'
import { type KnownType, Unknown } from '../heap/unknown.ts'
import { isNullish, isPrimitive, type Primitive, type Value } from '../heap/value.ts'
import { LIMITS } from '../limits.ts'
import { inFull, type Realm } from '../realm.ts'
import { call } from './call.ts'
import { natively, toBoolean, toKey, toPrimitive, unanimous } from './convert.ts'
import { giveUpOnProxy } from './own.ts'
import { isPath, keepUnknown, unbundled } from './unbundled.ts'
import { get, has } from './properties.ts'

// The operands are any primitives. They are typed as numbers only so that the operators compile.
const ON_PRIMITIVES: Readonly<Record<string, (left: number, right: number) => Primitive>> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => left / right,
  '%': (left, right) => left % right,
  '**': (left, right) => left ** right,
  '&': (left, right) => left & right,
  '|': (left, right) => left | right,
  '^': (left, right) => left ^ right,
  '<<': (left, right) => left << right,
  '>>': (left, right) => left >> right,
  '>>>': (left, right) => left >>> right,
  '<': (left, right) => left < right,
  '>': (left, right) => left > right,
  '<=': (left, right) => left <= right,
  '>=': (left, right) => left >= right,
}

export const not = (value: boolean | Unknown): boolean | Unknown => (value instanceof Unknown ? value : !value)

export function binary(realm: Realm, operator: string, left: Value, right: Value): Value {
  if (typeof left === 'string' && operator !== '+') realm.steps += left.length >> 5
  switch (operator) {
    case '===':
      return strictlyEqual(left, right)
    case '!==':
      return not(strictlyEqual(left, right))
    case '==':
      return looselyEqual(realm, left, right)
    case '!=':
      return not(looselyEqual(realm, left, right))
    case 'in':
      if (isPrimitive(right)) realm.fail('TypeError', '`in` needs an object')
      if (right instanceof Unknown) mayThrow(realm, right)
      return has(realm, right, toKey(realm, left))
    case 'instanceof':
      return instanceOf(realm, left, right)
  }
  if (typeof left === 'number' && typeof right === 'number') return ON_PRIMITIVES[operator]!(left, right)
  if (typeof left !== 'string' || typeof right !== 'string' || operator !== '+')
    return convertAndApply(realm, operator, left, right)
  realm.allowString(left.length + right.length, (left.length + right.length) >> 4)
  return left + right
}

function convertAndApply(realm: Realm, operator: string, left: Value, right: Value): Value {
  const apply = ON_PRIMITIVES[operator]!
  const hint = operator === '+' ? 'default' : 'number'
  const first = toPrimitive(realm, left, hint)
  const second = toPrimitive(realm, right, hint)
  const path = [first, second].find(isPath)
  if (path && operator === '+') return keepUnknown(path, binary(realm, operator, unbundled(first), unbundled(second)))
  if (isChoice(first) !== isChoice(second) && operator === '+') {
    const choice = isChoice(first) ? first : (second as Unknown)
    const add = (option: Value) =>
      binary(realm, operator, choice === first ? option : first, choice === first ? second : option)
    if (typeof first === 'string' || typeof second === 'string') return forEachOption(realm, choice, add)
  }
  const unknown = first instanceof Unknown ? first : second instanceof Unknown ? second : undefined
  // A bigint or a symbol would throw.
  if (unknown && [first, second].some((one) => typeOf(one) === 'primitive')) mayThrow(realm, unknown)
  if (unknown) return unknown.madeFrom([second], resultType(operator, typeOf(first), typeOf(second)))
  if (typeof first === 'bigint' && typeof second === 'bigint') allowBigint(realm, operator, first, second)
  const result = natively(realm, () => apply(first as number, second as number))
  if (typeof result === 'string') realm.allowString(result.length, result.length >> 4)
  return result
}

function resultType(operator: string, left: KnownType | undefined, right: KnownType | undefined): KnownType {
  if (/^[<>]=?$/.test(operator)) return 'boolean'
  if (operator === '+' && (left === 'string' || right === 'string')) return 'string'
  return left === 'number' && right === 'number' ? 'number' : 'primitive'
}

function allowBigint(realm: Realm, operator: string, left: bigint, right: bigint): void {
  const [own, other] = [left, right].map((value) => value.toString(16).length * 4) as [number, number]
  const isShift = operator === '<<' || operator === '>>'
  const bits = operator === '**' ? own * Number(right) : own + (isShift ? Math.abs(Number(right)) : other)
  if (bits > LIMITS.bigintBits) realm.exceed(`A bigint grows past ${inFull(LIMITS.bigintBits)} bits.`)
  realm.spend(Math.max(bits, 0) >> 4)
}

export function strictlyEqual(left: Value, right: Value): boolean | Unknown {
  if (!(left instanceof Unknown)) return right instanceof Unknown ? strictlyEqual(right, left) : left === right
  if (!(right instanceof Unknown)) {
    const answer = unanimous(left, (option) => option === right)
    if (answer !== undefined) return answer
    const isOtherType = left.type === 'primitive' ? !isPrimitive(right) : left.type && left.type !== typeOf(right)
    if (isOtherType) return false
  }
  return left.madeFrom([right], 'boolean')
}

export function isNullOrUndefined(value: Value): boolean | Unknown {
  if (!(value instanceof Unknown)) return isNullish(value)
  if (value.type && value.type !== 'primitive') return false
  return unanimous(value, isNullish) ?? value.derive({ type: 'boolean' })
}

function looselyEqual(realm: Realm, left: Value, right: Value): boolean | Unknown {
  if (isNullish(left)) return isNullOrUndefined(right)
  if (isNullish(right)) return isNullOrUndefined(left)
  if (left instanceof Unknown) {
    if (right instanceof Obj) forkValue(realm, left, [() => toPrimitive(realm, right, 'default'), () => undefined])
    return left.madeFrom([right], 'boolean')
  }
  if (right instanceof Unknown) return looselyEqual(realm, right, left)
  if (left instanceof Obj && right instanceof Obj) return left === right
  if (left instanceof Obj) return looselyEqual(realm, toPrimitive(realm, left, 'default'), right)
  return right instanceof Obj ? looselyEqual(realm, right, left) : left == right
}

function instanceOf(realm: Realm, value: Value, type: Value): boolean | Unknown {
  if (isPrimitive(type)) realm.fail('TypeError', '`instanceof` needs a class')
  if (isChoice(type)) return toBoolean(forEachOption(realm, type, (option) => instanceOf(realm, value, option)))
  const test = get(realm, type, Symbol.hasInstance)
  if (!isNullish(test)) return toBoolean(call(realm, test, type, [value]))
  if (!isFunction(type)) realm.fail('TypeError', '`instanceof` needs a class')
  const bound = type.slot?.type === 'native' ? type.slot.holds?.[0] : undefined
  return bound ? instanceOf(realm, value, bound) : inheritsFrom(realm, value, get(realm, type, 'prototype'))
}

export function prototypeOf(realm: Realm, object: Obj): Value {
  giveUpOnProxy(realm, object)
  return (object.lock === 'open' && object.escaped) || object.proto
}

export function inheritsFrom(realm: Realm, value: Value, prototype: Value): boolean | Unknown {
  if (isPrimitive(value)) return false
  if (prototype instanceof Unknown) return prototype.derive({ type: 'boolean' })
  let link: Value = value
  while (link instanceof Obj) if ((link = prototypeOf(realm, link)) === prototype) return true
  return link instanceof Unknown && link.derive({ type: 'boolean' })
}

export function typeofValue(value: Value): string | Unknown {
  if (value instanceof Obj) return isFunction(value) ? 'function' : 'object'
  if (!(value instanceof Unknown)) return typeof value
  if (value.type && value.type !== 'primitive') return value.type
  return unanimous(value, typeofValue) ?? value.derive({ type: 'string' })
}

export function arithmetic(realm: Realm, operator: '+' | '-' | '~', operand: Value): Value {
  const value = toPrimitive(realm, operand, 'number')
  if (value instanceof Unknown) return value.derive({ type: value.type === 'primitive' ? 'primitive' : 'number' })
  const number = value as number
  return natively(realm, () => (operator === '-' ? -number : operator === '+' ? +number : ~number))
}
