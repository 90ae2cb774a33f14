import * as report from '../../diagnostics/catalogue/check.ts'
import type { Member, Seen, SeenObject } from '../../reader/seen.ts'
import type { Json } from '../../shared/json.ts'
import type { Field, Fields, Kind } from '../config.ts'
import type { Extension, Reference } from '../model.ts'
import { BARRED_FIELDS, RESERVED_KEYS } from '../names.ts'
import type { Checking } from './checking.ts'
import { checkData, fallbackOf, referencesIn } from './fields.ts'
import { type Inspector, isBoolean, isText, isUndefined, type Keys, present } from './inspector.ts'

type Contents = Pick<Extension, 'data' | 'written' | 'eager' | 'references' | 'claims'>

const NO_DATA: Contents = { data: {} }

const orNothing = <T>(list: T[]): T[] | undefined => (list.length > 0 ? list : undefined)

/** Code, or a list or an object that holds some and nothing else. */
function isAllCode(seen: Seen): boolean {
  if (seen.type === 'array') return seen.items.length > 0 && seen.items.every(({ value }) => isAllCode(value))
  if (seen.type !== 'object' || seen.more) return seen.type === 'code'
  const values = Array.from(seen.members.values(), ({ value }) => value).filter((value) => !isUndefined(value))
  return values.length > 0 && values.every(isAllCode)
}

function openContents(member: Member, keys: Keys, inspector: Inspector): Contents {
  const object = member.value.type === 'code' ? undefined : inspector.object(member, keys)
  const data: Record<string, Json> = {}
  for (const [name, field] of object?.members ?? []) {
    if (BARRED_FIELDS.includes(name)) inspector.add(report.barredField({ keys, field: name }, field.keyAt))
    else if (!RESERVED_KEYS.includes(name) && !isUndefined(field.value) && !isAllCode(field.value)) {
      data[name] = inspector.json(field, [...keys, name], true) ?? null
    }
  }
  return { data }
}

function refuseStrangers(object: SeenObject, fields: Fields, keys: Keys, inspector: Inspector): void {
  for (const [key, { keyAt }] of object.members) {
    if (fields.has(key) || RESERVED_KEYS.includes(key)) continue
    if (key === 'then') inspector.add(report.barredField({ keys, field: key }, keyAt))
    else if (!object.isInstance) inspector.add(report.unknownKey({ keys, key, known: [...fields.keys()] }, keyAt))
  }
}

function shapedContents(fields: Fields, member: Member, keys: Keys, checking: Checking): Contents {
  const { inspector } = checking
  const object = inspector.object(member, keys)
  if (!object) return NO_DATA
  refuseStrangers(object, fields, keys, inspector)

  const data: Record<string, Json> = {}
  const written: Record<string, Json> = {}
  const eager: string[] = []
  const claims: NonNullable<Extension['claims']>[number][] = []
  let references: Reference[] = []
  for (const [name, field] of fields) {
    const given = present(object, name)
    if (!given) {
      const fallback =
        field.role === 'data' ? fallbackOf(field, keys[0], name, checking) : field.optional ? {} : undefined
      if (!fallback) inspector.add(report.missingField({ keys, field: name }, member.keyAt))
      else if (fallback.value !== undefined) data[name] = fallback.value
    } else if (field.role === 'data') {
      const checked = checkData(field, given, [...keys, name], checking)
      if (checked) written[name] = checked.written
      if (checked?.value === undefined) continue
      data[name] = checked.value
      if (field.unique) claims.push({ field: name, value: checked.value, at: given.valueAt })
    } else if (field.role === 'ref') {
      const value = inspector.json(given, [...keys, name])
      if (value === undefined) continue
      data[name] = written[name] = value
      references = references.concat(referencesIn(field, given, [...keys, name], inspector))
    } else {
      if (field.role === 'fn') inspector.callable(given, [...keys, name])
      if (field.eager) eager.push(name)
    }
  }
  const isAsWritten = [...fields.keys()].every((name) => data[name] === written[name])
  return {
    data,
    written: isAsWritten ? undefined : written,
    eager: orNothing(eager),
    references: orNothing(references),
    claims: orNothing(claims),
  }
}

function withoutReserved(member: Member): Member {
  const { value } = member
  if (value.type !== 'object') return member
  return {
    ...member,
    value: { ...value, members: new Map([...value.members].filter(([key]) => !RESERVED_KEYS.includes(key))) },
  }
}

function wholeContents(field: Field, member: Member, keys: Keys, checking: Checking): Contents {
  const { inspector } = checking
  if (field.role === 'data') {
    const { written, value = null } = checkData(field, withoutReserved(member), keys, checking) ?? {}
    if (written === undefined) return NO_DATA
    const claims = field.unique ? [{ field: '', value, at: member.valueAt }] : undefined
    return { data: value, written: written === value ? undefined : written, claims }
  }
  if (field.role === 'fn') inspector.callable(member, keys)
  else if (isUndefined(member.value)) inspector.refuse(member, keys, 'something')
  return field.role !== 'ref' && field.eager ? { data: {}, eager: true } : NO_DATA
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

/** An extension with errors is still given, with what could be read, so that its id is known. */
export function checkExtension(kind: Kind, name: string, member: Member, checking: Checking): Extension {
  const { inspector } = checking
  const { shape } = kind
  const keys = [kind.name, name]
  const contents =
    shape.type === 'open'
      ? openContents(member, keys, inspector)
      : shape.type === 'fields'
        ? shapedContents(shape.fields, member, keys, checking)
        : wholeContents(shape.field, member, keys, checking)

  const { value } = member
  const members = 'members' in value ? value.members : undefined
  const [overrides, capabilities] = members ? RESERVED_KEYS.map((key) => present({ members }, key)) : []
  const target = overrides && inspector.primitive(overrides, [...keys, 'overrides'], 'an id', isText)
  return {
    kind: kind.name,
    name,
    at: member.keyAt,
    ...contents,
    overrides: overrides && target !== undefined ? { name: target, at: overrides.valueAt } : undefined,
    capabilities: capabilities && capabilitiesOf(capabilities, kind, [...keys, 'capabilities'], inspector),
  }
}
