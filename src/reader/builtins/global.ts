import { laterCode } from '../evaluate/async.ts'
import { Obj } from '../heap/object.ts'
import type { NativeCall } from '../heap/slot.ts'
import { Table } from '../heap/table.ts'
import { Unknown } from '../heap/unknown.ts'
import type { Value } from '../heap/value.ts'
import { known } from '../operations/convert.ts'
import { createOwn, enumerableNames, getOwn } from '../operations/own.ts'
import { get } from '../operations/properties.ts'
import type { Realm } from '../realm.ts'
import { dateSlot, thisTime } from './date.ts'
import { type Builtins, giveUp, pure, unplaced } from './table.ts'

const structuredClone: NativeCall = (realm, _, args) => {
  if (args.length === 0 || args[1] !== undefined) giveUp(realm, '`structuredClone` is only followed with one argument')
  const copies = new Map<Obj, Obj>()
  const clone = (value: Value): Value => {
    if (value instanceof Unknown) return value.isPrimitive ? value : value.derive()
    if (typeof value === 'symbol') giveUp(realm, "a symbol can't be cloned")
    if (!(value instanceof Obj)) return value
    const made = copies.get(value)
    if (made) return made
    const { slot, table } = value
    if (slot) {
      if (!['Map', 'Set', 'Date', 'RegExp'].includes(slot.type)) giveUp(realm, "cloning this isn't followed")
      known(value.doubt)
      const state = slot.type === 'Date' ? dateSlot(realm, thisTime(realm, value)) : slot
      const copy = Object.assign(realm.object(realm.intrinsic(`${slot.type}.prototype`), state), { fill: value.fill })
      copies.set(value, copy)
      copy.table = table && new Table()
      for (const [key, item] of table?.present ?? []) copy.table!.set(known(clone(key)), clone(item))
      return copy
    }
    const names = known(enumerableNames(realm, value))
    const copy = value.items ? realm.array(Object.assign([], { length: value.items.length })) : realm.object()
    copies.set(value, copy)
    for (const name of names)
      createOwn(realm, copy, name, clone(get(realm, value, name)), getOwn(realm, value, name)?.place)
    return copy
  }
  return clone(args[0])
}

export const ENVIRONMENT = 'the environment is only known at run time'

const PURE =
  'parseInt parseFloat isNaN isFinite encodeURI encodeURIComponent decodeURI decodeURIComponent escape unescape atob btoa'
const TIMERS = ['setTimeout', 'setInterval', 'queueMicrotask']
const CONSOLE = 'log info warn error debug trace dir table assert group groupCollapsed groupEnd time timeEnd count'

/** Without these, a function would show those of `Function.prototype`. Hosts count parameters differently. */
const ownOf = (name: string) => () => ({ length: unplaced(`\`${name}.length\` isn't followed`), name })

export const globalFunctions: Builtins = {
  ...Object.fromEntries(
    Object.entries(pure(globalThis, PURE)).map(([name, call]) => [
      name,
      { call, effect: 'inspects', values: ownOf(name) },
    ]),
  ),
  structuredClone: { call: structuredClone, values: ownOf('structuredClone') },
  ...Object.fromEntries(
    TIMERS.map((name) => [
      name,
      { effect: 'anything', values: ownOf(name), call: (realm: Realm) => known(laterCode(realm)) },
    ]),
  ),
  console: {
    more: 'each host has a `console` of its own',
    inspects: Object.fromEntries(CONSOLE.split(' ').map((name) => [name, () => undefined])),
  },
}

/** Only code that keeps its paths is sure to run in Node. */
export function globalValues(realm: Realm): Record<string, Value> {
  // AMD's `define` is what a universal module asks about before it settles for CommonJS.
  const everywhere = { NaN, Infinity, undefined, define: undefined }
  if (!realm.options.keepsPaths) return { ...everywhere, process: unplaced(ENVIRONMENT) }
  return {
    ...everywhere,
    global: realm.intrinsic('globalThis'),
    process: realm.intrinsic('node:process'),
    Buffer: realm.intrinsic('node:Buffer'),
  }
}
