import { mayBeAbsent } from '../compiler/absence.ts'
import type { Field, Kind } from '../compiler/config.ts'
import type { Entry } from '../compiler/model.ts'
import { idOf, NAME } from '../compiler/names.ts'
import { capital } from '../diagnostics/catalogue/wording.ts'
import { isRecord, type Json, type JsonObject } from '../shared/json.ts'
import { quote } from '../shared/text.ts'
import { textsMatching } from './pattern.ts'
import { spellingsOf } from './spellings.ts'
import { sampleValue } from './values.ts'

/** What stands in one field, or for a whole extension. */
export type Filling = { readonly data: Json } | { readonly stub: 'fn' | 'code' | 'greeting' }

export type RefField = Field & { readonly role: 'ref' }

/** One extension to start from. */
export interface Sample {
  readonly kind: Kind
  readonly name: string
  readonly body: Filling | ReadonlyMap<string, Filling>
  /** The `ref` fields that it needs. What they can name depends on the other samples. */
  readonly refs: ReadonlyMap<string, RefField>
  /** The fields that it leaves out. */
  readonly optional: readonly string[]
  /** Why it would fail as it stands, so that it is written as a comment. A clause, with no full stop. */
  readonly obstacle?: string
}

const BLANK: Filling = { data: null }

function nameFor(kind: Kind, namespace: string, entries: readonly Entry[]): string | undefined {
  const taken = new Set(entries.map(({ id }) => id.toLowerCase()))
  const texts = kind.flat ? [namespace, `${namespace} example`] : ['example', 'my example']
  return [...texts.flatMap(spellingsOf), ...(kind.names ? textsMatching(kind.names) : [])]
    .filter((name) => NAME.test(name) && kind.names?.test(name) !== false)
    .find((name) => !taken.has(idOf(kind, namespace, name).toLowerCase()))
}

/** The host's code counts on the data that every extension has so far, so the new one has it too. */
function openFields(namespace: string, entries: readonly Entry[]): Map<string, Filling> {
  const [first = { title: '' }, ...others] = entries.map(({ extension }) => extension.data as JsonObject)
  const fields = new Map<string, Filling>()
  for (const [key, value] of Object.entries(first)) {
    if (!others.every((data) => Object.hasOwn(data, key))) continue
    fields.set(key, { data: typeof value === 'string' ? `${capital(namespace)} ${key}` : value })
  }
  return fields.has('run') ? fields : fields.set('run', { stub: 'greeting' })
}

/** `key` is `''` for a whole extension. Nothing if no value was found. */
async function fillingFor(
  field: Field,
  key: string,
  namespace: string,
  entries: readonly Entry[],
): Promise<Filling | undefined> {
  if (field.role !== 'data') return field.role === 'ref' ? BLANK : { stub: field.role }
  const other = entries[0]?.extension.data
  const claims = entries.flatMap(({ extension }) => extension.claims ?? [])
  const data = await sampleValue(field, {
    text: `${capital(namespace)} ${key || 'example'}`,
    like: key && isRecord(other) ? other[key] : other,
    taken: claims.filter((claim) => claim.field === key).map(({ value }) => value),
  })
  return data === undefined ? undefined : { data }
}

async function contentsFor(
  { shape, capabilities }: Kind,
  namespace: string,
  entries: readonly Entry[],
): Promise<Omit<Sample, 'kind' | 'name'>> {
  const refs = new Map<string, RefField>()
  const optional: string[] = []
  if (shape.type === 'open') return { body: openFields(namespace, entries), refs, optional }
  if (shape.type === 'whole') {
    const body = await fillingFor(shape.field, '', namespace, entries)
    if (!body) return { body: BLANK, refs, optional, obstacle: 'no value was found that its schema accepts' }
    const lacksCapability = 'data' in body && !isRecord(body.data) && [...capabilities.values()].includes('required')
    return { body, refs, optional, obstacle: lacksCapability ? 'only an object can declare capabilities' : undefined }
  }

  const body = new Map<string, Filling>()
  let obstacle: string | undefined
  for (const [key, field] of shape.fields) {
    if (await mayBeAbsent(field)) {
      optional.push(key)
      continue
    }
    const filling = await fillingFor(field, key, namespace, entries)
    if (!filling) obstacle ??= `no value was found that ${quote(key)} accepts`
    if (field.role === 'ref') refs.set(key, field)
    body.set(key, filling ?? BLANK)
  }
  return { body, refs, optional, obstacle }
}

/** A sample that collides with none of the kind's `entries`. Its refs are blank. */
export async function sampleOf(kind: Kind, namespace: string, entries: readonly Entry[]): Promise<Sample> {
  const contents = await contentsFor(kind, namespace, entries)
  const name = nameFor(kind, namespace, entries)
  if (!name)
    return { ...contents, kind, name: 'example', obstacle: `it needs a free name that matches ${kind.names ?? NAME}` }
  const obstacle = kind.conformance ? "it must pass the host's conformance checks" : contents.obstacle
  return { ...contents, kind, name, obstacle }
}
