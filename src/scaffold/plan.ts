import { mayBeAbsent } from '../compiler/absence.ts'
import type { Contract, Field, Kind } from '../compiler/config.ts'
import type { Entry, Model } from '../compiler/model.ts'
import { idOf, NAME } from '../compiler/names.ts'
import { capital } from '../diagnostics/catalogue/wording.ts'
import { isRecord, type Json, type JsonObject } from '../shared/json.ts'
import { quote } from '../shared/text.ts'
import { textsMatching } from './pattern.ts'
import { spellingsOf } from './spellings.ts'
import { sampleValue } from './values.ts'

/** What stands in one field, or for a whole extension. */
export type Filling = { readonly data: Json } | { readonly stub: 'fn' | 'code' | 'greeting' }

/** One extension to start from. */
export interface Sample {
  readonly kind: Kind
  readonly name: string
  readonly body: Filling | ReadonlyMap<string, Filling>
  /** The fields that it leaves out. */
  readonly optional: readonly string[]
  /** Why it would fail as it stands, so that it is written as a comment. A clause, with no full stop. */
  readonly obstacle?: string
}

/** A sample whose refs are not settled, since they depend on which other samples can stand. */
interface Draft extends Sample {
  readonly refs: ReadonlyMap<string, Field & { readonly role: 'ref' }>
}

const UNKNOWN: Filling = { data: null }

/** One sample for each kind that plugins may add to. None collides with what is in `model`. */
export async function planSamples(namespace: string, contract: Contract, model: Model | undefined): Promise<Sample[]> {
  const entriesOf = (kind: string) => model?.tables.get(kind) ?? []
  const kinds = [...contract.kinds.values()].filter(({ builtinOnly }) => !builtinOnly)
  const drafts = await Promise.all(kinds.map((kind) => draft(kind, namespace, entriesOf(kind.name))))
  const standing = new Map(drafts.filter(({ obstacle }) => !obstacle).map((each) => [each.kind.name, each]))

  // Another plugin's id would tie this one to it, but a built-in is always there.
  function targetIn(kind: string): string | undefined {
    const own = standing.get(kind)
    return own
      ? idOf(own.kind, namespace, own.name)
      : entriesOf(kind).find(({ plugin }) => plugin.source === 'builtin')?.id
  }
  const looseRef = ({ refs }: Draft) => [...refs].find(([, { kind, many }]) => !many && !targetIn(kind))
  for (let size = Infinity; standing.size < size;) {
    size = standing.size
    for (const [kind, each] of standing) if (looseRef(each)) standing.delete(kind)
  }

  return drafts.map((each) => {
    const [field, ref] = looseRef(each) ?? []
    const obstacle = each.obstacle ?? (ref && `${quote(field)} needs an id in ${quote(ref.kind)}, and there is none`)
    const refs = [...each.refs].map(([key, { kind, many, at }]): [string, Filling] => {
      const id = targetIn(kind)
      const one = (at?.split('.') ?? []).reduceRight<Json>(
        (inner, step) => (step === '*' ? [inner] : { [step]: inner }),
        id ?? '',
      )
      return [key, { data: !many ? one : id ? [one] : [] }]
    })
    return { ...each, obstacle, body: each.body instanceof Map ? new Map([...each.body, ...refs]) : each.body }
  })
}

function nameFor(kind: Kind, namespace: string, entries: readonly Entry[]): string | undefined {
  const taken = new Set(entries.map(({ id }) => id.toLowerCase()))
  const texts = kind.flat ? [namespace, `${namespace} example`] : ['example', 'my example']
  const names = [...texts.flatMap(spellingsOf), ...(kind.names ? textsMatching(kind.names) : [])]
  return names.find(
    (name) =>
      NAME.test(name) && kind.names?.test(name) !== false && !taken.has(idOf(kind, namespace, name).toLowerCase()),
  )
}

async function draft(kind: Kind, namespace: string, entries: readonly Entry[]): Promise<Draft> {
  const name = nameFor(kind, namespace, entries)
  const obstacles = name ? [] : [`its name must match ${kind.names}`]
  if (kind.conformance) obstacles.push("it must pass the host's conformance checks")

  async function fillingFor(field: Field, key: string): Promise<Filling> {
    if (field.role !== 'data') return field.role === 'ref' ? UNKNOWN : { stub: field.role }
    const other = entries.map(({ extension }) => extension.data)[0]
    const data = await sampleValue(field, {
      text: `${capital(namespace)} ${key || 'example'}`,
      like: key && isRecord(other) ? other[key] : other,
      taken: entries
        .flatMap(({ extension }) => extension.claims ?? [])
        .flatMap((claim) => (claim.field === key ? [claim.value] : [])),
    })
    if (data !== undefined) return { data }
    obstacles.push(`no value was found that ${key ? quote(key) : 'its schema'} accepts`)
    return UNKNOWN
  }

  const fields = new Map<string, Filling>(kind.shape.type === 'open' ? openFields(namespace, entries) : [])
  const refs = new Map<string, Field & { readonly role: 'ref' }>()
  const optional: string[] = []
  for (const [key, field] of kind.shape.type === 'fields' ? kind.shape.fields : []) {
    if (await mayBeAbsent(field)) optional.push(key)
    else fields.set(key, await fillingFor(field, key))
    if (field.role === 'ref' && fields.has(key)) refs.set(key, field)
  }
  const body = kind.shape.type === 'whole' ? await fillingFor(kind.shape.field, '') : fields
  const isBare = 'data' in body && !isRecord(body.data)
  if (isBare && [...kind.capabilities.values()].includes('required'))
    obstacles.push('only an object can declare capabilities')
  return { kind, name: name ?? 'example', body, optional, refs, obstacle: obstacles[0] }
}

/** The host's code counts on the data that every extension has so far, so the new one has it too. */
function openFields(namespace: string, entries: readonly Entry[]): [string, Filling][] {
  const [first = { title: '' }, ...others] = entries.map(({ extension }) => extension.data as JsonObject)
  const shared = Object.entries(first).filter(([key]) => others.every((data) => Object.hasOwn(data, key)))
  const fields = shared.map(([key, value]): [string, Filling] => [
    key,
    { data: typeof value === 'string' ? `${capital(namespace)} ${key}` : value },
  ])
  return Object.hasOwn(first, 'run') ? fields : [...fields, ['run', { stub: 'greeting' }]]
}
