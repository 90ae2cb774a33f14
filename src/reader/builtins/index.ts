import { Obj } from '../heap/object.ts'
import { ACCESSOR, CONFIGURABLE, ENUMERABLE, HIDDEN, MAYBE, type Property, UNORDERED } from '../heap/property.ts'
import type { Effect, Native, NativeCall, Slot } from '../heap/slot.ts'
import type { Key, Value } from '../heap/value.ts'
import type { Realm } from '../realm.ts'
import { arrays } from './array.ts'
import { collections } from './collections.ts'
import { dates } from './date.ts'
import { errors } from './errors.ts'
import { functions } from './function.ts'
import { globalFunctions, globalValues } from './global.ts'
import { iterators } from './iterators.ts'
import { json } from './json.ts'
import { nodeModules } from './node.ts'
import { nodeUtilities } from './node-util.ts'
import { objects } from './object.ts'
import { primitives } from './primitives.ts'
import { promises } from './promise.ts'
import { reflection } from './reflect.ts'
import { regExps } from './regexp.ts'
import { strings } from './string.ts'
import { type Builtin, giveUp, unplaced } from './table.ts'
import { urls } from './url.ts'

const globalObject: Builtin = {
  more: 'a global is only known at run time',
  values(realm) {
    const names = [...BUILTINS.keys()].filter((name) => /^\w+$/.test(name))
    return { ...Object.fromEntries(names.map((name) => [name, realm.intrinsic(name)])), ...globalValues(realm) }
  },
}

const BUILTINS: ReadonlyMap<string, Builtin> = new Map(
  Object.entries({
    globalThis: globalObject,
    ...arrays,
    ...collections,
    ...dates,
    ...errors,
    ...functions,
    ...globalFunctions,
    ...iterators,
    ...json,
    ...nodeModules,
    ...nodeUtilities,
    ...objects,
    ...primitives,
    ...promises,
    ...reflection,
    ...regExps,
    ...strings,
    ...urls,
  }),
)

const EFFECTS: readonly Effect[] = ['inspects', 'reads', 'visits', 'changes', 'anything']
const NOWHERE = { start: 0, end: 0 }

/** Each compile has its own built-ins, made as they are asked for. */
export function createBuiltin(realm: Realm, name: string): Obj | undefined {
  const builtin = BUILTINS.get(name)
  if (!builtin) return undefined
  const { call, construct, effect = 'reads', takesPaths } = builtin
  const needsNew: NativeCall = () => realm.fail('TypeError', `\`${name}\` needs \`new\``)
  const slot: Slot =
    call || construct
      ? { type: 'native', name, effect, call: call ?? needsNew, construct, takesPaths }
      : { type: 'library' }
  const { proto = slot.type === 'native' ? 'Function.prototype' : 'Object.prototype' } = builtin
  const made = new Obj(realm.world.era, '', NOWHERE, proto === null ? null : realm.intrinsic(proto), slot)
  made.fill = (_, properties) => fill(realm, name, builtin, properties)
  if (builtin.more) made.more = unplaced(builtin.more)
  return made
}

function fill(realm: Realm, name: string, builtin: Builtin, properties: Map<Key, Property>): void {
  const flags = /^(?:console|node:[^.]*)$/.test(name) ? HIDDEN | ENUMERABLE : HIDDEN
  const real = builtin.real?.() ?? {}
  /** A host's members are enumerable, though the language's are not. */
  const shown = (key: Key): number => (Object.prototype.propertyIsEnumerable.call(real, key) ? ENUMERABLE : 0)
  const add = (key: Key, value: Value): unknown =>
    properties.set(key, { value, flags: Object.hasOwn(real, key) ? HIDDEN | shown(key) : flags })
  const native = (key: Key, effect: Effect, call: NativeCall): Obj =>
    method(realm, key, { effect, call, takesPaths: builtin.takesPaths && effect !== 'anything' }, real)
  const notFollowed = (key: Key): string => `\`${name}.${String(key)}\` isn't followed`

  for (const key of Reflect.ownKeys(real)) {
    const { value, get, set, writable } = Reflect.getOwnPropertyDescriptor(real, key)!
    const opaque = () =>
      native(key, 'anything', () => {
        builtin.onUnlisted?.(realm)
        return giveUp(realm, notFollowed(key))
      })
    if (get || set) {
      properties.set(key, {
        value: undefined,
        getter: opaque(),
        setter: set && opaque(),
        flags: ACCESSOR | CONFIGURABLE | shown(key),
      })
    } else {
      const isObject = typeof value === 'object' && value !== null
      const stand = typeof value === 'function' ? opaque() : isObject ? unplaced(notFollowed(key)) : (value as Value)
      properties.set(key, { value: stand, flags: (writable ? HIDDEN : 0) | shown(key) })
    }
  }
  for (const effect of EFFECTS) {
    const methods = builtin[effect] ?? {}
    for (const key of Reflect.ownKeys(methods)) add(key, native(key, effect, methods[key]!))
  }
  for (const key of builtin.newer ?? []) {
    const isListed = EFFECTS.some((effect) => Object.hasOwn(builtin[effect] ?? {}, key))
    if (isListed && realm.options.keepsPaths) continue
    const lacking = `an older browser has no \`${name}.${String(key)}\`, so a test for it is only known at run time`
    const doubt = unplaced(isListed ? lacking : notFollowed(key))
    const value = isListed ? properties.get(key)!.value : doubt
    properties.set(key, { value, flags: HIDDEN | MAYBE | shown(key), doubt })
  }
  for (const [key, read] of Object.entries(builtin.getters ?? {})) {
    const write = builtin.setters?.[key]
    const setter = write ? native(key, 'anything', write) : properties.get(key)?.setter
    properties.set(key, {
      value: undefined,
      getter: native(key, 'reads', read),
      setter,
      flags: ACCESSOR | CONFIGURABLE | shown(key),
    })
  }
  const values = builtin.values?.(realm) ?? {}
  for (const key of Reflect.ownKeys(values)) add(key, values[key])
  const className = /^(.+)\.prototype$/.exec(name)?.[1]
  if (className && BUILTINS.has(className)) add('constructor', realm.intrinsic(className))
  if (BUILTINS.has(`${name}.prototype`))
    properties.set('prototype', { value: realm.intrinsic(`${name}.prototype`), flags: 0 })
  if (builtin.isUnordered && !realm.options.keepsPaths) doubtOrder(name, properties)
}

function doubtOrder(name: string, properties: Map<Key, Property>): void {
  const doubt = unplaced(`each host lists the keys of \`${name}\` in its own order`)
  for (const [key, property] of properties) {
    if (property.flags & ENUMERABLE) properties.set(key, { doubt, ...property, flags: property.flags | UNORDERED })
  }
}

function method(
  realm: Realm,
  key: Key,
  { effect, call, takesPaths }: Pick<Native, 'effect' | 'call' | 'takesPaths'>,
  holder: object,
): Obj {
  const name = key === Symbol.iterator ? 'values' : String(key)
  const construct = effect === 'anything' ? () => giveUp(realm, `\`new ${name}\` isn't followed`) : undefined
  const fn = new Obj(realm.world.era, '', NOWHERE, realm.intrinsic('Function.prototype'), {
    type: 'native',
    name,
    effect,
    call,
    construct,
    takesPaths,
  })
  fn.fill = (_, properties) => {
    const real: unknown = Reflect.getOwnPropertyDescriptor(holder, key)?.value
    for (const own of typeof real === 'function' ? Reflect.ownKeys(real) : ['length', 'name']) {
      const value: unknown = typeof real === 'function' ? Reflect.getOwnPropertyDescriptor(real, own)!.value : undefined
      const isKnown = typeof value === 'number' || typeof value === 'string'
      properties.set(own, {
        value: isKnown ? value : unplaced(`\`${name}.${String(own)}\` isn't followed`),
        flags: CONFIGURABLE,
      })
    }
  }
  return fn
}
