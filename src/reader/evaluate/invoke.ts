import type { Function as FunctionNode, Node } from 'oxc-parser'
import { boundNames } from '../../syntax/declarations.ts'
import { either } from '../doubt/either.ts'
import { asExit, Exit, type Outcome, valueOf } from '../doubt/exit.ts'
import { isIsolated } from '../doubt/isolation.ts'
import { forEachOption, settle } from '../doubt/paths.ts'
import { Obj } from '../heap/object.ts'
import { type Context, type Frame, Scope, UNSET } from '../heap/scope.ts'
import type { Closure, FunctionLike } from '../heap/slot.ts'
import { Unknown } from '../heap/unknown.ts'
import { isNullish, isPrimitive, type Value } from '../heap/value.ts'
import { LIMITS } from '../limits.ts'
import { GUESS } from '../modules/packages.ts'
import { noted } from '../noted.ts'
import { callUnknown, construct } from '../operations/call.ts'
import { toObject } from '../operations/convert.ts'
import { prototypeOf } from '../operations/operators.ts'
import { readBinding } from '../operations/variables.ts'
import type { Realm } from '../realm.ts'
import { runAsync } from './async.ts'
import { evaluate } from './expressions.ts'
import { isConstructor, parametersOf } from './functions.ts'
import { createGenerator } from './generators.ts'
import { bodyOf, declareBody } from './hoisting.ts'
import { initializeInstance, prototypeFor } from './instances.ts'
import { bindList } from './patterns.ts'
import { executeAll } from './statements.ts'

/** Past this many steps in doubt, calls aren't followed: the work grows exponentially, and little comes of it. */
const STEPS_IN_DOUBT = 2_000_000
/** The same, over all the times that one unknown expression has been the doubt. */
const STEPS_FOR_ONE_CAUSE = 300_000

// The usual call is kept clear of closures, since a function that holds one pays for it each time that it runs.

export function invoke(realm: Realm, fn: Obj, closure: Closure, self: Value, args: readonly Value[]): Value {
  if (closure.blueprint) realm.fail('TypeError', 'a class is called without `new`')
  const node = closure.node as FunctionLike
  const isUsual = !realm.era.isTentative && !node.async
  return isUsual ? runCall(realm, fn, node, self, args) : invokeWithCare(realm, fn, node, self, args)
}

function invokeWithCare(realm: Realm, fn: Obj, node: FunctionLike, self: Value, args: readonly Value[]): Value {
  if (node.async && node.generator) {
    return callUnknown(realm, realm.unknown("an async generator isn't followed"), [fn, self, ...args])
  }
  return unlessEndless(realm, fn, self, args, () => runCall(realm, fn, node, self, args))
}

function runCall(realm: Realm, fn: Obj, node: FunctionLike, self: Value, args: readonly Value[]): Value {
  const scope = openCall(realm, fn, node, self, args, undefined)
  return inFrame(realm, scope, node.async ? runAsyncCall : runPlainCall, args)
}

function runPlainCall(realm: Realm, scope: Scope, args: readonly Value[]): Value {
  const fn = scope.frame.fn!
  const node = fn.node as FunctionLike
  const inner = bindParameters(realm, node, args, scope)
  return node.generator ? createGenerator(realm, fn, inner, args) : runBody(realm, node, inner)
}

const runAsyncCall = (realm: Realm, scope: Scope, args: readonly Value[]): Value =>
  runAsync(realm, scope.frame, () => runPlainCall(realm, scope, args))

/** A recursion whose end hangs on an unknown condition would never end here. */
export function unlessEndless(realm: Realm, fn: Obj, self: Value, args: readonly Value[], work: () => Value): Value {
  if (!realm.era.isTentative) return work()
  const { doubts, costs } = realm.journal
  const { branches, pending, cause, firstCause, stepsAtStart } = doubts
  const calls = (doubts.calls ??= new Map<object, number[]>())
  const { isUnread, at } = firstCause!.origin
  const steps = realm.steps - Math.max(stepsAtStart, doubts.stepsWeighed)
  doubts.stepsWeighed = realm.steps
  const place = `${at.start} ${at.file}`
  if (isUnread) realm.modules.packages.weighGuess(firstCause!.unread, steps * GUESS.step)
  else costs.set(place, (costs.get(place) ?? 0) + steps)
  const isSpent = realm.steps - stepsAtStart > STEPS_IN_DOUBT || (costs.get(place) ?? 0) > STEPS_FOR_ONE_CAUSE
  const levels = calls.get(fn.node) ?? []
  const level = branches + pending.length
  const isDeeper = level > (levels.at(-1) ?? -1)
  if ((isDeeper && levels.length >= 2) || isSpent) {
    return callUnknown(realm, cause!.derive(), [fn, self, ...args])
  }
  if (!isDeeper) return work()
  calls.set(fn.node, [...levels, level])
  try {
    return work()
  } finally {
    calls.set(fn.node, levels)
  }
}

/** Does `work` as part of the call, or the module's run, that `scope` belongs to. */
export function inFrame<T>(
  realm: Realm,
  scope: Scope,
  work: (realm: Realm, scope: Scope, args: readonly Value[]) => T,
  args: readonly Value[] = [],
): T {
  const { file, node } = realm
  if (++realm.depth > LIMITS.depth) realm.exceed(`Calls and imports go more than ${LIMITS.depth} deep.`)
  realm.spend(8)
  const { module } = scope.frame
  const packages = module.isInstalled ? realm.modules.packages : undefined
  packages?.weighClaims(realm.era.module)
  packages?.expense.enter()
  realm.file = module.file
  try {
    return work(realm, scope, args)
  } catch (error) {
    if (error instanceof Error) realm.faultIn ??= module.file
    throw error
  } finally {
    packages?.expense.leave()
    realm.depth--
    realm.file = file
    realm.node = node
  }
}

function openCall(
  realm: Realm,
  fn: Obj,
  node: FunctionLike,
  self: Value,
  args: readonly Value[],
  newTarget?: Obj,
): Scope {
  const { scope: outer, home } = fn.slot as Closure
  const isStrict = outer.frame.isStrict || saysStrict(node)
  let context: Context = outer.frame.context
  if (node.type !== 'ArrowFunctionExpression') {
    if (!isStrict && isPrimitive(self)) self = isNullish(self) ? realm.intrinsic('globalThis') : toObject(realm, self)
    context = { self: realm.binding('this', 'constant', self), fn, home, newTarget, args }
  }
  const isAwaited = realm.awaited === fn || (node.async && outer.frame.isGathering === true && isIsolated(fn, args))
  realm.awaited = undefined
  const scope = new Scope(outer, { module: outer.frame.module, context, fn, isStrict, isAwaited })
  context.parameters ??= context.fn === fn ? scope : undefined
  return scope
}

const saysStrict = ({ body }: FunctionLike): boolean =>
  body!.type === 'BlockStatement' && noted(bodyOf, body!.body).saysStrict

const signatureOf = (parameters: readonly Node[]) => ({
  names: parameters.flatMap(boundNames),
  arePlain: parameters.every(({ type }) => type === 'Identifier'),
})

/** Gives the scope for the body. */
function bindParameters(realm: Realm, node: FunctionLike, args: readonly Value[], scope: Scope): Scope {
  const { names, arePlain } = noted(signatureOf, node.params)
  for (let index = 0; index < names.length; index++) {
    const name = names[index]!
    scope.bindings.set(name, realm.binding(name, 'variable', arePlain ? args[index] : UNSET))
  }
  if (arePlain) return scope
  bindList(realm, parametersOf(node), { items: args as Value[], rest: undefined }, scope, 'declare')
  return new Scope(scope, scope.frame)
}

export function runBody(realm: Realm, node: FunctionLike, scope: Scope): Value {
  const body = node.body!
  if (body.type !== 'BlockStatement') return evaluate(realm, body, scope)
  declareBody(realm, noted(bodyOf, body.body), scope)
  return runToReturn(realm, body.body, scope)
}

export function runToReturn(realm: Realm, statements: readonly Node[], scope: Scope): Value {
  const { pending } = realm.journal.doubts
  const since = pending.length
  let outcome: Outcome
  try {
    outcome = executeAll(realm, statements, scope)
  } catch (error) {
    outcome = asExit(error)
  }
  const { frame } = scope
  if (pending.length > since) outcome = settle(realm, since, outcome, endsCall(frame))
  return isReturn(outcome, frame) ? outcome.value : valueOf(outcome)
}

const isReturn = (outcome: Outcome, frame: Frame): outcome is Exit =>
  outcome instanceof Exit && outcome.type === 'return' && outcome.frame === frame

const endsCall = (frame: Frame) => (outcome: Outcome) => outcome === undefined || isReturn(outcome, frame)

export function constructClosure(
  realm: Realm,
  fn: Obj,
  closure: Closure,
  args: readonly Value[],
  newTarget: Obj,
): Value {
  if (!isConstructor(closure)) realm.fail('TypeError', '`new` needs a constructor')
  const { blueprint } = closure
  const node = blueprint ? blueprint.body : (closure.node as FunctionNode)
  return unlessEndless(realm, fn, newTarget, args, () => {
    const made = blueprint?.isDerived ? UNSET : realm.object(prototypeFor(realm, newTarget, 'Object'))
    if (!node) {
      const self = made === UNSET ? construct(realm, prototypeOf(realm, fn), args, newTarget) : made
      initializeInstance(realm, fn, self, undefined)
      return self
    }
    const scope = openCall(realm, fn, node, made, args, newTarget)
    return inFrame(realm, scope, () => {
      const inner = bindParameters(realm, node, args, scope)
      if (made !== UNSET) initializeInstance(realm, fn, made, scope)
      return objectOr(realm, runBody(realm, node, inner), () => readBinding(realm, scope.frame.context.self))
    })
  })
}

/** What a constructor returns counts only if it is an object. */
function objectOr(realm: Realm, result: Value, self: () => Value): Value {
  if (!(result instanceof Unknown)) return result instanceof Obj ? result : self()
  if (result.options) return forEachOption(realm, result, (option) => objectOr(realm, option, self))
  return result.isPrimitive ? self() : either(result, self(), result)
}
