import { laterCode, rejected, resolved, resultOf, runAsync } from '../evaluate/async.ts'
import { isFunction, slotOf } from '../heap/object.ts'
import type { NativeCall } from '../heap/slot.ts'
import { call } from '../operations/call.ts'
import { known } from '../operations/convert.ts'
import { collect } from '../operations/iterate.ts'
import { type Builtins, receiver } from './table.ts'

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

export const promises: Builtins = {
  Promise: {
    real: () => Promise,
    newer: ['withResolvers', 'try'],
    effect: 'anything',
    construct: (realm) => known<never>(laterCode(realm)),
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
