import type { ArrayPattern, Node, ObjectPattern } from 'oxc-parser'
import { forEachOption, forkValue, isChoice } from '../doubt/paths.ts'
import { Obj } from '../heap/object.ts'
import type { Scope } from '../heap/scope.ts'
import { Unknown } from '../heap/unknown.ts'
import { isNullish, type Key, type Value } from '../heap/value.ts'
import { arrayOf, collect, type Collected } from '../operations/iterate.ts'
import { strictlyEqual } from '../operations/operators.ts'
import { createOwn } from '../operations/own.ts'
import { get, spreadInto } from '../operations/properties.ts'
import { writeBinding } from '../operations/variables.ts'
import type { Realm } from '../realm.ts'
import { type Target, targetOf } from './assignments.ts'
import { evaluate, narrow } from './expressions.ts'
import { evaluateKey } from './members.ts'
import { writeName } from './names.ts'

/** `declare` gives a first value to variables of `scope` itself. `assign` is as the operator. */
export type Mode = 'declare' | 'assign'

/** A member that is assigned to is worked out before the value that it gets. */
function earlyTarget(realm: Realm, pattern: Node | null | undefined, scope: Scope): Target | undefined {
  const node = pattern?.type === 'AssignmentPattern' ? pattern.left : pattern
  return node?.type === 'MemberExpression' ? targetOf(realm, node, scope) : undefined
}

export function bindPattern(
  realm: Realm,
  pattern: Node,
  value: Value,
  scope: Scope,
  mode: Mode,
  target?: Target,
): void {
  switch (pattern.type) {
    case 'Identifier':
      if (value instanceof Unknown && !value.code)
        value = value.via(`\`${pattern.name}\` depends on it`, realm.here(pattern))
      return mode === 'declare'
        ? writeBinding(realm, scope.own(pattern.name)!, value)
        : writeName(realm, pattern, scope, value)
    case 'AssignmentPattern':
      return bindPattern(realm, pattern.left, orDefault(realm, pattern, value, scope), scope, mode, target)
    case 'ObjectPattern':
      return bindObject(realm, pattern as ObjectPattern, value, scope, mode)
    case 'ArrayPattern':
      return bindArray(realm, pattern as ArrayPattern, value, scope, mode)
    case 'TSParameterProperty':
      return bindPattern(realm, pattern.parameter, value, scope, mode)
  }
  target ??= targetOf(realm, pattern, scope)
  target.write(value, pattern)
}

function orDefault(
  realm: Realm,
  { left, right }: Node & { type: 'AssignmentPattern' },
  value: Value,
  scope: Scope,
): Value {
  const fallback = () => evaluate(realm, right, scope, left.type === 'Identifier' ? left.name : undefined)
  const isAbsent = strictlyEqual(value, undefined)
  if (!(isAbsent instanceof Unknown)) return isAbsent ? fallback() : value
  return forkValue(realm, isAbsent, [() => narrow(value, (option) => option !== undefined), fallback])
}

function bindObject(realm: Realm, pattern: ObjectPattern, value: Value, scope: Scope, mode: Mode): void {
  realm.node = pattern
  if (isNullish(value)) realm.fail('TypeError', `${value} is destructured`)
  const taken: (Key | Unknown)[] = []
  for (const member of pattern.properties) {
    if (member.type === 'Property') {
      const key = evaluateKey(realm, member.key, member.computed, scope)
      taken.push(key)
      const target = earlyTarget(realm, member.value, scope)
      realm.node = member
      bindPattern(realm, member.value, get(realm, value, key), scope, mode, target)
      continue
    }
    realm.node = member
    const rest = realm.object()
    const unknown = taken.find((key) => key instanceof Unknown)
    if (unknown) createOwn(realm, rest, unknown, get(realm, value, unknown))
    else spreadInto(realm, rest, value, taken as Key[])
    bindPattern(realm, member.argument, rest, scope, mode)
  }
}

function bindArray(realm: Realm, pattern: ArrayPattern, value: Value, scope: Scope, mode: Mode): undefined {
  realm.node = pattern
  if (isChoice(value)) return void forEachOption(realm, value, (one) => bindArray(realm, pattern, one, scope, mode))
  const { elements } = pattern
  // An empty pattern takes nothing, but still throws for what is no list.
  if (elements.length === 0 && !isNullish(get(realm, value, Symbol.iterator))) return
  const count = elements.length - Number(elements.at(-1)?.type === 'RestElement')
  // An iterator may see what has been stored so far, so each item is stored as it comes.
  let done = 0
  let target = earlyTarget(realm, elements[0], scope)
  const store = (item: Value): void => {
    if (done === count) return
    const element = elements[done++]
    if (element) bindPattern(realm, element, item, scope, mode, target)
    target = earlyTarget(realm, elements[done], scope)
  }
  const isSimple =
    mode === 'declare' && value instanceof Obj && value.items && elements.every((one) => one?.type === 'Identifier')
  const { items, rest } = collect(
    realm,
    value,
    count < elements.length ? Infinity : count,
    isSimple ? undefined : store,
  )
  bindList(realm, elements.slice(done), { items: items.slice(done), rest }, scope, mode, target)
}

/** Binds the elements of an array pattern, or the parameters of a function. */
export function bindList(
  realm: Realm,
  patterns: readonly (Node | null)[],
  list: Collected,
  scope: Scope,
  mode: Mode,
  first?: Target,
): void {
  const { items, rest } = list
  for (let index = 0; index < patterns.length; index++) {
    const pattern = patterns[index]
    if (pattern?.type === 'RestElement') {
      bindPattern(realm, pattern.argument, arrayOf(realm, { items: items.slice(index), rest }), scope, mode)
    } else if (pattern)
      bindPattern(
        realm,
        pattern,
        index < items.length ? items[index] : rest,
        scope,
        mode,
        index === 0 ? first : undefined,
      )
  }
}
