import { prototypeFor } from '../evaluate/instances.ts'
import { Obj, slotOf } from '../heap/object.ts'
import { HIDDEN } from '../heap/property.ts'
import type { NativeCall, NativeConstruct } from '../heap/slot.ts'
import type { Value } from '../heap/value.ts'
import { known, toText } from '../operations/convert.ts'
import { arrayOf, collect } from '../operations/iterate.ts'
import { get, has } from '../operations/properties.ts'
import type { Realm } from '../realm.ts'
import { type Builtin, type Builtins, text } from './table.ts'

const NAMES = [
  'Error',
  'AggregateError',
  'EvalError',
  'RangeError',
  'ReferenceError',
  'SyntaxError',
  'TypeError',
  'URIError',
] as const

const isError: NativeCall = (_, __, [value]) => slotOf(known(value), 'Error') !== undefined

function errorClass(name: (typeof NAMES)[number]): Builtin {
  const hasList = name === 'AggregateError'
  const construct: NativeConstruct = (realm, args, newTarget) => {
    const [message, options] = hasList ? args.slice(1) : args
    const error = realm.object(prototypeFor(realm, newTarget, name), { type: 'Error' })
    const add = (key: string, value: Value): unknown => error.toChange().set(key, { value, flags: HIDDEN })
    add('stack', realm.unknown('a stack trace is only known at run time', 'string'))
    if (message !== undefined) add('message', toText(realm, message))
    if (known(options) instanceof Obj && known(has(realm, options, 'cause'))) add('cause', get(realm, options, 'cause'))
    if (hasList) add('errors', arrayOf(realm, collect(realm, args[0])))
    return error
  }
  return {
    real: () => globalThis[name],
    // Going through the list may run any code.
    effect: hasList ? 'anything' : 'reads',
    construct,
    call: (realm, _, args) => construct(realm, args, realm.intrinsic(name)),
    ...(name === 'Error'
      ? {
          newer: ['isError', 'stackTraceLimit', 'prepareStackTrace'],
          inspects: { captureStackTrace: () => undefined, isError },
        }
      : { proto: 'Error' }),
  }
}

function describe(realm: Realm, self: Value): string {
  const [name, message] = [get(realm, self, 'name') ?? 'Error', get(realm, self, 'message') ?? '']
  return [text(realm, name), text(realm, message)].filter(Boolean).join(': ')
}

const errorPrototype = (name: string): Builtin => ({
  values: () => ({ name, message: '' }),
  ...(name === 'Error' ? { inspects: { toString: describe } } : { proto: 'Error.prototype' }),
})

export const errors: Builtins = Object.fromEntries(
  NAMES.flatMap((name) => [
    [name, errorClass(name)],
    [`${name}.prototype`, errorPrototype(name)],
  ]),
)
