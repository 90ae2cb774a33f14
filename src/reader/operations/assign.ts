import { escape, loosenProperty, referencesOf } from '../doubt/escape.ts'
import { forEachOption, forkValue, isChoice, mayThrow } from '../doubt/paths.ts'
import { Obj } from '../heap/object.ts'
import { ACCESSOR, DOUBTS, LOOSE, looseProperty, MAYBE, PLAIN, WRITABLE } from '../heap/property.ts'
import { Unknown } from '../heap/unknown.ts'
import { isNullish, type Key, type Place, type Value } from '../heap/value.ts'
import type { Realm } from '../realm.ts'
import { call } from './call.ts'
import { toBoolean } from './convert.ts'
import { getOwn, putAnywhere, putOwn } from './own.ts'
import { describeKey, trap } from './properties.ts'
import { writeBinding } from './variables.ts'

/** Assigns to a property. Gives whether that worked. */
export function set(
  realm: Realm,
  target: Value,
  key: Key | Unknown,
  value: Value,
  place?: Place,
  receiver = target,
): Value {
  if (isNullish(target)) realm.fail('TypeError', `${describeKey(key)} is set on ${target}`)
  if (isChoice(target)) return forEachOption(realm, target, (option) => set(realm, option, key, value, place))
  if (target instanceof Unknown) {
    realm.modules.noteChangeTo(target)
    escape(realm, [target, value], target.via('it is written to here', realm.here()))
    mayThrow(realm, target)
    return target.derive({ type: 'boolean' })
  }
  if (!(target instanceof Obj)) return false
  if (!(key instanceof Unknown)) return assign(realm, target, key, value, place, receiver)
  if (key.options) return forEachOption(realm, key, (option) => set(realm, target, option as Key, value, place))
  for (let holder = target.proto; holder instanceof Obj && holder.born.module !== realm.world; holder = holder.proto) {
    if ([...holder.properties.values()].some(({ setter }) => setter)) escape(realm, [target], key)
  }
  putAnywhere(realm, target, key, value)
  return key.derive({ type: 'boolean' })
}

function assign(realm: Realm, start: Value, key: Key, value: Value, place: Place | undefined, receiver: Value): Value {
  let holder = start
  for (; holder instanceof Obj; holder = holder.proto) {
    const { slot, proto } = holder
    if (slot?.type === 'Module') return false
    if (slot?.type === 'Proxy') {
      const forward = () => assign(realm, slot.target, key, value, place, receiver === holder ? slot.target : receiver)
      return trap(realm, holder, 'set', [key, value, receiver], forward)
    }
    const property = getOwn(realm, holder, key)
    if (!property) continue
    if (property.flags & LOOSE && holder.escaped) return callUnseenSetter(realm, receiver, value, holder.escaped)
    // A key that it may or may not have is written the same way in both cases, unless a prototype has a say.
    const isPlain = (property.flags & (WRITABLE | ACCESSOR)) === WRITABLE && holder.lock === 'open'
    if (isPlain && property.flags & MAYBE && (property.flags & PLAIN) === PLAIN && isInert(proto, key)) {
      return store(realm, receiver, key, value, place)
    }
    const onFound = (): Value => {
      if (!(property.flags & ACCESSOR))
        return property.flags & WRITABLE ? store(realm, receiver, key, value, place) : false
      if (property.setter !== undefined) call(realm, property.setter, receiver, [value])
      return property.setter !== undefined
    }
    if (!(property.flags & MAYBE)) return onFound()
    return forkValue(realm, property.doubt!, [onFound, () => assign(realm, proto, key, value, place, receiver)])
  }
  if (holder instanceof Unknown) return callUnseenSetter(realm, receiver, value, holder)
  return store(realm, receiver, key, value, place)
}

/** Whether a prototype chain is certain not to have a key. */
function isInert(proto: Value, key: Key): boolean {
  if (!(proto instanceof Obj)) return proto === null
  return !proto.properties.has(key) && !proto.doubt && proto.slot?.type !== 'Proxy' && isInert(proto.proto, key)
}

/** There may be a setter that we can't see, which would be handed the receiver. */
function callUnseenSetter(realm: Realm, receiver: Value, value: Value, cause: Unknown): Unknown {
  escape(realm, [receiver, value], cause)
  return cause.derive({ type: 'boolean' })
}

/** Any code at all can get at a global. */
function storeGlobal(realm: Realm, holder: Obj, key: Key, value: Value): Unknown {
  const cause = realm.unknown('a global can be changed by any code')
  // One that isn't listed is unknown already, and leaving the built-ins untouched lets other reads reuse this module.
  if (holder.properties.has(key)) loosenProperty(realm, holder, key, cause)
  escape(realm, [value], cause)
  return cause.derive({ type: 'boolean' })
}

function store(realm: Realm, receiver: Value, key: Key, value: Value, place: Place | undefined): Value {
  if (!(receiver instanceof Obj)) return receiver instanceof Unknown && set(realm, receiver, key, value)
  const old = getOwn(realm, receiver, key)
  if (old && old.flags & MAYBE && ((old.flags & PLAIN) !== PLAIN || receiver.lock !== 'open')) {
    // What the write leaves hangs on whether the key is there.
    putOwn(realm, receiver, key, looseProperty(old.doubt!.derive(), old))
    escape(realm, [value, ...referencesOf(old)], old.doubt!)
    return old.doubt!.derive({ type: 'boolean' })
  }
  if (old ? (old.flags & (WRITABLE | ACCESSOR)) !== WRITABLE : receiver.lock !== 'open') return false
  const binding = receiver.slot && receiver.properties.get(key)?.binding
  if (binding) writeBinding(realm, binding, value)
  else if (receiver.more && receiver.born.module === realm.world) return storeGlobal(realm, receiver, key, value)
  else putOwn(realm, receiver, key, { value, flags: old ? old.flags & ~DOUBTS : PLAIN, place })
  return true
}

/** Assigns as strict code does, where a write that doesn't work throws. */
export function setOrThrow(realm: Realm, target: Value, key: Key | Unknown, value: Value, place?: Place): undefined {
  requireSuccess(realm, set(realm, target, key, value, place), `${describeKey(key)} can't be written to`)
}

export function requireSuccess(realm: Realm, result: Value, message: string): void {
  const worked = toBoolean(result)
  if (worked instanceof Unknown) mayThrow(realm, worked)
  else if (!worked) realm.fail('TypeError', message)
}
