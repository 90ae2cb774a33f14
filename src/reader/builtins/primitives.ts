import { prototypeFor } from '../evaluate/instances.ts'
import { slotOf } from '../heap/object.ts'
import type { NativeConstruct } from '../heap/slot.ts'
import { Unknown } from '../heap/unknown.ts'
import type { Primitive, Value } from '../heap/value.ts'
import { known, natively, toBoolean, toNumber, toObject, toPrimitive } from '../operations/convert.ts'
import type { Realm } from '../realm.ts'
import { type Builtins, giveUp, type Methods, primitive, pure, text, unknowable } from './table.ts'

/** `new String(…)` and its like. */
export function boxing(name: string, convert: (realm: Realm, args: readonly Value[]) => Value): NativeConstruct {
  return (realm, args, newTarget) =>
    Object.assign(toObject(realm, known(convert(realm, args))), { proto: prototypeFor(realm, newTarget, name) })
}

export function unboxing(type: string): (realm: Realm, self: Value) => Primitive {
  return (realm, self) => {
    const value = slotOf(self, 'boxed')?.value ?? known(self)
    return typeof value === type ? (value as Primitive) : realm.fail('TypeError', `a ${type} is needed`)
  }
}

function asNumber(realm: Realm, args: readonly Value[]): Value {
  const value = args.length === 0 ? 0 : toPrimitive(realm, args[0], 'number')
  return typeof value === 'bigint' ? Number(value) : toNumber(realm, value)
}

/** These say no to anything but a number, where other built-ins would convert it. */
const numberTests: Methods = Object.fromEntries(
  (['isFinite', 'isInteger', 'isNaN', 'isSafeInteger'] as const).map((name) => [
    name,
    (_, __, [value]) => Number[name](known(value)),
  ]),
)

const keyOf = (realm: Realm, symbol: Value): Value => [...realm.symbols].find(([, one]) => one === symbol)?.[0]

export const primitives: Builtins = {
  Boolean: {
    real: () => Boolean,
    effect: 'inspects',
    call: (_, __, [value]) => toBoolean(value),
    construct: boxing('Boolean', (_, [value]) => toBoolean(value)),
  },
  'Boolean.prototype': { inspects: pure(Boolean.prototype, 'toString valueOf', unboxing('boolean')) },
  Number: {
    real: () => Number,
    effect: 'inspects',
    call: (realm, _, args) => asNumber(realm, args),
    construct: boxing('Number', asNumber),
    inspects: { ...numberTests, ...pure(Number, 'parseFloat parseInt') },
  },
  'Number.prototype': {
    real: () => Number.prototype,
    inspects: pure(Number.prototype, 'toExponential toFixed toPrecision toString valueOf', unboxing('number')),
  },
  BigInt: {
    real: () => BigInt,
    effect: 'inspects',
    call(realm, _, [value]) {
      const input = primitive(realm, value)
      if (typeof input === 'string' && input.length > 10_000) giveUp(realm, 'the number is too long')
      return natively(realm, () => BigInt(input as string))
    },
  },
  'BigInt.prototype': {
    real: () => BigInt.prototype,
    inspects: pure(BigInt.prototype, 'toString valueOf', unboxing('bigint')),
  },
  Symbol: {
    real: () => Symbol,
    newer: ['metadata'],
    effect: 'inspects',
    call: (realm, _, [description]) => Symbol(description === undefined ? undefined : text(realm, description)),
    inspects: {
      for(realm, _, [name]) {
        const key = text(realm, name)
        realm.spend(4)
        return realm.symbols.getOrInsertComputed(key, Symbol)
      },
      keyFor: (realm, _, [symbol]) => (symbol instanceof Unknown ? known(symbol) : keyOf(realm, symbol)),
    },
  },
  'Symbol.prototype': {
    real: () => Symbol.prototype,
    inspects: {
      ...pure(Symbol.prototype, 'toString valueOf', unboxing('symbol')),
      [Symbol.toPrimitive]: (realm, self) => unboxing('symbol')(realm, self),
    },
    getters: { description: (realm, self) => (unboxing('symbol')(realm, self) as symbol).description },
  },
  Math: {
    real: () => Math,
    newer: ['f16round', 'sumPrecise'],
    inspects: {
      ...pure(Math, 'abs acos acosh asin asinh atan atan2 atanh cbrt ceil clz32 cos cosh exp expm1 floor fround hypot'),
      ...pure(Math, 'f16round imul log log10 log1p log2 max min pow round sign sin sinh sqrt tan tanh trunc'),
      random: unknowable('a random number is only known at run time', 'number'),
    },
  },
}
