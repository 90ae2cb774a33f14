import type { AwaitExpression, Node } from 'oxc-parser'
import { Exit, type Outcome, valueOf } from '../doubt/exit.ts'
import { catching, forEachOption, mayThrow, onEveryPath } from '../doubt/paths.ts'
import { dottedName } from '../doubt/uses.ts'
import { mayResume } from '../doubt/watch.ts'
import { isFunction, Obj, slotOf } from '../heap/object.ts'
import type { Frame, Scope } from '../heap/scope.ts'
import { Unknown } from '../heap/unknown.ts'
import type { Value } from '../heap/value.ts'
import { importDynamically } from '../modules/esm.ts'
import { callUnknown } from '../operations/call.ts'
import { get } from '../operations/properties.ts'
import { findVariable } from '../operations/variables.ts'
import type { Realm } from '../realm.ts'
import { evaluateCall } from './calls.ts'
import { evaluate } from './expressions.ts'

// There is no queue of jobs. Code that runs later is treated as unknown code, so its order never matters.

export const laterCode = (realm: Realm): Unknown => realm.unknown('code that runs later may change it')

export function rejected(realm: Realm, reason: Value): Obj {
  return realm.object(realm.intrinsic('Promise.prototype'), { type: 'Promise', value: reason, isRejected: true })
}

export function resolved(realm: Realm, value: Value): Value {
  if (value instanceof Unknown || slotOf(value, 'Promise')) return value
  const then = value instanceof Obj && value.slot?.type !== 'Module' ? get(realm, value, 'then') : undefined
  if (isFunction(then)) return callUnknown(realm, laterCode(realm), [value])
  if (then instanceof Unknown) return then.madeFrom([value])
  return realm.object(realm.intrinsic('Promise.prototype'), { type: 'Promise', value, isRejected: false })
}

/** Runs `work`, and gives a promise of what it returns or throws. */
export function runAsync(realm: Realm, frame: Frame | undefined, work: () => Value): Value {
  const since = realm.journal.doubts.pending.length
  const toPromise = (outcome: Outcome): Outcome => {
    if (!(outcome instanceof Exit)) {
      // It isn't the value itself, which may be no promise, but it leads to the same objects.
      return outcome instanceof Unknown ? outcome.part() : resolved(realm, outcome)
    }
    if (outcome.type === 'throw') return rejected(realm, outcome.value)
    return outcome.frame === frame ? outcome.value : outcome
  }
  return valueOf(onEveryPath(realm, since, catching(realm, work), toPromise))
}

export function evaluateAwait(realm: Realm, node: AwaitExpression, scope: Scope): Value {
  const value = scope.frame.isAwaited
    ? evaluateAwaited(realm, node.argument, scope)
    : evaluate(realm, node.argument, scope)
  realm.node = node
  return awaitValue(realm, value, scope)
}

/** Evaluates a promise that is awaited at once. Nothing can come between, so what it waits for is done right away. */
export function evaluateAwaited(realm: Realm, node: Node, scope: Scope): Value {
  if (node.type === 'ImportExpression') return importDynamically(realm, node, scope, true)
  if (node.type !== 'CallExpression') return evaluate(realm, node, scope)
  const { frame } = scope
  const isGathering = dottedName(node.callee)?.join('.') === 'Promise.all' && !findVariable(scope, 'Promise')
  if (!isGathering || frame.isGathering) return evaluateCall(realm, node, scope, true)
  realm.modules.firstWait ??= realm.modules.finished.length
  frame.isGathering = true
  try {
    return evaluateCall(realm, node, scope, true)
  } finally {
    frame.isGathering = false
  }
}

export function awaitValue(realm: Realm, value: Value, scope: Scope): Value {
  if (scope.frame.isAwaited) {
    const { modules, era } = realm
    if (era.module.file !== modules.entry) modules.firstWait ??= modules.finished.length
    era.module.isRestless = true
    return resultOf(realm, value)
  }
  const cause = laterCode(realm)
  mayResume(realm, scope, cause)
  throw new Exit('suspend', scope.frame, callUnknown(realm, cause, [value]))
}

/** What a promise is fulfilled with. It throws what one is rejected with. */
export function resultOf(realm: Realm, value: Value): Value {
  if (value instanceof Unknown && value.options) return forEachOption(realm, value, (one) => resultOf(realm, one))
  const promise = resolved(realm, value)
  if (promise instanceof Unknown) {
    mayThrow(realm, promise)
    return promise.isPrimitive ? promise : promise.part()
  }
  const state = slotOf(promise, 'Promise')!
  if (state.isRejected) throw realm.throwing(state.value)
  return state.value
}
