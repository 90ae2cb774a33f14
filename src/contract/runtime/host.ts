import type { PluginError } from '../../runtime/error.ts'
import type { JsonSchema } from '../json-schema.ts'

/** What the registry knows of one plugin. */
export interface PluginInfo<Name extends string = string> {
  readonly name: Name
  /** Nothing for a built-in. */
  readonly namespace?: string
  readonly version?: string
  readonly description?: string
  /** Nothing for a built-in. */
  readonly apiVersion?: number | string
  readonly source: 'builtin' | 'local' | 'package'
  readonly options: Readonly<Record<string, unknown>>
  /** The JSON Schema of its options, if it has one, for a settings page to be built from. */
  readonly optionsSchema?: JsonSchema
  /** Its own source files, relative to the root. A client build has none, nor has one whose side is unknown. */
  readonly files?: readonly string[]
}

/** The plugins, in registry order. */
export interface Plugins<Name extends string = string> {
  list(): readonly PluginInfo<Name>[]
  /** With those that are disabled at run time, for a settings page. */
  all(): readonly (PluginInfo<Name> & { readonly enabled: boolean })[]
  /** Whether there is such a plugin. It narrows a string to the plugins' names. */
  has(name: string): name is Name
  /** Throws, with the nearest name, if there is no such plugin. */
  get(name: Name): PluginInfo<Name>
}

/** What a plugin's lifecycle members and hooks get. */
export interface Context<Api = unknown, Options = Record<string, unknown>> {
  /** What the host passed to `start`. */
  readonly api: Api
  /** The plugin's options, merged and validated. */
  readonly options: Options
  readonly plugin: PluginInfo
  /** Aborts when the plugin is torn down. */
  readonly signal: AbortSignal
  /** Runs `cleanUp` when the plugin is torn down. */
  readonly defer: (cleanUp: () => unknown) => void
  /** Loads one of the plugin's own extensions, even during `setup`. `kind` is for a bare id that two kinds have. */
  readonly load: <Extension = any>(id: string, kind?: string) => Promise<Extension>
}

/** What a plugin's `health` returns. Other keys are passed on. */
export interface HealthReport {
  readonly ok: boolean
  readonly message?: string
  readonly [detail: string]: unknown
}

/** How one plugin is doing. */
export interface Health<Name extends string = string> extends HealthReport {
  readonly plugin: Name
}

/** In milliseconds. */
export interface Timeouts {
  /** @default 30_000 */
  readonly setup?: number
  /** @default 10_000 */
  readonly teardown?: number
  /** @default 5_000 */
  readonly health?: number
  /** @default 5_000 */
  readonly hooks?: number
}

/** `Ids` maps each kind to its ids. */
export interface StartOptions<Api = unknown, Name extends string = string, Ids = Record<string, string>> {
  /** What plugins get as `context.api`. */
  readonly api?: Api
  /** Each plugin's options, by its name. Each key replaces the same key from the config. */
  readonly options?: { readonly [N in Name]?: object }
  /** What to leave out: `plugins` by name, and ids under the name of their kind. */
  readonly disable?: { readonly plugins?: readonly Name[] } & { readonly [Kind in keyof Ids]?: readonly Ids[Kind][] }
  readonly timeouts?: Timeouts
  /** Gets the errors that no caller waits for, such as a teardown's or an event hook's. By default they are logged. */
  readonly onError?: (error: PluginError) => void
}

/** Starts and stops the plugins. `start`, `stop` and `reload` run one at a time. */
export interface Host<Api = unknown, Name extends string = string, Ids = Record<string, string>> {
  /** The contract's. */
  readonly apiVersion: number | string
  /** Validates options, then runs each `setup` in order. If one fails, what had started is torn down. */
  start(options?: StartOptions<Api, Name, Ids>): Promise<void>
  /** Tears the plugins down in reverse order. It finishes even where a teardown throws. */
  stop(): Promise<void>
  /** Restarts a plugin and those that depend on it. It can change its options, or switch it on or off. */
  reload(name: Name, changes?: { readonly options?: object; readonly enabled?: boolean }): Promise<void>
  /** One report for each plugin. It never rejects. */
  health(): Promise<readonly Health<Name>[]>
  /** The context that the plugin's own lifecycle members and hooks get. */
  context(name: Name): Context<Api>
  /** Calls `listener` after each start, stop, reload and hot swap, until the function that it returns is called. */
  subscribe(listener: () => void): () => void
}
