import * as report from '../../diagnostics/catalogue/check.ts'
import type { Member, Seen, SeenObject } from '../../reader/seen.ts'
import type { Json } from '../../shared/json.ts'
import type { Field, Fields, Kind } from '../config.ts'
import type { Extension } from '../model.ts'
import { BARRED_FIELDS, RESERVED_KEYS } from '../names.ts'
import type { Checking } from './checking.ts'
import { checkData, fallbackOf, referencesIn } from './fields.ts'
import { type Inspector, isBoolean, isText, isUndefined, type Keys, type Placed, present } from './inspector.ts'

/** An extension while its parts are being filled in. */
type Draft = { -readonly [Key in keyof Extension]: Extension[Key] }

const plus = <T>(list: readonly T[] | undefined, item: T): T[] => (list ? [...list, item] : [item])

/** Code, or a list or an object that holds some and nothing else. */
function isAllCode(seen: Seen): boolean {
  if (seen.type === 'array') return seen.items.length > 0 && seen.items.every(({ value }) => isAllCode(value))
  if (seen.type !== 'object' || seen.more) return seen.type === 'code'
  const values = Array.from(seen.members.values(), ({ value }) => value).filter((value) => !isUndefined(value))
  return values.length > 0 && values.every(isAllCode)
}

function holdsCode(seen: Seen): boolean {
  if (seen.type === 'array') return seen.items.some(({ value }) => holdsCode(value))
  if (seen.type === 'object') for (const { value } of seen.members.values()) if (holdsCode(value)) return true
  return seen.type === 'code'
}

/** A component or a schema is full of things that aren't JSON. They have one cure, so they get one error. */
function openData(
  field: Member,
  { kind, name: extension }: Draft,
  name: string,
  inspector: Inspector,
): Json | undefined {
  const keys = [kind, extension, name]
  if (!holdsCode(field.value)) return inspector.json(field, keys, true)
  return inspector.add(report.mixedField({ keys, field: name }, field.valueAt))
}

function fillOpen(draft: Draft, member: Member, keys: Keys, inspector: Inspector): void {
  const object = member.value.type === 'code' ? undefined : inspector.object(member, keys)
  const data: Record<string, Json> = (draft.data = {})
  object?.members.forEach((field, name) => {
    if (BARRED_FIELDS.includes(name)) inspector.add(report.barredField({ keys, field: name }, field.keyAt))
    else if (!RESERVED_KEYS.includes(name) && !isUndefined(field.value) && !isAllCode(field.value)) {
      data[name] = openData(field, draft, name, inspector) ?? null
    }
  })
}

function refuseStrangers(object: SeenObject, fields: Fields, keys: Keys, inspector: Inspector): void {
  object.members.forEach((member, key) => {
    if (fields.has(key) || RESERVED_KEYS.includes(key)) return
    const { keyAt } = member
    if (key === 'then') inspector.add(report.barredField({ keys, field: key }, keyAt))
    else if (!object.isInstance) inspector.add(report.unknownKey({ keys, key, known: [...fields.keys()] }, keyAt))
  })
}

function fillShaped(draft: Draft, fields: Fields, member: Member, keys: Keys, checking: Checking): void {
  const { inspector } = checking
  const object = inspector.object(member, keys)
  if (!object) return
  refuseStrangers(object, fields, keys, inspector)
  const data: Record<string, Json> = (draft.data = {})
  const written: Record<string, Json> = {}
  let eager: string[] | undefined

  function fillAbsent(field: Field, name: string): void {
    const fallback =
      field.role === 'data' ? fallbackOf(field, draft.kind, name, checking) : field.optional ? {} : undefined
    if (!fallback) inspector.add(report.missingField({ keys, field: name }, member.keyAt))
    if (fallback?.value === undefined) return
    data[name] = fallback.value
    draft.defaulted = plus(draft.defaulted, name)
  }

  fields.forEach((field, name) => {
    const given = present(object, name)
    if (!given) return fillAbsent(field, name)
    const path = [draft.kind, draft.name, name]
    if (field.role === 'data') {
      const checked = checkData(field, given, path, checking)
      if (!checked) return
      written[name] = checked.written
      if (checked.value !== checked.written) draft.written = written
      if (checked.value === undefined) return
      data[name] = checked.value
      if (field.unique) draft.claims = plus(draft.claims, { field: name, value: checked.value, at: given.valueAt })
    } else if (field.role === 'ref') {
      const value = inspector.json(given, path)
      if (value === undefined) return
      data[name] = written[name] = value
      draft.references = [...(draft.references ?? []), ...referencesIn(field, given, path, inspector)]
    } else {
      if (field.role === 'fn') inspector.callable(given, path)
      if (field.eager) draft.eager = eager = plus(eager, name)
    }
  })
}

function withoutReserved({ value, valueAt }: Placed): Placed {
  if (value.type !== 'object') return { value, valueAt }
  const members = new Map([...value.members].filter(([key]) => !RESERVED_KEYS.includes(key)))
  return { value: { ...value, members }, valueAt }
}

function fillWhole(draft: Draft, field: Field, member: Member, keys: Keys, checking: Checking): void {
  const { inspector } = checking
  if (field.role === 'data') {
    const { written, value = null } = checkData(field, withoutReserved(member), keys, checking) ?? {}
    if (written === undefined) return
    draft.data = value
    if (written !== value) draft.written = written
    if (field.unique) draft.claims = [{ field: '', value, at: member.valueAt }]
  } else if (field.role === 'fn') inspector.callable(member, keys)
  else if (isUndefined(member.value)) inspector.refuse(member, keys, 'something')
  if ('eager' in field && field.eager) draft.eager = true
}

function capabilitiesOf(member: Member, kind: Kind, keys: Keys, inspector: Inspector): Record<string, boolean> {
  const object = inspector.object(member, keys)
  if (!object) return {}
  inspector.knownKeys(object, keys, [...kind.capabilities.keys()])
  return Object.fromEntries(
    [...object.members]
      .filter(([name, { value }]) => kind.capabilities.has(name) && !isUndefined(value))
      .map(([name, given]) => [name, inspector.primitive(given, [...keys, name], 'true or false', isBoolean) ?? false]),
  )
}

/** Code that can't be read is taken on trust, but not where its author may have put an `overrides` on it. */
function refuseHiddenOverride({ value, valueAt }: Member, keys: Keys, { inspector, files }: Checking): void {
  if (value.type !== 'unknown' || value.isPrimitive) return
  const content = files.read(valueAt.file)
  if (content.type === 'text' && /\boverrides["'\]]*\s*[:=,}]/.test(content.text))
    inspector.unreadable(value, valueAt, [...keys, 'overrides'])
}

/** An extension with errors is still given, with what could be read, so that its id is known. */
export function checkExtension(kind: Kind, name: string, member: Member, checking: Checking): Extension {
  const { inspector } = checking
  const { shape } = kind
  const keys = [kind.name, name]
  const draft: Draft = { kind: kind.name, name, at: member.keyAt, data: {} }
  if (shape.type === 'open') fillOpen(draft, member, keys, inspector)
  else if (shape.type === 'fields') fillShaped(draft, shape.fields, member, keys, checking)
  else fillWhole(draft, shape.field, member, keys, checking)

  if (kind.collisions !== 'refuse' && shape.type === 'whole' && shape.field.role !== 'data')
    refuseHiddenOverride(member, keys, checking)
  const overrides = present(member.value, 'overrides')
  const target = overrides && inspector.primitive(overrides, [...keys, 'overrides'], 'an id', isText)
  if (overrides && target !== undefined) draft.overrides = { name: target, at: overrides.valueAt }
  const capabilities = present(member.value, 'capabilities')
  if (capabilities) draft.capabilities = capabilitiesOf(capabilities, kind, [...keys, 'capabilities'], inspector)
  return draft
}
