import type { YieldExpression } from 'oxc-parser'
import { attempt, Exit, exitOf, valueOf } from '../doubt/exit.ts'
import { isIsolated } from '../doubt/isolation.ts'
import { repeat } from '../doubt/paths.ts'
import { type Obj, slotOf } from '../heap/object.ts'
import type { Scope } from '../heap/scope.ts'
import type { FunctionLike } from '../heap/slot.ts'
import { Unknown } from '../heap/unknown.ts'
import { isPrimitive, type Value } from '../heap/value.ts'
import { call, callUnknown } from '../operations/call.ts'
import { known } from '../operations/convert.ts'
import { iterate, type Visit } from '../operations/iterate.ts'
import { createOwn } from '../operations/own.ts'
import { record } from '../operations/properties.ts'
import { readBinding, writeBinding } from '../operations/variables.ts'
import type { Realm } from '../realm.ts'
import { evaluate } from './expressions.ts'
import { inFrame, runBody, unlessEndless } from './invoke.ts'

// A generator is never suspended. The loop that consumes it runs inside each `yield`, which has the same order of effects.

export function createGenerator(realm: Realm, fn: Obj, scope: Scope, args: readonly Value[]): Obj {
  const hasStarted = realm.binding('generator', 'variable', false)
  return realm.object(realm.intrinsic('Generator.prototype'), {
    type: 'generator',
    fn,
    scope,
    hasStarted,
    args,
    sent: realm.array([]),
  })
}

export function runGenerator(realm: Realm, generator: Obj, visit: Visit): Exit | Unknown | undefined {
  const { fn, scope, hasStarted } = slotOf(generator, 'generator')!
  const state = generator.escaped ?? readBinding(realm, hasStarted)
  if (state instanceof Unknown) return callUnknown(realm, state.derive(), [generator])
  if (state) return undefined
  writeBinding(realm, hasStarted, true)
  const { frame } = scope
  const { file } = realm
  frame.onYield = (value) => {
    const { pending } = realm.journal.doubts
    const since = pending.length
    realm.file = file
    const exit = exitOf(attempt(() => visit(value)))
    realm.file = frame.module.file
    // What the loop throws closes the generator, but isn't the generator's to catch.
    for (const left of [exit, ...pending.slice(since).map(({ outcome }) => exitOf(outcome))]) left?.passes(frame)
    return exit
  }
  const run = () => void inFrame(realm, scope, () => runBody(realm, fn.node as FunctionLike, scope))
  return attempt(() => unlessEndless(realm, fn, generator, [], run)) as Exit | Unknown | undefined
}

export function evaluateYield(realm: Realm, node: YieldExpression, scope: Scope): Value {
  const isDiscarded = realm.discarded === node
  const value = node.argument ? evaluate(realm, node.argument, scope) : undefined
  const onYield = scope.frame.onYield!
  realm.node = node
  if (!node.delegate) return valueOf(onYield(value))
  const passOn: Visit = (item) => exitOf(onYield(item))
  const end = iterate(realm, value, passOn)
  if (end instanceof Unknown) repeat(realm, end, () => passOn(end))
  else valueOf(end)
  if (isDiscarded) return undefined
  return callUnknown(realm, realm.unknown("the result of `yield*` isn't followed"), [value])
}

/**
 * `next()`, by running a new generator up to the same point. That only gives the same if nothing can tell the runs
 * apart, so it is kept to isolated generators that deal in primitives.
 */
export function stepGenerator(realm: Realm, generator: Obj, message: Value): Obj {
  const { fn, args, sent, hasStarted } = slotOf(generator, 'generator')!
  const refuse = (): never => known<never>(realm.unknown("this generator's `next` isn't followed"))
  if (known(readBinding(realm, hasStarted))) return record(realm, { value: undefined, done: true })
  if (!isIsolated(fn, args) || !isPrimitive(message) || known(sent.doubt)) refuse()
  const messages = [...sent.items!, message]
  const { scope } = slotOf(call(realm, fn, undefined, args), 'generator') ?? refuse()
  const { doubts } = realm.journal
  const { branches } = doubts
  const since = doubts.pending.length
  let yields = 0
  let isCertain = true
  scope.frame.onYield = (value) => {
    isCertain &&= doubts.branches === branches
    return ++yields < messages.length && isCertain ? messages[yields] : new Exit('suspend', scope.frame, value)
  }
  const outcome = attempt(() => inFrame(realm, scope, () => runBody(realm, fn.node as FunctionLike, scope)))
  const isDone = !(outcome instanceof Exit)
  const value = outcome instanceof Exit ? outcome.value : outcome
  const hasOtherPaths = doubts.pending.splice(since).length > 0
  if (hasOtherPaths) realm.journal.continueAfterJoin()
  if (hasOtherPaths || !isCertain || exitOf(outcome)?.type === 'throw') refuse()
  // The object from an earlier run would be another than the one that this run holds.
  if (!isDone && (!isPrimitive(value) || typeof value === 'symbol')) refuse()
  createOwn(realm, sent, String(messages.length - 1), message)
  if (isDone) writeBinding(realm, hasStarted, true)
  return record(realm, { value, done: isDone })
}
