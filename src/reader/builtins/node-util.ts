import { mayThrow } from '../doubt/paths.ts'
import { prototypeFor } from '../evaluate/instances.ts'
import { Obj } from '../heap/object.ts'
import type { NativeCall } from '../heap/slot.ts'
import { isNullish } from '../heap/value.ts'
import { known, toBoolean } from '../operations/convert.ts'
import { defineProperty, setPrototype } from '../operations/define.ts'
import { createOwn } from '../operations/own.ts'
import { get } from '../operations/properties.ts'
import type { Realm } from '../realm.ts'
import { anObject, asPrototype } from './object.ts'
import { type Builtin, type Builtins, giveUp, unknowable } from './table.ts'

/** Binary data is never known, so no value that is known is any. */
const isBinary: NativeCall = (_, __, [value]) => {
  known(value)
  return false
}

const hasSlot =
  (type: string): NativeCall =>
  (_, __, [value]) =>
    known(value) instanceof Obj && (value as Obj).slot?.type === type

const SLOTS = ['Date', 'Map', 'Promise', 'Proxy', 'RegExp', 'Set', 'WeakMap', 'WeakSet']

const PRINTING = 'each version of Node prints values in its own way'

/** An assertion changes nothing. It may throw, and only `ok` is followed far enough to tell when it doesn't. */
function assertions(name: string): Builtin {
  const mayFail: NativeCall = (realm) => mayThrow(realm, realm.unknown("an assertion isn't followed"))
  const ok: NativeCall = (realm, self, args) => (toBoolean(args[0]) === true ? undefined : mayFail(realm, self, args))
  const others = 'equal notEqual strictEqual notStrictEqual deepEqual deepStrictEqual notDeepEqual notDeepStrictEqual'
  const inspects = { ok, ...Object.fromEntries(others.split(' ').map((method) => [method, mayFail])) }
  return { real: () => process.getBuiltinModule(name)!, effect: 'inspects', call: ok, inspects }
}

/** A class may extend EventEmitter and keep its own fields known, until it is given a listener. */
function addEmitterState(realm: Realm, emitter: Obj): undefined {
  const state = realm.unknown("an EventEmitter's own state isn't followed")
  for (const key of ['_events', '_eventsCount', '_maxListeners']) createOwn(realm, emitter, key, state)
}

export const nodeUtilities: Builtins = {
  'node:util': {
    real: () => process.getBuiltinModule('util'),
    values: (realm) => ({ types: realm.intrinsic('node:util/types') }),
    inspects: { format: unknowable(PRINTING, 'string'), inspect: unknowable(PRINTING, 'string') },
    anything: {
      inherits(realm, _, [child, parent]) {
        // Node checks these first, and throws an error of its own.
        if (isNullish(child) || isNullish(parent) || get(realm, parent, 'prototype') === undefined)
          giveUp(realm, '`inherits` needs two classes')
        defineProperty(realm, anObject(realm, child), 'super_', { value: parent, writable: true, configurable: true })
        setPrototype(
          realm,
          anObject(realm, get(realm, child, 'prototype')),
          asPrototype(realm, get(realm, parent, 'prototype')),
        )
      },
    },
  },
  'node:util/types': {
    real: () => process.getBuiltinModule('util').types,
    inspects: {
      ...Object.fromEntries(SLOTS.map((type) => [`is${type}`, hasSlot(type)])),
      isArrayBuffer: isBinary,
      isTypedArray: isBinary,
    },
  },
  'node:events': {
    real: () => process.getBuiltinModule('events'),
    effect: 'anything',
    values: (realm) => ({ EventEmitter: realm.intrinsic('node:events') }),
    call: (realm, self) => addEmitterState(realm, anObject(realm, self)),
    construct(realm, _, newTarget) {
      const emitter = realm.object(prototypeFor(realm, newTarget, 'node:events'))
      addEmitterState(realm, emitter)
      return emitter
    },
  },
  'node:events.prototype': { real: () => process.getBuiltinModule('events').prototype },
  'node:assert': assertions('assert'),
  'node:assert/strict': assertions('assert/strict'),
  'node:Buffer': {
    more: "`Buffer` isn't followed",
    effect: 'anything',
    call: (realm) => known(realm.unknown("`Buffer` isn't followed")),
    construct: (realm) => known(realm.unknown("`Buffer` isn't followed")),
    inspects: { isBuffer: isBinary },
  },
}
