import { callWith } from '../evaluate/calls.ts'
import { Obj } from '../heap/object.ts'
import { CONFIGURABLE } from '../heap/property.ts'
import type { NativeCall } from '../heap/slot.ts'
import { isNullish } from '../heap/value.ts'
import { call, construct } from '../operations/call.ts'
import { get } from '../operations/properties.ts'
import { itemsOf } from './lists.ts'
import { anObject } from './object.ts'
import { type Builtins, callback, unknowable } from './table.ts'

const fromText = unknowable("code that is made from text isn't followed")

const bind: NativeCall = (realm, self, [receiver, ...first]) => {
  const target = callback(realm, self)
  const bound: Obj = realm.native({
    name: 'bound',
    effect: 'anything',
    holds: [target, receiver, ...first],
    call: (_, __, args) => call(realm, target, receiver, [...first, ...args]),
    construct: (_, args, newTarget) =>
      construct(realm, target, [...first, ...args], newTarget === bound ? target : newTarget),
  })
  const [length, name] = [get(realm, target, 'length'), get(realm, target, 'name')]
  const other = () => realm.unknown("a bound function's name and length aren't followed", 'primitive')
  bound.toChange().set('length', {
    value: typeof length === 'number' ? Math.max(0, length - first.length) : other(),
    flags: CONFIGURABLE,
  })
  bound.toChange().set('name', { value: typeof name === 'string' ? `bound ${name}` : other(), flags: CONFIGURABLE })
  return bound
}

export const functions: Builtins = {
  Function: { real: () => Function, call: fromText, construct: (realm) => fromText(realm, undefined, []) },
  'Function.prototype': {
    real: () => Function.prototype,
    proto: 'Object.prototype',
    call: () => undefined,
    // `instanceof` does the usual where there is no such method.
    values: () => ({ [Symbol.hasInstance]: undefined }),
    inspects: { toString: unknowable("a function's text changes when it is compiled", 'string') },
    anything: {
      bind,
      call: (realm, self, [receiver, ...args]) => call(realm, self, receiver, args),
      apply(realm, self, [receiver, list]) {
        if (list instanceof Obj && list.items && list.more)
          return callWith(realm, self, receiver, { items: [], rest: list.more })
        return call(realm, self, receiver, isNullish(list) ? [] : Array.from(itemsOf(realm, anObject(realm, list))))
      },
    },
  },
  /** Stands for the prototypes of async functions and generator functions. */
  'Coroutine.prototype': { proto: 'Function.prototype', newer: ['constructor', 'prototype', Symbol.toStringTag] },
}
