import { prototypeFor } from '../evaluate/instances.ts'
import { Obj, slotOf } from '../heap/object.ts'
import type { NativeCall, Slot } from '../heap/slot.ts'
import type { Value } from '../heap/value.ts'
import { known, natively } from '../operations/convert.ts'
import { readBinding, writeBinding } from '../operations/variables.ts'
import type { Realm } from '../realm.ts'
import { type Builtins, giveUp, primitive, pure, receiver, text, unknowable } from './table.ts'

const CLOCK = 'the time is only known at run time'
const ZONE = 'the time zone is only known at run time'
/** A date alone is in UTC. A time needs its offset. */
const ZONED = /^\d{4}(?:-\d\d){0,2}(?:T\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d))?$/

function timeOf(realm: Realm, args: readonly Value[]): number {
  if (args.length !== 1) giveUp(realm, args.length === 0 ? CLOCK : ZONE)
  const value = slotOf(args[0], 'Date') ? thisTime(realm, args[0]) : primitive(realm, args[0])
  if (typeof value === 'string' && !ZONED.test(value)) giveUp(realm, ZONE)
  return natively(realm, () => new Date(value as number).getTime())
}

export const dateSlot = (realm: Realm, time: number): Slot => ({
  type: 'Date',
  time: realm.binding('time', 'variable', time),
})

export const thisTime = (realm: Realm, self: Value): number =>
  known(readBinding(realm, receiver(realm, self, 'Date').time)) as number

const thisDate = (realm: Realm, self: Value): Date => new Date(thisTime(realm, self))

/** Each of these gives the time that it sets. */
const SETTERS =
  'setTime setUTCFullYear setUTCMonth setUTCDate setUTCHours setUTCMinutes setUTCSeconds setUTCMilliseconds'

const storing =
  (timeAfter: NativeCall): NativeCall =>
  (realm, self, args) => {
    // An object's conversion could run code that sets the date too.
    if (args.some((arg) => arg instanceof Obj)) giveUp(realm, "an object isn't followed into a Date")
    const time = timeAfter(realm, self, args)
    writeBinding(realm, receiver(realm, self, 'Date').time, time)
    return time
  }

export const dates: Builtins = {
  Date: {
    real: () => Date,
    call: unknowable(CLOCK, 'string'),
    construct: (realm, args, newTarget) =>
      realm.object(prototypeFor(realm, newTarget, 'Date'), dateSlot(realm, timeOf(realm, args))),
    inspects: {
      now: unknowable(CLOCK, 'number'),
      parse: (realm, _, [value]) => timeOf(realm, [text(realm, value)]),
      ...pure(Date, 'UTC'),
    },
  },
  'Date.prototype': {
    real: () => Date.prototype,
    inspects: {
      ...pure(
        Date.prototype,
        'getTime valueOf toISOString toJSON toUTCString getUTCFullYear getUTCMonth getUTCDate',
        thisDate,
      ),
      ...pure(Date.prototype, 'getUTCDay getUTCHours getUTCMinutes getUTCSeconds getUTCMilliseconds', thisDate),
      [Symbol.toPrimitive]: (realm, self, [hint]) =>
        hint === 'number' ? thisDate(realm, self).getTime() : giveUp(realm, ZONE),
    },
    anything: Object.fromEntries(
      Object.entries(pure(Date.prototype, SETTERS, thisDate)).map(([name, call]) => [name, storing(call)]),
    ),
  },
}
