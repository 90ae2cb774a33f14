import { arrayOf, contentsOf, isSteady, mayChange, OPAQUE, objectOf, PRIMITIVE, type Value } from './values.ts'

/** Runs a callback. */
type Call = (callee: Value, args: readonly Value[]) => Value
/** Gives the result of a call that has no effect and reads nothing that can change, or else nothing. */
type Builtin = (args: readonly Value[], call: Call) => Value | undefined

const each = <T>(names: string, value: (name: string) => T): [string, T][] =>
  names.split(/\s+/).map((name) => [name, value(name)])

const BUILTINS = `Array BigInt Boolean Date Error Function Intl JSON Map Math Number Object Promise Proxy RangeError
  Reflect RegExp Set String Symbol TypeError URL URLSearchParams WeakMap WeakSet decodeURIComponent encodeURIComponent
  isFinite isNaN parseFloat parseInt`

/** The names from outside a module that hold no state of the program's. */
export const STATELESS_GLOBALS: ReadonlyMap<string, Value> = new Map([
  ...each(BUILTINS, (name): Value => ({ type: 'builtin', name })),
  ...each('undefined NaN Infinity', () => PRIMITIVE),
  ...each('this super arguments new.target', () => OPAQUE),
])

const isText = (value: Value): boolean => value === PRIMITIVE || (value.type === 'foreign' && isSteady(value))
const fromPrimitives = (result: Value) => (args: readonly Value[]) => (args.every(isText) ? result : undefined)
const fromContents =
  (make: (contents: Value[]) => Value | undefined): Builtin =>
  ([source = arrayOf([])]) =>
    source.type === 'object' && isSteady(source) ? make(contentsOf(source)) : undefined
const fromPairs = (result: Value) => fromContents((pairs) => (pairs.every(isSteady) ? result : undefined))

/** An array, or an object with just a length. Anything else may have an iterator to run. */
const arrayFrom: Builtin = ([source = OPAQUE, map], call) => {
  if (source.type !== 'object' || !isSteady(source) || (!source.isArray && source.others.length > 0)) return undefined
  const items = contentsOf(source)
  return arrayOf(map ? items.map((item) => call(map, [item, PRIMITIVE])) : items)
}

const CONVERSIONS = `BigInt Boolean Number String Symbol Symbol.for encodeURIComponent parseFloat parseInt
  Math.abs Math.ceil Math.floor Math.max Math.min Math.pow Math.round Math.sqrt`

const CALLS = new Map<string, Builtin>([
  ...each(CONVERSIONS, () => fromPrimitives(PRIMITIVE)),
  ...each('Promise.resolve RegExp URL', () => fromPrimitives(OPAQUE)),
  ...each('Map WeakMap', () => fromPairs(OPAQUE)),
  ...each('Set WeakSet', () => fromContents(() => OPAQUE)),
  ['Array.from', arrayFrom],
  ['Array.isArray', () => PRIMITIVE],
  ['JSON.stringify', (args) => (args.some(mayChange) || args.length !== 1 ? undefined : PRIMITIVE)],
  ['Object.create', (args) => (args.length === 1 && args[0] === PRIMITIVE ? objectOf([]) : undefined)],
  ['Object.entries', fromContents((values) => arrayOf(values.map((value) => arrayOf([PRIMITIVE, value]))))],
  // Freezing is a change, unless nothing else holds the object yet.
  ['Object.freeze', ([value]) => (value?.type === 'object' && value.exposures.length === 0 ? value : undefined)],
  ['Object.fromEntries', fromPairs(objectOf([OPAQUE]))],
  ['Object.keys', fromContents((values) => arrayOf(values.map(() => PRIMITIVE)))],
  ['Object.values', fromContents(arrayOf)],
])

export const callBuiltin = (name: string, args: readonly Value[], call: Call): Value | undefined =>
  CALLS.get(name)?.(args, call)

export function memberOfBuiltin(name: string, key: string | undefined): Value {
  const isConstant = name === 'Symbol' ? key !== 'for' && key !== 'keyFor' : /^[A-Z]/.test(key ?? '')
  return isConstant && /^(?:Math|Number|Symbol)$/.test(name) ? PRIMITIVE : { type: 'builtin', name: `${name}.${key}` }
}

const TEXT_METHODS =
  /^(?:charAt|concat|(?:starts|ends)With|includes|pad(?:Start|End)|repeat|replace(?:All)?|slice|to\w+|trim)$/

/** As `callBuiltin`, for the methods of strings and arrays. */
export function callMethod(
  receiver: Value,
  key: string | undefined,
  args: readonly Value[],
  call: Call,
): Value | undefined {
  if (receiver === PRIMITIVE) {
    if (key === 'split') return fromPrimitives(arrayOf([PRIMITIVE]))(args)
    return TEXT_METHODS.test(key ?? '') ? fromPrimitives(PRIMITIVE)(args) : undefined
  }
  if (receiver.type !== 'object' || !receiver.isArray || !isSteady(receiver)) return undefined
  const items = contentsOf(receiver)
  if (key === 'join' || key === 'includes') return fromPrimitives(PRIMITIVE)([...items, ...args])
  if (key !== 'map' && key !== 'filter') return undefined
  const results = items.map((item) => call(args[0] ?? OPAQUE, [item, PRIMITIVE, OPAQUE]))
  return arrayOf(key === 'map' ? results : items)
}
