import type { MemberExpression, Node, PrivateIdentifier } from 'oxc-parser'
import { attempt, Exit, type Outcome, valueOf } from '../doubt/exit.ts'
import { mayExit, settle } from '../doubt/paths.ts'
import { Obj } from '../heap/object.ts'
import type { Binding, Scope } from '../heap/scope.ts'
import { Unknown } from '../heap/unknown.ts'
import type { Key, Value } from '../heap/value.ts'
import { toKey } from '../operations/convert.ts'
import { isNullOrUndefined, prototypeOf } from '../operations/operators.ts'
import { get } from '../operations/properties.ts'
import { findVariable, readBinding } from '../operations/variables.ts'
import type { Realm } from '../realm.ts'
import { evaluate, narrow } from './expressions.ts'
import { NOT_DEFINED, readDefined } from './names.ts'

/** A member expression, worked out as far as its object and its key. */
export interface Reference {
  readonly target: Value
  readonly key: Key | Unknown
  /** Other than `target` only after `super`. */
  readonly receiver: Value
}

export function evaluateMember(realm: Realm, node: MemberExpression, scope: Scope): Value {
  const { property } = node
  const spelled = property.type === 'Literal' ? property.value : (property as { name?: string }).name
  if (realm.definedNames.has(spelled as string)) {
    const defined = readDefined(realm, node, scope)
    if (defined !== NOT_DEFINED) return defined
  }
  if (property.type === 'Identifier' && !node.computed && !node.optional && node.object.type !== 'Super') {
    const object = evaluate(realm, node.object, scope)
    realm.node = node
    return get(realm, object, property.name)
  }
  const { target, key, receiver } = referTo(realm, node, scope)
  return get(realm, target, key, receiver)
}

export function referTo(realm: Realm, node: MemberExpression, scope: Scope): Reference {
  const { context } = scope.frame
  const isSuper = node.object.type === 'Super'
  let receiver = isSuper ? readBinding(realm, context.self) : evaluate(realm, node.object, scope)
  if (node.optional) receiver = skipIfNullish(realm, receiver, scope)
  const key = evaluateKey(realm, node.property, node.computed, scope)
  realm.node = node
  if (node.property.type === 'PrivateIdentifier' && ownsPrivate(receiver, key as Key) === false) {
    realm.fail('TypeError', `the object has no \`#${node.property.name}\``)
  }
  return { target: isSuper ? prototypeOf(realm, context.home!) : receiver, key, receiver }
}

export function evaluateKey(realm: Realm, node: Node, isComputed: boolean, scope: Scope): Key | Unknown {
  if (node.type === 'Identifier' && !isComputed) return node.name
  if (node.type === 'PrivateIdentifier') return (findVariable(scope, `#${node.name}`) as Binding).value as symbol
  return toKey(realm, evaluate(realm, node, scope))
}

function ownsPrivate(value: Value, key: Key): boolean | Unknown {
  if (value instanceof Unknown) return value.derive({ type: 'boolean' })
  const property = value instanceof Obj ? value.properties.get(key) : undefined
  return property?.doubt?.derive({ type: 'boolean' }) ?? property !== undefined
}

export function hasPrivate(realm: Realm, name: PrivateIdentifier, object: Node, scope: Scope): Value {
  return ownsPrivate(evaluate(realm, object, scope), evaluateKey(realm, name, false, scope) as Key)
}

const CHAIN = '?.'

/** `?.` leaves its chain as `break` leaves a loop. */
export function skipIfNullish(realm: Realm, value: Value, scope: Scope): Value {
  const isSkipped = isNullOrUndefined(value)
  if (isSkipped === false) return value
  const exit = new Exit('break', scope.frame, undefined, CHAIN)
  if (isSkipped === true) throw exit
  mayExit(realm, isSkipped, exit)
  return narrow(value)
}

export function evaluateChain(realm: Realm, scope: Scope, work: () => Value): Value {
  const since = realm.journal.doubts.pending.length
  const isSkip = (outcome: Outcome): outcome is Exit =>
    outcome instanceof Exit && outcome.label === CHAIN && outcome.frame === scope.frame
  const outcome = settle(realm, since, attempt(work), (one) => !(one instanceof Exit) || isSkip(one))
  return isSkip(outcome) ? outcome.value : valueOf(outcome)
}
