import { blur, contentsOf, escape, reapplyDoubts } from '../doubt/escape.ts'
import { GiveUp } from '../doubt/exit.ts'
import { holdingMembers } from '../doubt/held.ts'
import { forEachOption, isChoice, mayThrow } from '../doubt/paths.ts'
import { isBlindArrow } from '../doubt/uses.ts'
import { constructClosure, invoke } from '../evaluate/invoke.ts'
import { isFunction, Obj, slotOf } from '../heap/object.ts'
import type { Effect, Native, NativeCall } from '../heap/slot.ts'
import { Unknown, unreadOf } from '../heap/unknown.ts'
import { isNullish, type Value } from '../heap/value.ts'
import type { Realm } from '../realm.ts'
import { get } from './properties.ts'
import { isPath, keepUnknown, unbundled } from './unbundled.ts'

export function call(realm: Realm, callee: Value, self: Value, args: readonly Value[]): Value {
  const slot = callee instanceof Obj ? callee.slot : undefined
  if (slot?.type === 'closure') return invoke(realm, callee as Obj, slot, self, args)
  return slot?.type === 'native' ? callNative(realm, slot, self, args, slot.call) : callOther(realm, callee, self, args)
}

function callOther(realm: Realm, callee: Value, self: Value, args: readonly Value[]): Value {
  if (callee instanceof Unknown) {
    if (callee.options) return forEachOption(realm, callee, (option) => call(realm, option, self, args))
    return callUnknown(realm, callee, [self, ...args])
  }
  if (!isFunction(callee)) realm.fail('TypeError', 'something is called that is no function')
  const { target, handler } = slotOf(callee, 'Proxy')!
  const trap = get(realm, handler, 'apply')
  if (isNullish(trap)) return call(realm, target, self, args)
  return call(realm, trap, handler, [target, self, realm.array([...args])])
}

export function construct(realm: Realm, callee: Value, args: readonly Value[], newTarget: Value = callee): Value {
  if (isChoice(callee)) {
    return forEachOption(realm, callee, (one) => construct(realm, one, args, newTarget === callee ? one : newTarget))
  }
  const unknown = [callee, newTarget].find((value) => value instanceof Unknown)
  if (unknown) return callUnknown(realm, unknown, [callee, newTarget, ...args])
  if (!isFunction(callee) || !(newTarget instanceof Obj)) realm.fail('TypeError', '`new` needs a constructor')
  const slot = callee.slot!
  if (slot.type === 'closure') return constructClosure(realm, callee, slot, args, newTarget)
  if (slot.type !== 'native')
    return callUnknown(realm, realm.unknown('a Proxy decides what it makes'), [callee, ...args])
  const make = slot.construct ?? realm.fail('TypeError', `\`${slot.name}\` is no constructor`)
  return callNative(realm, slot, newTarget, args, (_, __, input) => make(realm, input, newTarget))
}

/** We can't see what runs. It may keep, change and call all that it is given, and may give any of it back. */
export function callUnknown(realm: Realm, callee: Unknown, given: readonly Value[]): Unknown {
  const result = callee.derive({ unread: unreadOf([callee, ...given]) })
  escape(realm, [callee, ...given], callee.via('this call may change what it is given', realm.here()))
  mayThrow(realm, result)
  return result
}

const isChoiceOfObjects = (value: Value): boolean => isChoice(value) && value.holds.length > 0

function callNative(realm: Realm, native: Native, self: Value, args: readonly Value[], run: NativeCall): Value {
  realm.spend(4 + args.length)
  for (let index = 0; index < args.length; index++) {
    if (args[index] instanceof Unknown) return callNativeInDoubt(realm, native, self, args, run)
  }
  return runNative(realm, native, self, args, run)
}

function callNativeInDoubt(realm: Realm, native: Native, self: Value, args: readonly Value[], run: NativeCall): Value {
  const index = args.findIndex(isChoiceOfObjects)
  if (index >= 0 && args.findLastIndex(isChoiceOfObjects) === index) {
    const onOption = (option: Value): Value => callNative(realm, native, self, args.with(index, option), run)
    return forEachOption(realm, args[index] as Unknown, onOption)
  }
  const path = native.takesPaths ? args.find(isPath) : undefined
  if (path) return keepUnknown(path, callNative(realm, native, self, args.map(unbundled), run))
  return runNative(realm, native, self, args, run)
}

function runNative(realm: Realm, native: Native, self: Value, args: readonly Value[], run: NativeCall): Value {
  try {
    const result = run(realm, self, args)
    if (native.effect === 'changes' && self instanceof Obj) reapplyDoubts(realm, self)
    return result
  } catch (error) {
    if (error instanceof GiveUp) return assumeWorst(realm, native.effect, error.cause, self, args)
    throw error
  }
}

/** The result and the effects of a built-in that can't be followed, because of `cause`. */
export function assumeWorst(
  realm: Realm,
  effect: Effect,
  cause: Unknown,
  self: Value,
  args: readonly Value[],
): Unknown {
  const inputs = [self, ...args]
  const callbacks = args.filter((arg) => isFunction(arg) || (arg instanceof Unknown && !arg.isPrimitive))
  if (effect === 'changes' && self instanceof Obj && (self.items || self.table)) blur(realm, self, cause, args)
  else if (effect === 'changes' || effect === 'anything') return callUnknown(realm, cause.derive(), inputs)
  else if (effect === 'visits' && callbacks.length > 0) {
    const isList = self instanceof Obj && (self.items || self.table) && callbacks.every(isBlindToReceiver)
    const given = isList ? [self.more, ...contentsOf(self)] : [self]
    callUnknown(realm, cause.derive(), [...given, ...args])
  }
  mayThrow(realm, cause)
  return holdingMembers(realm, cause.madeFrom(inputs, effect === 'inspects' ? 'primitive' : undefined))
}

function isBlindToReceiver(callback: Value): boolean {
  const node = slotOf(callback, 'closure')?.node
  return node !== undefined && isBlindArrow(node)
}
