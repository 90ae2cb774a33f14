import type { StandardSchemaV1 } from '@standard-schema/spec'
import type { HostContract } from './config.ts'
import type { EventDefinition, Side } from './events.ts'
import type { CodeField, Field, JsonSchema } from './fields.ts'
import type { Verdict } from './runtime/hooks.ts'
import type { Context, HealthReport } from './runtime/host.ts'
import type { Written, WrittenValue } from './shapes.ts'
import type { Awaitable, Empty, Flat, Frozen, Member } from './utilities.ts'

/** The little that these types ask of a contract, so that one written with no `defineContract` will do. */
type AnyContract = { readonly kinds: object }

export type ApiOf<C> = Member<C, 'api', CodeField> extends CodeField<infer Api> ? Api : unknown
export type EventsOf<C> = Member<C, 'hooks', Empty>
export type ConfigFieldsOf<C, Part extends 'shape' | 'manifest'> = Member<Member<C, 'configs', Empty>, Part, Empty>
export type CapabilitiesOf<Kind> = { readonly [Name in keyof Member<Kind, 'capabilities', Empty>]?: boolean }

interface BuiltinMeta {
  /** No two plugins share it. It may be a package's name. */
  readonly name: string
  /** By default, a package's own. */
  readonly version?: string
  readonly description?: string
  /** The names of plugins that must be present. They are set up first, and torn down last. */
  readonly dependsOn?: readonly string[]
  /** As `dependsOn`, for those of them that are present. */
  readonly optionalDependsOn?: readonly string[]
  /** The names of plugins that must be absent. */
  readonly conflictsWith?: readonly string[]
  /** Run `setup` on first use, not at `host.start`. */
  readonly lazy?: boolean
  /** The one side whose bundle gets the plugin. */
  readonly only?: Side
}

interface Meta extends BuiltinMeta {
  /** The start of its ids, which are `<namespace>/<kind>/<name>`. No two plugins share it. A built-in has none. */
  readonly namespace: string
  /** The contracts that it works with. An integer N accepts any `N.x.y`, and a string is a semver range. */
  readonly apiVersion: number | string
}

interface Reserved<Kind> {
  /** The id that this extension takes over. It gets none of its own. */
  readonly overrides?: string
  /** Which of the kind's capabilities it has. */
  readonly capabilities?: CapabilitiesOf<Kind>
}

/** An extension of a kind with no shape. */
export interface OpenExtension {
  [field: string]: any
}

type WithReserved<Value, Kind> = Value extends readonly unknown[]
  ? Value
  : Value extends object
    ? Value & Reserved<Kind>
    : Value

export type ExtensionOf<Kind> = Kind extends { readonly shape: infer Shape }
  ? Shape extends Field
    ? WithReserved<WrittenValue<Shape>, Kind>
    : Flat<Written<Shape> & Reserved<Kind>>
  : OpenExtension & Reserved<Kind>

/**
 * One extension of the kind `K`, as its author writes it and as `load()` gives it.
 *
 * @example
 * export const search = { description: 'Search', execute } satisfies Extension<typeof contract, 'tools'>
 */
export type Extension<C extends AnyContract, K extends keyof C['kinds']> = ExtensionOf<C['kinds'][K]>

interface HookOn<Name, Input, Result, PluginContext> {
  /** The event, from the contract's `hooks`. */
  readonly on: Name
  /** Names joined by `|`, one of which the event's subject must be, in any case. By default `'*'`, for every call. */
  readonly match?: string
  readonly run: (input: Input, context: PluginContext) => Result
}

type Hook<Events, PluginContext> = {
  [Name in keyof Events]: Events[Name] extends EventDefinition<infer Input, infer Role>
    ? HookOn<Name, Input, Role extends 'gate' ? Awaitable<Verdict<Input> | void> : unknown, PluginContext>
    : never
}[keyof Events]

interface Lifecycle<PluginContext> {
  /** Runs at `host.start`, before any of the plugin's extensions is handed out. */
  readonly setup?: (context: PluginContext) => unknown
  /** Runs at `host.stop`, and before a reload. */
  readonly teardown?: (context: PluginContext) => unknown
  /** Answers `host.health()`. */
  readonly health?: (context: PluginContext) => Awaitable<HealthReport>
}

interface Members<C, Options, PluginContext> extends Lifecycle<PluginContext> {
  /** Who the plugin is. Only one of the host's built-ins goes without `namespace` and `apiVersion`. */
  readonly meta: Meta | (BuiltinMeta & { readonly namespace?: never; readonly apiVersion?: never })
  /** Its hooks, each under a name of its choice. */
  readonly hooks?: Readonly<Record<string, Hook<EventsOf<C>, PluginContext>>>
  /** The shared configs that it offers, by name. */
  readonly configs?: Readonly<Record<string, Partial<Written<ConfigFieldsOf<C, 'shape'>>>>>
  /** What the host's user may set. The result is `context.options`. */
  readonly options?: {
    readonly defaults?: Partial<Frozen<Options>>
    /** A JSON Schema is applied at build time, and a Standard Schema when the plugin loads. */
    readonly schema?: StandardSchemaV1<any, Options> | (JsonSchema & { readonly '~standard'?: never })
  }
}

type Tables<C extends AnyContract> = { readonly [K in keyof C['kinds']]?: Readonly<Record<string, Extension<C, K>>> }

/** Nothing for a list that was widened to `string[]`, which no longer says. */
type RequiresOf<C> =
  C extends Pick<HostContract<unknown, unknown, unknown, unknown, infer Name>, 'requires'>
    ? string extends Name
      ? never
      : Name & keyof Lifecycle<unknown>
    : never

/**
 * A plugin for the contract `C`. `Options` is the type of `context.options`.
 *
 * @example
 * export default { meta, tools: { search } } satisfies Plugin<typeof contract>
 */
export type Plugin<C extends AnyContract, Options = Record<string, any>> = Members<
  C,
  Options,
  Context<ApiOf<C>, Options>
> &
  Tables<C> &
  Required<Pick<Lifecycle<Context<ApiOf<C>, Options>>, RequiresOf<C>>>
