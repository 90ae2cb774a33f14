import type { ArrowFunctionExpression, Class, Function as FunctionNode } from 'oxc-parser'
import type { Use } from '../../syntax/uses.ts'
import type { Module } from './modules.ts'

/** As much of a value as it takes to tell whether working with it gives the same result at any time. */
export type Value =
  | { readonly type: 'primitive' | 'opaque' }
  | { readonly type: 'builtin'; readonly name: string }
  | { readonly type: 'function'; readonly node: FunctionNode | ArrowFunctionExpression; readonly scope: Scope }
  | { readonly type: 'class'; readonly node: Class; readonly scope: Scope }
  | ObjectValue
  /** From a package or an asset. It is taken to change only in ways that the project's own text shows. */
  | { readonly type: 'foreign'; readonly exposures: readonly Exposure[] }
  | { readonly type: 'namespace'; readonly module: Module; readonly exposures: readonly Exposure[] }

export interface ObjectValue {
  readonly type: 'object'
  readonly members: ReadonlyMap<string, Value>
  /** The values whose keys aren't known, such as an array's. */
  readonly others: readonly Value[]
  readonly isArray?: boolean
  readonly exposures: readonly Exposure[]
}

/** A use, anywhere in a module, through which a value or something in it could be changed. */
export type Exposure = Pick<Use, 'keys' | 'type'>

export interface Scope {
  readonly module: Module
  /** Nothing at a module's top level. `owner` is the evaluation that made the call. */
  readonly call?: { readonly owner: object; readonly variables: Map<string, Value>; readonly parent: Scope }
}

export const PRIMITIVE: Value = { type: 'primitive' }
export const OPAQUE: Value = { type: 'opaque' }
export const FOREIGN: Value = { type: 'foreign', exposures: [] }
export const ESCAPE: Exposure = { keys: [], type: 'passed' }

const ARRAY_READERS =
  /^(?:at|concat|every|filter|find\w*|flat\w*|forEach|includes|indexOf|join|map|reduce|slice|some|to\w+)$/

export const objectOf = (others: readonly Value[], members = new Map<string, Value>()): ObjectValue => ({
  type: 'object',
  members,
  others,
  exposures: [],
})

export const arrayOf = (items: readonly Value[]): ObjectValue => ({ ...objectOf(items), isArray: true })

/** What is known of a value that is one of these. */
export const join = (values: readonly Value[]): Value =>
  values.every((value) => value === values[0]) ? (values[0] ?? PRIMITIVE) : OPAQUE

export function exposuresOf(uses: readonly Use[]): Exposure[] {
  const distinct = new Map<string, Exposure>()
  for (const use of uses) {
    if (use.type === 'read') continue
    const keys = isTakenApart(use) ? [...use.keys, undefined] : use.keys
    distinct.set(use.type + JSON.stringify(keys), { keys, type: use.type })
  }
  return [...distinct.values()]
}

/** A spread, a loop or a pattern hands on a value's members, but not the value. */
function isTakenApart({ path: { field, parent } }: Use): boolean {
  const holder = parent?.node
  if (holder?.type === 'VariableDeclarator') return field === 'init' && holder.id.type !== 'Identifier'
  if (holder?.type === 'ForOfStatement') return field === 'right'
  return holder?.type === 'SpreadElement' || holder?.type === 'JSXSpreadAttribute'
}

export const expose = (value: Value, exposures: readonly Exposure[]): Value =>
  'exposures' in value && exposures.length > 0 ? { ...value, exposures: [...value.exposures, ...exposures] } : value

/** Whether a use lets other code set the value's own members. A method may, through `this`. */
export function reachesOwnMembers({ keys, type }: Exposure, isArray = false): boolean {
  if (keys.length !== 1) return keys.length === 0
  return type === 'written' || (type === 'called' && !(isArray && ARRAY_READERS.test(keys[0] ?? '')))
}

/** Whether the value's own members are the same at any time. */
export function isSteady(value: Value): value is Extract<Value, { type: 'object' | 'foreign' }> {
  if (value.type !== 'object' && value.type !== 'foreign') return false
  return !value.exposures.some((exposure) => reachesOwnMembers(exposure, value.type === 'object' && value.isArray))
}

/** The exposures of a member, given those of its holder. An `undefined` key stands for any. */
export function exposuresAt(exposures: readonly Exposure[], key: string | undefined): Exposure[] {
  return exposures
    .filter(({ keys }) => keys[0] === key || keys[0] === undefined || key === undefined)
    .map(({ keys, type }) => ({ keys: keys.slice(1), type }))
}

/** Every value that a steady object holds. */
export const contentsOf = ({ members, others, exposures }: ObjectValue): Value[] => [
  ...[...members].map(([key, member]) => expose(member, exposuresAt(exposures, key))),
  ...others.map((other) => expose(other, exposuresAt(exposures, undefined))),
]

/** Whether one object can be reached by two paths. A change through one would then be missed at the other. */
export function hasAliases(value: Value, seen = new Set<Value>()): boolean {
  if (value.type !== 'object' || !isSteady(value)) return false
  if (seen.has(value)) return true
  seen.add(value)
  return [...value.members.values(), ...value.others].some((inner) => hasAliases(inner, seen))
}

/** Whether the value, or anything in it, may differ from one moment to the next. */
export function mayChange(value: Value): boolean {
  switch (value.type) {
    case 'primitive':
    case 'builtin':
      return false
    case 'function':
      return value.scope.call !== undefined
    case 'object':
      return !isSteady(value) || contentsOf(value).some(mayChange)
    default:
      return true
  }
}
