import { isDeepStrictEqual } from 'node:util'
import { keyPath, quote } from '../shared/text.ts'
import type { Narrowing } from './keywords.ts'
import { narrowingsOf } from './narrowing.ts'
import type { FrozenField, FrozenKind, Named, Snapshot } from './snapshot.ts'

/** `unproven` is a change that may break a plugin, where that can't be decided. */
export type ChangeClass = 'breaking' | 'unproven' | 'compatible'

export interface Change {
  readonly class: ChangeClass
  /** In the config, such as `kinds.tools.shape.title`. */
  readonly path: string
  /** Goes on from the path: `was removed`. */
  readonly what: string
}

type Path = readonly (string | number)[]

const change = (sort: ChangeClass, path: Path, what: string): Change[] => [{ class: sort, path: keyPath(path), what }]

interface MemberRules<T> {
  readonly both?: (old: T, next: T, path: Path) => Change[]
  /** By default, an addition is compatible and a removal is breaking. */
  readonly added?: (next: T, path: Path) => Change[] | undefined
  readonly removed?: (name: string, path: Path) => Change[] | undefined
}

function compareMembers<T>(
  old: Named<T> | undefined,
  next: Named<T> | undefined,
  at: Path,
  rules: MemberRules<T>,
): Change[] {
  const [before, now] = [new Map(Object.entries(old ?? {})), new Map(Object.entries(next ?? {}))]
  return [...new Set([...before.keys(), ...now.keys()])].flatMap((name) => {
    const [was, is, path] = [before.get(name), now.get(name), [...at, name]]
    if (is === undefined) return rules.removed?.(name, path) ?? change('breaking', path, 'was removed')
    if (was === undefined) return rules.added?.(is, path) ?? change('compatible', path, 'was added')
    return rules.both?.(was, is, path) ?? []
  })
}

/** For each key, the class of adding, changing and removing it. */
type Settings<T> = { readonly [K in keyof T]?: readonly [ChangeClass, ChangeClass, ChangeClass] }

const FIXED = ['breaking', 'breaking', 'breaking'] as const
const FREE = ['compatible', 'compatible', 'compatible'] as const
const DEMAND = ['breaking', 'unproven', 'compatible'] as const
const OFFER = ['compatible', 'breaking', 'breaking'] as const

function compareSettings<T>(old: T, next: T, path: Path, settings: Settings<T>): Change[] {
  return (Object.keys(settings) as (keyof T & string)[]).flatMap((key) => {
    const [was, is, at] = [old[key], next[key], [...path, key]]
    const [added, changed, removed] = settings[key] ?? FIXED
    if (isDeepStrictEqual(was, is)) return []
    if (was === undefined) return change(added, at, `was set to ${quote(is)}`)
    if (is === undefined) return change(removed, at, `is no longer ${quote(was)}`)
    return change(changed, at, `changed from ${quote(was)} to ${quote(is)}`)
  })
}

/** Each name in such a list is one more thing that a plugin must do, or must not. */
function compareDemands(old: readonly string[] = [], next: readonly string[] = [], path: Path): Change[] {
  return [
    ...next.flatMap((name) => (old.includes(name) ? [] : change('breaking', path, `now has ${quote(name)}`))),
    ...old.flatMap((name) => (next.includes(name) ? [] : change('compatible', path, `no longer has ${quote(name)}`))),
  ]
}

function compareSchemas(
  { schema: old = true }: FrozenField,
  { schema: next = true }: FrozenField,
  path: Path,
): Change[] {
  if (isDeepStrictEqual(old, next)) return []
  if (next === true) return change('compatible', path, 'no longer has a schema')
  if (old === true && next === null) return change('breaking', path, 'now has a schema')
  if (old === null || next === null)
    return change('unproven', path, 'has another schema, and one of the two has no JSON Schema')
  let narrowings: Narrowing[]
  try {
    narrowings = narrowingsOf(old, next)
  } catch {
    return change('unproven', path, 'has another schema, and one of the two is malformed')
  }
  if (narrowings.length === 0)
    return change('compatible', path, 'has another schema, which accepts all that the old one did')
  if (old === true) return change('breaking', path, 'now has a schema')
  return narrowings.flatMap((each) =>
    change(each.isCertain ? 'breaking' : 'unproven', [...path, ...each.path], each.what),
  )
}

function compareField(old: FrozenField, next: FrozenField, path: Path): Change[] {
  const isLooser = old.role === 'fn' && next.role === 'code'
  const role =
    old.role === next.role
      ? []
      : change(isLooser ? 'compatible' : 'breaking', path, `changed from ${old.role}() to ${next.role}()`)
  if (role.length > 0 && !isLooser) return role
  return [
    ...role,
    ...(old.optional && !next.optional ? change('breaking', path, 'is now required') : []),
    ...(!old.optional && next.optional ? change('compatible', path, 'is now optional') : []),
    ...compareSettings(old, next, path, {
      kind: FIXED,
      many: FIXED,
      at: FIXED,
      unique: DEMAND,
      default: FREE,
      eager: FREE,
    }),
    ...compareSchemas(old, next, path),
  ]
}

const FIELD_RULES: MemberRules<FrozenField> = {
  both: compareField,
  added: ({ optional }, path) => (optional ? undefined : change('breaking', path, 'was added, and is required')),
}

const formOf = ({ fields, whole }: FrozenKind): string => (fields ? 'fields' : whole ? 'one value' : 'open')

function compareKind(old: FrozenKind, next: FrozenKind, path: Path): Change[] {
  const shapeAt = [...path, 'shape']
  const collisions = ['compatible', next.collisions === 'replace' ? 'compatible' : 'breaking', 'breaking'] as const
  return [
    ...(formOf(old) !== formOf(next)
      ? change('breaking', shapeAt, `changed from ${formOf(old)} to ${formOf(next)}`)
      : old.whole && next.whole
        ? compareField(old.whole, next.whole, shapeAt)
        : compareMembers(old.fields, next.fields, shapeAt, FIELD_RULES)),
    ...compareSettings(old, next, path, { names: DEMAND, flat: FIXED, collisions, builtinOnly: DEMAND, only: FIXED }),
    ...compareMembers(old.capabilities, next.capabilities, [...path, 'capabilities'], {
      both: (was, is, at) =>
        was === is ? [] : change(is === 'required' ? 'breaking' : 'compatible', at, `is now ${is}`),
      added: (need, at) => (need === 'required' ? change('breaking', at, 'was added, and is required') : undefined),
    }),
  ]
}

/** Every difference that matters to a plugin, with what it does to one that was written for `old`. */
export function compareSnapshots(old: Snapshot, next: Snapshot): Change[] {
  const allOptional = (fields: Named<FrozenField> = {}) =>
    Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, { ...field, optional: true }]))
  return [
    ...compareSettings(old, next, [], { name: OFFER, api: OFFER }),
    ...compareMembers(old.kinds, next.kinds, ['kinds'], {
      both: compareKind,
      removed(name, path) {
        const heir = Object.entries(next.kinds).find(([, { formerly }]) => formerly?.includes(name))
        return heir && change('breaking', path, `was renamed to ${quote(heir[0])}`)
      },
    }),
    ...compareMembers(old.hooks, next.hooks, ['hooks'], {
      both: (was, is, path) => compareSettings(was, is, path, { role: FIXED, subject: OFFER, only: FIXED }),
    }),
    ...compareMembers(
      allOptional(old.configs?.shape),
      allOptional(next.configs?.shape),
      ['configs', 'shape'],
      FIELD_RULES,
    ),
    ...compareMembers(old.configs?.manifest, next.configs?.manifest, ['configs', 'manifest'], FIELD_RULES),
    ...compareDemands(old.requires, next.requires, ['requires']),
    ...compareDemands(old.forbid?.imports, next.forbid?.imports, ['forbid', 'imports']),
    ...compareDemands(old.forbid?.globals, next.forbid?.globals, ['forbid', 'globals']),
  ]
}
