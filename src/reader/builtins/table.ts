import { escape } from '../doubt/escape.ts'
import { GiveUp } from '../doubt/exit.ts'
import { isFunction, Obj, slotOf } from '../heap/object.ts'
import type { Effect, NativeCall, NativeConstruct, Slot } from '../heap/slot.ts'
import { Unknown } from '../heap/unknown.ts'
import type { Key, Primitive, Value } from '../heap/value.ts'
import { known, natively, toNumber, toObject, toPrimitive, toText } from '../operations/convert.ts'
import { get } from '../operations/properties.ts'
import type { Realm } from '../realm.ts'

export type Methods = Readonly<Record<Key, NativeCall>>

/** One built-in object. Its methods are grouped by the worst that they can do: see `Effect`. */
export interface Builtin extends Partial<Record<Effect, Methods>> {
  /** Its real counterpart, for the names that aren't listed here: they exist, and what they do is unknown. */
  readonly real?: () => object
  /** What else may follow from a call of one of those. */
  readonly onUnlisted?: (realm: Realm) => void
  /** Names that a host may lack, so that a test for one is unknown. A call of one that is listed below is followed. */
  readonly newer?: readonly Key[]
  /** Whether each host lists its keys in an order of its own, as with the web's classes. */
  readonly isUnordered?: boolean
  /** Why any name at all that isn't listed is unknown. */
  readonly more?: string
  /** The name of its prototype, if that isn't the usual one. */
  readonly proto?: string | null
  readonly call?: NativeCall
  readonly construct?: NativeConstruct
  readonly takesPaths?: boolean
  /** Of `call` and `construct`. */
  readonly effect?: Effect
  readonly getters?: Methods
  readonly setters?: Methods
  readonly values?: (realm: Realm) => Readonly<Record<Key, Value>>
}

export type Builtins = Readonly<Record<string, Builtin>>

export function giveUp(realm: Realm, reason: string): never {
  throw new GiveUp(realm.unknown(reason))
}

export const text = (realm: Realm, value: Value): string => known(toText(realm, value))

export const integer = (realm: Realm, value: Value): number => Math.trunc(known(toNumber(realm, value))) || 0

export const object = (realm: Realm, value: Value): Obj => toObject(realm, known(value))

export function callback(realm: Realm, value: Value): Value {
  return isFunction(value) || value instanceof Unknown ? value : realm.fail('TypeError', 'a function is needed')
}

/** The receiver's slot, if the method is called on the right sort of object. */
export function receiver<Type extends Slot['type']>(realm: Realm, self: Value, type: Type): Slot & { type: Type } {
  const slot = slotOf(known(self), type) ?? realm.fail('TypeError', `a method of ${type} is called on something else`)
  known((self as Obj).escaped)
  return slot
}

/** An argument for a real function, which would turn it into a string or a number. */
export function primitive(realm: Realm, value: Value): Primitive {
  if (!(value instanceof Obj)) return known(value)
  const valueOf = get(realm, value, 'valueOf')
  const isPlain = valueOf === get(realm, realm.objectPrototype, 'valueOf') && value.slot?.type !== 'RegExp'
  if (isPlain && get(realm, value, Symbol.toPrimitive) === undefined) return known(toPrimitive(realm, value, 'string'))
  const cause = valueOf instanceof Unknown ? valueOf : realm.unknown("this object isn't followed into a built-in")
  escape(realm, [value], cause)
  throw new GiveUp(cause)
}

/** Methods that hand primitives to the real ones of `holder`, which must give primitives and be pure. */
export function pure(
  holder: object,
  names: string,
  unwrap?: (realm: Realm, self: Value) => unknown,
  convert = primitive,
): Methods {
  function method(name: string): NativeCall {
    const real = Reflect.get(holder, name) as (...args: Primitive[]) => Primitive
    return (realm, self, args) => {
      const subject = unwrap ? unwrap(realm, self) : holder
      if (typeof subject === 'string') realm.spend(subject.length >> 4)
      const input = args.map((arg) => {
        const value = convert(realm, arg)
        if (typeof value === 'string') realm.spend(value.length >> 4)
        return value
      })
      const result = natively(realm, () => real.apply(subject, input))
      if (typeof result === 'string') realm.allowString(result.length)
      return result
    }
  }
  return Object.fromEntries(names.split(/\s+/).map((name) => [name, method(name)]))
}

export const unknowable =
  (reason: string, type?: 'string' | 'number'): NativeCall =>
  (realm) =>
    realm.unknown(reason, type)

/** An unknown member of a built-in. It takes its place from the code that reads it. */
export const unplaced = (reason: string): Unknown => new Unknown({ reason, at: { file: '', start: 0, end: 0 } })
