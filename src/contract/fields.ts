import type { StandardSchemaV1 } from '@standard-schema/spec'
import type { Json } from '../shared/json.ts'
import type { FromJsonSchema, JsonSchema } from './json-schema.ts'
import type { Frozen, Settled } from './utilities.ts'

export type { JsonSchema }

/** A `defaulted` field is optional for the author, and always there for the host. */
export type Presence = 'required' | 'optional' | 'defaulted'

/** What `data()` gives. An author writes an `Input`, and `entry.data` holds an `Output`. */
export interface DataField<Input = unknown, Output = Input, P extends Presence = Presence> {
  readonly role: 'data'
  readonly schema?: Schema
  readonly optional?: boolean
  readonly unique?: boolean
  readonly default?: unknown
  /** For the type checker alone. */
  readonly '~types'?: { readonly input: Input; readonly output: Output; readonly presence: P }
}

/** What `ref()` gives. */
export interface RefField<Kind extends string = string, Options extends RefOptions = RefOptions> extends RefOptions {
  readonly role: 'ref'
  readonly kind: Kind
  /** For the type checker alone. */
  readonly '~types'?: Options
}

/** What `code()` and `fn()` give. */
export interface CodeField<
  Value = unknown,
  P extends Presence = Presence,
  Eager extends boolean = boolean,
> extends CodeOptions {
  readonly role: 'code' | 'fn'
  /** For the type checker alone. */
  readonly '~types'?: { readonly value: Value; readonly presence: P; readonly eager: Eager }
}

export type Field = DataField | RefField | CodeField

export type Fields = Readonly<Record<string, Field>>

type Schema = StandardSchemaV1 | JsonSchema

interface Optional {
  /** Whether an extension may leave the field out. */
  readonly optional?: boolean
}

interface DataRules<Value> extends Optional {
  /** No two extensions of the kind may have the same value here. */
  readonly unique?: boolean
  /** What `entry.data` holds where an extension leaves the field out. */
  readonly default?: Value
}

interface DataOptions<S, Value> extends DataRules<Value> {
  /** A JSON Schema or a Standard Schema, which the value must pass at build time. */
  readonly schema?: S
}

export interface RefOptions extends Optional {
  /** Whether the field holds a list. */
  readonly many?: boolean
  /** The path to the id inside an object, such as `'type'` or `'judges.*.type'`. `*` is each item or member. */
  readonly at?: string
}

interface CodeOptions extends Optional {
  /** Import it up front, and put it on `entry.eager`. It doesn't wait for the plugin's `setup`. */
  readonly eager?: boolean
}

/** `T` is `never` where no type argument was given, and the schema then says. */
type InputOf<T, S> = [T] extends [never] ? FromSchema<S, 'input', unknown> : T
type OutputOf<T, S> = [T] extends [never] ? FromSchema<S, 'output', Json> : T

type FromSchema<S, End extends 'input' | 'output', Otherwise> = Schema extends S
  ? Otherwise
  : S extends StandardSchemaV1
    ? NonNullable<S['~standard']['types']>[End]
    : FromJsonSchema<S>

/** A Standard Schema that takes `undefined` makes its field optional, and either sort of schema may fill it in. */
type PresenceOf<S, Asked extends Presence> = [S] extends [StandardSchemaV1]
  ? undefined extends FromSchema<S, 'input', never>
    ? undefined extends FromSchema<S, 'output', never>
      ? 'optional'
      : 'defaulted'
    : Asked
  : [S] extends [Defaulted]
    ? 'defaulted'
    : Asked

type Data<T, S, P extends Presence> = DataField<InputOf<Settled<T>, S>, OutputOf<Settled<T>, S>, P>
type DefaultOf<T, S> = NoInfer<Frozen<InputOf<T, S>>>
type Needed = { readonly optional?: false; readonly default?: undefined }
type Defaulted = { readonly default: {} | null }

/** A type argument turns off inference for the rest of a call, so each presence has a signature of its own. */
interface DataHelper {
  <T = never, S extends StandardSchemaV1 = StandardSchemaV1<T>>(
    schema: S,
    options?: DataRules<undefined> & Needed,
  ): Data<T, S, PresenceOf<S, 'required'>>
  <T = never, S extends StandardSchemaV1 = StandardSchemaV1<T>>(
    schema: S,
    options: DataRules<DefaultOf<T, S>> & Defaulted,
  ): Data<T, S, 'defaulted'>
  <T = never, S extends StandardSchemaV1 = StandardSchemaV1<T>>(
    schema: S,
    options: DataRules<DefaultOf<T, S>>,
  ): Data<T, S, PresenceOf<S, 'optional'>>
  <T = never, const S extends Schema = Schema>(
    options?: DataOptions<S, undefined> & Needed,
  ): Data<T, S, PresenceOf<S, 'required'>>
  <T = never, const S extends Schema = Schema>(
    options: DataOptions<S, DefaultOf<T, S>> & Defaulted,
  ): Data<T, S, 'defaulted'>
  <T = never, const S extends Schema = Schema>(
    options: DataOptions<S, DefaultOf<T, S>>,
  ): Data<T, S, PresenceOf<S, 'optional'>>
}

interface CodeHelper<Bound, Default extends Bound> {
  <T extends Bound = Default>(options?: { optional?: false; eager?: false }): CodeField<Settled<T>, 'required', false>
  <T extends Bound = Default>(options: { optional?: false; eager: true }): CodeField<Settled<T>, 'required', true>
  <T extends Bound = Default>(options: CodeOptions & { eager: true }): CodeField<Settled<T>, 'optional', true>
  <T extends Bound = Default>(options: CodeOptions): CodeField<Settled<T>, 'optional', false>
}

/**
 * A field of JSON that is read and validated at build time. It is on `entry.data`, with no plugin code loaded.
 * Its type is the type argument, or else what the schema accepts.
 *
 * @example
 * description: data(z.string())
 * retries: data({ schema: { type: 'integer' }, default: 0 })
 * shortcut: data<string>({ optional: true, unique: true })
 */
export const data = ((first?: object, rules?: object) =>
  // Some libraries' schemas are functions, and some keep `~standard` on a prototype.
  '~standard' in Object(first)
    ? { ...rules, schema: first, role: 'data' }
    : { ...first, ...rules, role: 'data' }) as DataHelper

/**
 * A field of data that holds the id of another extension. The build fails if that id is not in the table.
 *
 * @example
 * panel: ref('panels', { optional: true })
 * judges: ref('judges', { many: true, at: 'type' })
 */
export function ref<Kind extends string, const Options extends RefOptions = { readonly optional: false }>(
  kind: Kind,
  options?: Options & Readonly<Record<Exclude<keyof Options, keyof RefOptions>, never>>,
): RefField<Settled<Kind>, Settled<Options>> {
  return { ...options, kind, role: 'ref' }
}

/**
 * A field that can hold anything, such as a component. It is not read at build time, and arrives with `load()`.
 *
 * @example
 * icon: code<Component>({ eager: true })
 */
export const code = ((options?: CodeOptions) => ({ ...options, role: 'code' })) as CodeHelper<unknown, any>

/**
 * A field of code that must be a function.
 *
 * @example
 * execute: fn<(input: string) => Promise<string>>()
 */
export const fn = ((options?: CodeOptions) => ({ ...options, role: 'fn' })) as CodeHelper<
  Function,
  (...args: any[]) => any
>
