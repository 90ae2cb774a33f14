import type { YieldExpression } from 'oxc-parser'
import { attempt, Exit, exitOf, valueOf } from '../doubt/exit.ts'
import { repeat } from '../doubt/paths.ts'
import { type Obj, slotOf } from '../heap/object.ts'
import type { Scope } from '../heap/scope.ts'
import type { FunctionLike } from '../heap/slot.ts'
import { Unknown } from '../heap/unknown.ts'
import type { Value } from '../heap/value.ts'
import { callUnknown } from '../operations/call.ts'
import { iterate, type Visit } from '../operations/iterate.ts'
import { readBinding, writeBinding } from '../operations/variables.ts'
import type { Realm } from '../realm.ts'
import { evaluate } from './expressions.ts'
import { inFrame, runBody, unlessEndless } from './invoke.ts'

// A generator is never suspended. The loop that consumes it runs inside each `yield`, which has the same order of effects.

export function createGenerator(realm: Realm, fn: Obj, scope: Scope): Obj {
  const hasStarted = realm.binding('generator', 'variable', false)
  return realm.object(realm.intrinsic('Generator.prototype'), { type: 'generator', fn, scope, hasStarted })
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
  const run = () => void inFrame(realm, frame, () => runBody(realm, fn.node as FunctionLike, scope))
  return attempt(() => unlessEndless(realm, fn, generator, [], run)) as Exit | Unknown | undefined
}

export function evaluateYield(realm: Realm, node: YieldExpression, scope: Scope): Value {
  const isDiscarded = realm.discarded === node
  const value = node.argument ? evaluate(realm, node.argument, scope) : undefined
  const onYield = scope.frame.onYield!
  realm.node = node
  if (!node.delegate) return valueOf(onYield(value))
  const end = iterate(realm, value, onYield)
  if (end instanceof Unknown) repeat(realm, end, () => onYield(end))
  else valueOf(end)
  if (isDiscarded) return undefined
  return callUnknown(realm, realm.unknown("the result of `yield*` isn't followed"), [value])
}
