import { mayBeAbsent } from '../compiler/absence.ts'
import type { Contract, Field, Fields, HookEvent, Kind, LifecycleMember } from '../compiler/config.ts'
import { jsonSchemaOf } from '../compiler/json-schema-of.ts'
import type { JsonSchema } from '../contract/json-schema.ts'
import type { Json } from '../shared/json.ts'
import { byCodePoint } from '../shared/order.ts'

export const FORMAT = 1

export type Named<T> = Readonly<Record<string, T>>

/** All of a contract that a plugin can depend on, as JSON. What is off or empty is left out. */
export interface Snapshot {
  readonly format: number
  readonly name?: string
  readonly apiVersion: string
  readonly kinds: Named<FrozenKind>
  readonly hooks?: Named<Omit<HookEvent, 'name'>>
  readonly configs?: { readonly shape: Named<FrozenField>; readonly manifest: Named<FrozenField> }
  readonly api?: true
  readonly requires?: readonly LifecycleMember[]
  readonly forbid?: { readonly imports?: readonly string[]; readonly globals?: readonly string[] }
}

/** It is open if it has neither `fields` nor `whole`. */
export interface FrozenKind extends Partial<Pick<Kind, 'flat' | 'collisions' | 'builtinOnly' | 'only' | 'formerly'>> {
  readonly fields?: Named<FrozenField>
  readonly whole?: FrozenField
  readonly names?: string
  readonly capabilities?: Named<'required' | 'advisory'>
}

export interface FrozenField {
  readonly role: Field['role']
  /** Whether a plugin may leave it out, for any reason. */
  readonly optional?: boolean
  readonly unique?: boolean
  readonly default?: Json
  /** `null` for a Standard Schema that has no JSON Schema. */
  readonly schema?: JsonSchema | null
  readonly kind?: string
  readonly many?: boolean
  readonly at?: string
  readonly eager?: boolean
}

/** Sorted, so that moving things about in the config changes nothing. */
async function freezeAll<T, Frozen>(
  all: ReadonlyMap<string, T>,
  freeze: (each: T) => Frozen,
): Promise<Named<Awaited<Frozen>>> {
  const sorted = [...all].sort(([a], [b]) => byCodePoint(a, b))
  return Object.fromEntries(await Promise.all(sorted.map(async ([name, each]) => [name, await freeze(each)] as const)))
}

const listed = <T extends string>(names: readonly T[] = []): T[] | undefined =>
  names.length > 0 ? [...new Set(names)].sort(byCodePoint) : undefined

const freezeFields = (fields: Fields) => freezeAll(fields, freezeField)

async function freezeField(field: Field): Promise<FrozenField> {
  const common = { role: field.role, optional: (await mayBeAbsent(field)) || undefined }
  if (field.role === 'ref') return { ...common, kind: field.kind, many: field.many || undefined, at: field.at }
  if (field.role !== 'data') return { ...common, eager: field.eager || undefined }
  const schema = jsonSchemaOf(field, 'input') ?? null
  return {
    ...common,
    unique: field.unique || undefined,
    default: field.default,
    schema: schema === true ? undefined : schema,
  }
}

async function freezeKind({
  shape,
  names,
  flat,
  collisions,
  capabilities,
  builtinOnly,
  only,
  formerly,
}: Kind): Promise<FrozenKind> {
  return {
    formerly: listed(formerly),
    names: names?.toString(),
    flat: flat || undefined,
    collisions: collisions === 'refuse' ? undefined : collisions,
    capabilities: capabilities.size > 0 ? await freezeAll(capabilities, (need) => need) : undefined,
    builtinOnly: builtinOnly || undefined,
    only,
    fields: shape.type === 'fields' ? await freezeFields(shape.fields) : undefined,
    whole: shape.type === 'whole' ? await freezeField(shape.field) : undefined,
  }
}

export async function snapshotOf({
  name,
  version,
  kinds,
  events,
  configs,
  hasApi,
  requires,
  forbid,
}: Contract): Promise<Snapshot> {
  const snapshot: Snapshot = {
    format: FORMAT,
    name,
    apiVersion: version,
    kinds: await freezeAll(kinds, freezeKind),
    hooks:
      events.size > 0 ? await freezeAll(events, ({ role, subject, only }) => ({ role, subject, only })) : undefined,
    configs: configs && { shape: await freezeFields(configs.shape), manifest: await freezeFields(configs.manifest) },
    api: hasApi || undefined,
    requires: listed(requires),
    forbid: forbid && { imports: listed(forbid.imports), globals: listed(forbid.globals) },
  }
  // As it will be once it is read back, so that the two can be compared.
  return JSON.parse(JSON.stringify(snapshot))
}
