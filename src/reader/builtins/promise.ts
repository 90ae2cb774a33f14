import { either } from '../doubt/either.ts'
import { loosenVariable } from '../doubt/escape.ts'
import { laterCode, rejected, resolved, resultOf, runAsync } from '../evaluate/async.ts'
import { isFunction, Obj, slotOf } from '../heap/object.ts'
import type { NativeCall } from '../heap/slot.ts'
import type { Value } from '../heap/value.ts'
import { call, callUnknown } from '../operations/call.ts'
import { known } from '../operations/convert.ts'
import { collect } from '../operations/iterate.ts'
import { readBinding, writeBinding } from '../operations/variables.ts'
import type { Realm } from '../realm.ts'
import { type Builtins, callback, receiver } from './table.ts'

/** A callback runs at once only if its promise is awaited at once, since nothing can then come between. */
const then: NativeCall = (realm, self, [onValue, onError]) => {
  if (slotOf(realm.awaited, 'native')?.name !== 'then' && slotOf(realm.awaited, 'native')?.name !== 'catch')
    known(laterCode(realm))
  const { value, isRejected } = receiver(realm, self, 'Promise')
  const next = known(isRejected ? onError : onValue)
  if (!isFunction(next)) return self
  return runAsync(realm, undefined, () => call(realm, (realm.awaited = next), undefined, [value]))
}

const all: NativeCall = (realm, _, [list]) => {
  const { items, rest } = collect(realm, list)
  known(rest)
  return runAsync(realm, undefined, () => realm.array(items.map((item) => resultOf(realm, item))))
}

/** It is known if its executor settles it at once. Whatever settles it later is handed to code that runs later. */
function create(realm: Realm, executor: Value): Value {
  const state = realm.binding('promise', 'variable', undefined)
  const settle = (promise: Value): undefined => {
    const old = readBinding(realm, state)
    return old instanceof Obj
      ? undefined
      : writeBinding(realm, state, old === undefined ? promise : either(old, promise, laterCode(realm)))
  }
  const settler = (make: typeof resolved) =>
    realm.native({ name: '', effect: 'anything', call: (_, __, [value]) => settle(make(realm, value)) })
  const settlers = [settler(resolved), settler(rejected)]
  const ended = runAsync(realm, undefined, () => void call(realm, callback(realm, executor), undefined, settlers))
  const promise = readBinding(realm, state)
  if (promise instanceof Obj && !settlers.some(({ escaped }) => escaped)) return promise
  const cause = laterCode(realm)
  loosenVariable(realm, state, cause)
  return callUnknown(realm, cause, [ended])
}

export const promises: Builtins = {
  Promise: {
    real: () => Promise,
    newer: ['withResolvers', 'try'],
    effect: 'anything',
    construct: (realm, [executor], newTarget) =>
      newTarget === realm.intrinsic('Promise') ? create(realm, executor) : known<never>(laterCode(realm)),
    reads: {
      all,
      resolve: (realm, _, [value]) => resolved(realm, value),
      reject: (realm, _, [reason]) => rejected(realm, reason),
    },
  },
  'Promise.prototype': {
    real: () => Promise.prototype,
    // oxlint-disable-next-line unicorn/no-thenable -- a table of methods, which is never awaited
    anything: { then, catch: (realm, self, [onError]) => then(realm, self, [undefined, onError]) },
  },
}
