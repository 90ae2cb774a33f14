import type { StandardSchemaV1 } from '@standard-schema/spec'
import type { AnyFunction, KnownOr, Member, Settled } from '../utilities.ts'

/** The types that differ from one table to another. As they stand here, they fit any table. */
export interface KindTypes {
  readonly kind: string
  readonly id: string
  readonly plugin: string
  readonly data: unknown
  readonly eager: unknown
  readonly capabilities: object
  readonly extension: unknown
}

/** One extension in a table. It is deeply frozen, and reading it loads no plugin code. */
export interface Entry<T extends KindTypes = KindTypes> {
  /** `<namespace>/<kind>/<name>`, or the bare name for a built-in and in a flat kind. */
  readonly id: T['id']
  /** Its key in its plugin. */
  readonly name: string
  readonly kind: T['kind']
  /** The name of the plugin that it comes from. */
  readonly plugin: T['plugin']
  /** Its data fields, as they were validated at build time, with defaults. */
  readonly data: T['data']
  /** Its eager code fields. */
  readonly eager: T['eager']
  readonly capabilities: T['capabilities']
  /** The entry whose id it took over. */
  readonly overridden?: Entry<T>
  /** Loads its code, and gives the author's own object. */
  load(): Promise<T['extension']>
}

export interface InvokeOptions<Result = unknown> {
  /** A Standard Schema that the result must pass. */
  readonly returns?: StandardSchemaV1<unknown, Result>
  /** In milliseconds. */
  readonly timeout?: number
}

type IsUnion<T, All = T> = T extends unknown ? ([All] extends [T] ? false : true) : never

/** Only a single id looks into its plugin: a union of all would make the compiler work out the type of each. */
type Loaded<Extension, Written, Id> = unknown extends Written
  ? Extension
  : true extends IsUnion<Id>
    ? Extension
    : KnownOr<Member<Written, Id, unknown>, Extension>

/** The fields that hold a function, and `undefined` where the extension is itself one. */
type Callable<Extension> = unknown extends Extension
  ? string | undefined
  : Extension extends AnyFunction
    ? undefined
    : { [K in keyof Extension]-?: NonNullable<Extension[K]> extends AnyFunction ? K : never }[keyof Extension]

type FunctionAt<Extension, Field> = Field extends keyof Extension ? NonNullable<Extension[Field]> : Extension
type Signature<F> =
  KnownOr<F, (...args: any[]) => unknown> extends infer Known extends AnyFunction ? Known : AnyFunction

/** The extensions of one kind, in registry order. For an open kind, `Written` maps each id to its own type. */
export interface Table<T extends KindTypes = KindTypes, Written = unknown> extends Iterable<Entry<T>> {
  readonly size: number
  /** The same array each time, until the listeners of `host.subscribe` are called. */
  list(): readonly Entry<T>[]
  /** Whether the id is in the table. It narrows a string to the table's ids. */
  has(id: string): id is T['id']
  /** Throws `UNKNOWN_EXTENSION`, with the nearest id, if there is no such entry. */
  get(id: T['id']): Entry<T>
  /** Loads an extension's code, and gives the author's own object. Defaults are on `data`, not here. */
  load<Id extends T['id']>(id: Id): Promise<Loaded<T['extension'], Written, Id>>
  /**
   * Loads an extension and calls one of its functions, keeping `this`. A throw, a time-out or a result that fails
   * `returns` is a `PluginError`. `field` is `undefined` where the extension is itself the function.
   */
  invoke<
    Field extends Callable<T['extension']>,
    Result = Awaited<ReturnType<Signature<FunctionAt<T['extension'], Field>>>>,
  >(
    id: T['id'],
    field: Field,
    args: Readonly<Parameters<Signature<FunctionAt<T['extension'], Field>>>>,
    options?: InvokeOptions<Result>,
  ): Promise<Settled<Result>>
}
