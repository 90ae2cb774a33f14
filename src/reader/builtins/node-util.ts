import { Obj } from '../heap/object.ts'
import type { NativeCall } from '../heap/slot.ts'
import { known } from '../operations/convert.ts'
import type { Builtins } from './table.ts'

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

export const nodeUtilities: Builtins = {
  'node:util': {
    real: () => process.getBuiltinModule('util'),
    values: (realm) => ({ types: realm.intrinsic('node:util/types') }),
  },
  'node:util/types': {
    real: () => process.getBuiltinModule('util').types,
    inspects: {
      ...Object.fromEntries(SLOTS.map((type) => [`is${type}`, hasSlot(type)])),
      isArrayBuffer: isBinary,
      isTypedArray: isBinary,
    },
  },
  'node:Buffer': {
    more: "`Buffer` isn't followed",
    effect: 'anything',
    call: (realm) => known(realm.unknown("`Buffer` isn't followed")),
    construct: (realm) => known(realm.unknown("`Buffer` isn't followed")),
    inspects: { isBuffer: isBinary },
  },
}
