import { prototypeFor } from '../evaluate/instances.ts'
import { slotOf } from '../heap/object.ts'
import type { Value } from '../heap/value.ts'
import { natively } from '../operations/convert.ts'
import type { Realm } from '../realm.ts'
import { type Builtins, giveUp, primitive, pure, receiver, text, unknowable } from './table.ts'

const CLOCK = 'the time is only known at run time'
const ZONE = 'the time zone is only known at run time'
/** A date alone is in UTC. A time needs its offset. */
const ZONED = /^\d{4}(?:-\d\d){0,2}(?:T\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d))?$/

function timeOf(realm: Realm, args: readonly Value[]): number {
  if (args.length !== 1) giveUp(realm, args.length === 0 ? CLOCK : ZONE)
  const value = slotOf(args[0], 'Date') ? receiver(realm, args[0], 'Date').time : primitive(realm, args[0])
  if (typeof value === 'string' && !ZONED.test(value)) giveUp(realm, ZONE)
  return natively(realm, () => new Date(value as number).getTime())
}

const thisDate = (realm: Realm, self: Value): Date => new Date(receiver(realm, self, 'Date').time)

export const dates: Builtins = {
  Date: {
    real: () => Date,
    call: unknowable(CLOCK, 'string'),
    construct: (realm, args, newTarget) =>
      realm.object(prototypeFor(realm, newTarget, 'Date'), { type: 'Date', time: timeOf(realm, args) }),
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
  },
}
