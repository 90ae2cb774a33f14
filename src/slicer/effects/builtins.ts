import { arrayOf, contentsOf, isSteady, mayChange, OPAQUE, objectOf, PRIMITIVE, type Value } from './values.ts'

/** Gives the result of a call that has no effect and reads nothing that can change, or else nothing. */
type Builtin = (args: readonly Value[]) => Value | undefined

const GLOBALS =
  'Array BigInt Boolean Date Error Function Intl JSON Map Math Number Object Promise Proxy RangeError Reflect RegExp Set String Symbol TypeError URL URLSearchParams WeakMap WeakSet decodeURIComponent encodeURIComponent isFinite isNaN parseFloat parseInt'

/** The globals that hold no state of the program's. */
export const STATELESS_GLOBALS: ReadonlyMap<string, Value> = new Map([
  ...GLOBALS.split(' ').map((name): [string, Value] => [name, { type: 'builtin', name }]),
  ...['undefined', 'NaN', 'Infinity', 'this', 'super', 'arguments', 'new.target'].map((name): [string, Value] => [
    name,
    /^(?:undefined|NaN|Infinity)$/.test(name) ? PRIMITIVE : OPAQUE,
  ]),
])

const isText = (value: Value): boolean => value === PRIMITIVE || (value.type === 'foreign' && isSteady(value))
const fromPrimitives =
  (result: Value): Builtin =>
  (args) =>
    args.every(isText) ? result : undefined
const fromContents =
  (make: (contents: Value[]) => Value | undefined): Builtin =>
  ([source = arrayOf([])]) =>
    source.type === 'object' && isSteady(source) ? make(contentsOf(source)) : undefined
const fromPairs = (result: Value): Builtin => fromContents((pairs) => (pairs.every(isSteady) ? result : undefined))

const each = (names: string, builtin: Builtin): [string, Builtin][] => names.split(' ').map((name) => [name, builtin])

const CALLS = new Map<string, Builtin>([
  ...each(
    'BigInt Boolean Number String Symbol Symbol.for encodeURIComponent parseFloat parseInt',
    fromPrimitives(PRIMITIVE),
  ),
  ...each('Math.abs Math.ceil Math.floor Math.max Math.min Math.pow Math.round Math.sqrt', fromPrimitives(PRIMITIVE)),
  ...each('Promise.resolve RegExp URL', fromPrimitives(OPAQUE)),
  ...each('Map WeakMap', fromPairs(OPAQUE)),
  ...each(
    'Set WeakSet',
    fromContents(() => OPAQUE),
  ),
  ['Array.isArray', () => PRIMITIVE],
  ['JSON.stringify', (args) => (args.some(mayChange) || args.length !== 1 ? undefined : PRIMITIVE)],
  [
    'Object.create',
    ([prototype, ...more]) => (prototype === PRIMITIVE && more.length === 0 ? objectOf([]) : undefined),
  ],
  ['Object.entries', fromContents((values) => arrayOf(values.map((value) => arrayOf([PRIMITIVE, value]))))],
  // Freezing is a change, unless nothing else holds the object yet.
  ['Object.freeze', ([value]) => (value?.type === 'object' && value.exposures.length === 0 ? value : undefined)],
  ['Object.fromEntries', fromPairs(objectOf([OPAQUE]))],
  ['Object.keys', fromContents((values) => arrayOf(values.map(() => PRIMITIVE)))],
  ['Object.values', fromContents(arrayOf)],
])

export const callBuiltin = (name: string, args: readonly Value[]): Value | undefined => CALLS.get(name)?.(args)

export function memberOfBuiltin(name: string, key: string | undefined): Value {
  const isConstant = name === 'Symbol' ? key !== 'for' && key !== 'keyFor' : /^[A-Z]/.test(key ?? '')
  return isConstant && /^(?:Math|Number|Symbol)$/.test(name) ? PRIMITIVE : { type: 'builtin', name: `${name}.${key}` }
}

const TEXT_METHODS = new Set(
  'charAt concat endsWith includes padEnd padStart repeat replace replaceAll slice startsWith toFixed toLowerCase toString toUpperCase trim'.split(
    ' ',
  ),
)

/** As `callBuiltin`, for the methods of strings and arrays. `call` runs a callback. */
export function callMethod(
  receiver: Value,
  key: string | undefined,
  args: readonly Value[],
  call: (callee: Value, args: readonly Value[]) => Value,
): Value | undefined {
  if (receiver === PRIMITIVE) {
    if (key === 'split') return fromPrimitives(arrayOf([PRIMITIVE]))(args)
    return TEXT_METHODS.has(key ?? '') ? fromPrimitives(PRIMITIVE)(args) : undefined
  }
  if (receiver.type !== 'object' || !receiver.isArray || !isSteady(receiver)) return undefined
  const items = contentsOf(receiver)
  if (key === 'join' || key === 'includes') return fromPrimitives(PRIMITIVE)([...items, ...args])
  if (key !== 'map' && key !== 'filter') return undefined
  const results = items.map((item) => call(args[0] ?? OPAQUE, [item, PRIMITIVE, OPAQUE]))
  return arrayOf(key === 'map' ? results : items)
}
