import type { CallExpression, NewExpression, Node, TaggedTemplateExpression } from 'oxc-parser'
import { isWrapper, nameOf } from '../../syntax/tree.ts'
import { forEachOption, isChoice } from '../doubt/paths.ts'
import { slotOf } from '../heap/object.ts'
import { type Scope, UNSET } from '../heap/scope.ts'
import type { Value } from '../heap/value.ts'
import { assumeWorst, call, callUnknown, construct } from '../operations/call.ts'
import { lock } from '../operations/define.ts'
import type { Collected } from '../operations/iterate.ts'
import { prototypeOf } from '../operations/operators.ts'
import { get } from '../operations/properties.ts'
import { findVariable, writeBinding } from '../operations/variables.ts'
import type { Realm } from '../realm.ts'
import { evaluateAwaited } from './async.ts'
import { evaluate, giveUpOn } from './expressions.ts'
import { initializeInstance } from './instances.ts'
import { evaluateList } from './literals.ts'
import { evaluateChain, type Reference, referTo, skipIfNullish } from './members.ts'

export function evaluateCall(realm: Realm, node: CallExpression, scope: Scope, isAwaited = false): Value {
  const { callee } = node
  if (callee.type === 'Super') return callSuper(realm, node, scope)
  if (callee.type === 'Identifier' && callee.name === 'eval' && !findVariable(scope, 'eval')) {
    evaluateList(realm, node.arguments, scope)
    return giveUpOn(realm, node, scope, '`eval` can run any code')
  }
  // The common cases are spelled out, since each call on the real stack lowers how deep a plugin's calls can go.
  if (callee.type === 'Identifier')
    return finishCall(realm, node, scope, evaluate(realm, callee, scope), undefined, isAwaited)
  if (isAwaited && callee.type === 'MemberExpression' && !callee.optional) {
    const name = nameOf(callee.property, callee.computed)
    if (name === 'then' || name === 'catch') {
      const promise = evaluateAwaited(realm, callee.object, scope)
      return finishCall(realm, node, scope, get(realm, promise, name), promise, isAwaited)
    }
  }
  if (callee.type !== 'MemberExpression')
    return withCallee(realm, callee, scope, finishing(realm, node, scope, isAwaited))
  const reference = referTo(realm, callee, scope)
  const { target, key, receiver } = reference
  if (!isChoice(receiver)) return finishCall(realm, node, scope, get(realm, target, key, receiver), receiver, isAwaited)
  return withMethod(realm, reference, finishing(realm, node, scope, isAwaited))
}

type Work = (fn: Value, self: Value) => Value

const finishing =
  (realm: Realm, node: CallExpression, scope: Scope, isAwaited: boolean): Work =>
  (fn, self) =>
    finishCall(realm, node, scope, fn, self, isAwaited)

function finishCall(
  realm: Realm,
  node: CallExpression,
  scope: Scope,
  fn: Value,
  self: Value,
  isAwaited: boolean,
): Value {
  if (node.optional) fn = skipIfNullish(realm, fn, scope)
  const args = evaluateList(realm, node.arguments, scope)
  realm.node = node
  realm.awaited = isAwaited ? fn : undefined
  return args.rest ? callWith(realm, fn, self, args) : call(realm, fn, self, args.items)
}

function withCallee(realm: Realm, callee: Node, scope: Scope, work: Work): Value {
  if (callee.type === 'ChainExpression') {
    return evaluateChain(realm, scope, () => withCallee(realm, callee.expression, scope, work))
  }
  if (isWrapper(callee)) return withCallee(realm, callee.expression, scope, work)
  if (callee.type !== 'MemberExpression') return work(evaluate(realm, callee, scope), undefined)
  return withMethod(realm, referTo(realm, callee, scope), work)
}

function withMethod(realm: Realm, { target, key, receiver }: Reference, work: Work): Value {
  if (!isChoice(receiver)) return work(get(realm, target, key, receiver), receiver)
  // Each option is called with its own method.
  return forEachOption(realm, receiver, (self) =>
    work(get(realm, target === receiver ? self : target, key, self), self),
  )
}

/** Calls with a list of arguments whose end may be unknown. */
export function callWith(realm: Realm, fn: Value, self: Value, { items, rest }: Collected): Value {
  if (!rest) return call(realm, fn, self, items)
  const native = slotOf(fn, 'native')
  if (native && native.effect !== 'anything') return assumeWorst(realm, native.effect, rest, self, [...items, rest])
  return callUnknown(realm, rest, [fn, self, ...items])
}

function constructWith(realm: Realm, fn: Value, { items, rest }: Collected, newTarget = fn): Value {
  return rest ? callUnknown(realm, rest, [fn, newTarget, ...items]) : construct(realm, fn, items, newTarget)
}

export function evaluateNew(realm: Realm, node: NewExpression, scope: Scope): Value {
  const fn = evaluate(realm, node.callee, scope)
  const args = evaluateList(realm, node.arguments, scope)
  realm.node = node
  return constructWith(realm, fn, args)
}

function callSuper(realm: Realm, node: CallExpression, scope: Scope): Value {
  const { context } = scope.frame
  const parent = prototypeOf(realm, context.fn!)
  const args = evaluateList(realm, node.arguments, scope)
  realm.node = node
  const self = constructWith(realm, parent, args, context.newTarget)
  if (context.self.value !== UNSET) realm.fail('ReferenceError', '`super` is called twice')
  writeBinding(realm, context.self, self)
  initializeInstance(realm, context.fn!, self, context.parameters)
  return self
}

export function evaluateTag(realm: Realm, node: TaggedTemplateExpression, scope: Scope): Value {
  return withCallee(realm, node.tag, scope, (fn, self) => {
    const { items } = evaluateList(realm, node.quasi.expressions, scope)
    realm.node = node
    // A template hands its tag the same array each time.
    const templates = (scope.frame.module.templates ??= new Map())
    let strings = templates.get(node)
    if (!strings) {
      const { quasis } = node.quasi
      const raw = realm.array(quasis.map(({ value }) => value.raw))
      strings = realm.array(quasis.map(({ value }) => value.cooked ?? undefined))
      strings.toChange().set('raw', { value: raw, flags: 0 })
      for (const array of [raw, strings]) lock(realm, array, 'frozen')
      templates.set(node, strings)
    }
    return call(realm, fn, self, [strings, ...items])
  })
}
