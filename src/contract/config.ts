import type { Json } from '../shared/json.ts'
import type { EventDefinition, Side } from './events.ts'
import type { CodeField, DataField, Fields, RefField } from './fields.ts'
import type { Settled } from './utilities.ts'

/** A sort of thing that plugins can add. `{}` is an open kind: functions are code, and the rest is data. */
export interface KindDefinition {
  /** The fields of an extension, or one `data()`, `fn()` or `code()` for the whole of it. */
  readonly shape?: Fields | DataField | CodeField
  /** A pattern that the names of extensions must match. */
  readonly names?: RegExp
  /** Whether an id is the bare name, unique over all plugins, in place of `<namespace>/<kind>/<name>`. */
  readonly flat?: boolean
  /**
   * What a second claim on an id does. `'override'` allows one that says `overrides`. With `'replace'`, which is for
   * flat kinds, the later plugin wins without saying so.
   *
   * @default 'refuse'
   */
  readonly collisions?: 'refuse' | 'override' | 'replace'
  /** What an extension declares that it can do. One that lacks a required capability is left out, with a warning. */
  readonly capabilities?: Readonly<Record<string, 'required' | 'advisory'>>
  /** Whether only the host's `builtins` may add to it. */
  readonly builtinOnly?: boolean
  /** The one side whose bundle gets its data and its code. */
  readonly only?: Side
  /** A module of checks for `conform`, each `(extension, fixture) => void`, that throw on failure. */
  readonly conformance?: string
  /** Names that it used to have. A plugin that still uses one is told the new name. */
  readonly formerly?: readonly string[]
}

type DataFields = Readonly<Record<string, DataField | RefField>>

interface ConfigsDefinition {
  /** The fields of a shared config. Each is optional there. */
  readonly shape: DataFields
  /** The fields that only a manifest has. */
  readonly manifest?: DataFields
}

type KindDefinitions = Readonly<Record<string, KindDefinition>>
type EventDefinitions = Readonly<Record<string, EventDefinition>>
type LifecycleMember = 'setup' | 'teardown' | 'health'

/** What a host promises to plugins, and asks of them. */
export interface HostContract<
  Kinds = KindDefinitions,
  Events = EventDefinitions,
  Configs = ConfigsDefinition,
  Api = unknown,
  Requires = LifecycleMember,
> {
  /** The contract's version, which each plugin's `meta.apiVersion` must accept. An integer N means `N.0.0`. */
  readonly apiVersion: number | string
  /** What plugins can add. Each name is a key of a plugin, and an export of `virtual:plugins`. */
  readonly kinds: Kinds
  /** The host's name. Installed packages offer themselves under it, in `pluginEntries`. */
  readonly name?: string
  /** The host's own plugin modules, whose ids are bare names. In a published contract, package subpaths. */
  readonly builtins?: readonly string[]
  /** The events that plugins can hook into, each a `gate()` or an `event()`. */
  readonly hooks?: Events
  /** What plugins can offer as shared configs, for a manifest to extend. */
  readonly configs?: Configs
  /** `code<Api>()`: the type of what the host hands to plugins, as `context.api`. */
  readonly api?: CodeField<Api>
  /** The lifecycle members that each plugin must have. */
  readonly requires?: readonly Requires[]
  /** What plugin code may not reach for. It catches mistakes, and is no sandbox. */
  readonly forbid?: { readonly imports?: readonly string[]; readonly globals?: readonly string[] }
}

type Folder =
  | string
  | {
      /** A path or a glob. `~` is the home folder. */
      readonly path: string
      /** Whether it may be missing. */
      readonly optional?: boolean
      /** Whether its plugins fail the build until they are acknowledged, as installed packages do. */
      readonly acknowledge?: boolean
    }

interface ListedPlugin {
  /** A path or a package name. */
  readonly from: string
  /** `false` leaves it out. */
  readonly enabled?: boolean
  /** Its options. They are inlined in the bundle, so pass secrets to `host.start`. */
  readonly options?: object
}

/** Where one project finds its plugins, and how it builds them. */
export interface ProjectSettings<Kind extends PropertyKey = string> {
  /** What paths are relative to. By default, the bundler's root. */
  readonly root?: string
  /**
   * The folders of plugins. Each script directly in one is a plugin, and so is each subfolder's index file.
   *
   * @default ['src/plugins']
   */
  readonly dirs?: readonly Folder[]
  /** More plugins, by path or by package name. They come after those of `dirs`. */
  readonly plugins?: readonly (string | ListedPlugin)[]
  /**
   * Whether to take the direct dependencies that offer themselves to this host.
   *
   * @default true
   */
  readonly packages?: boolean
  /** Folders whose plugins come last, and have the last word on overrides. */
  readonly after?: readonly Folder[]
  /** What to leave out: `plugins` by name, and ids under the name of their kind. */
  readonly disable?: { readonly [Key in Kind | 'plugins']?: readonly string[] }
  /** Each plugin's options, by its name. They are inlined in the bundle, so pass secrets to `host.start`. */
  readonly options?: Readonly<Record<string, object>>
  /**
   * Whether an installed plugin fails the build until `unplugin-registry acknowledge` has recorded it.
   *
   * @default true
   */
  readonly acknowledge?: boolean
  /**
   * What each chunk of plugin code holds.
   *
   * @default 'plugin'
   */
  readonly split?: 'plugin' | 'kind' | 'extension'
  /** The side to build for. It is needed where `only` is used and the bundler's target doesn't say. */
  readonly side?: Side
  /** Names, and the source text that replaces each, as in esbuild: `{ __CHANNEL__: '"beta"' }`. By default, the bundler's. */
  readonly define?: Readonly<Record<string, Json>>
  /** Starts of import specifiers, and what replaces each. By default, the bundler's. */
  readonly alias?: Readonly<Record<string, string>>
  /** Export conditions. By default, the bundler's. */
  readonly conditions?: readonly string[]
  /**
   * Where the types go. `true` is `src/virtual-plugins.d.ts`, or the root if there is no `src`.
   *
   * @default true
   */
  readonly dts?: boolean | string
  /**
   * What the app imports. Each registry of a build needs its own.
   *
   * @default 'virtual:plugins'
   */
  readonly id?: string
}

/** The config as a user writes it. */
export type UserConfig = HostContract & ProjectSettings

type Without<Keys extends PropertyKey> = { readonly [K in Keys]?: never }

/** All that the bundler plugin takes where there is a config file. */
export interface ConfigLocation
  extends Pick<ProjectSettings, 'root' | 'side'>, Without<Exclude<keyof UserConfig, 'root' | 'side'>> {
  /** The config file. By default, `registry.config.{ts,mts,js,mjs}` in the root. */
  readonly config?: string
}

/** The bundler plugin's options: a whole config, or where to find one. */
export type RegistryOptions = (UserConfig & Without<'config'>) | ConfigLocation

/** An inferred type has whatever keys were written, so the unknown ones must be refused by name. */
type Exact<T, Known> = T & NoInfer<Without<Exclude<keyof T, keyof Known>>>
type ExactKinds<Kinds> = Kinds & NoInfer<{ readonly [K in keyof Kinds]: Exact<Kinds[K], KindDefinition> }>

type Settings<What, Kind extends PropertyKey> = What extends 'config' ? ProjectSettings<Kind> : unknown

type Definer<What extends 'contract' | 'config'> = <
  const Kinds extends KindDefinitions,
  Events extends EventDefinitions = {},
  Configs extends ConfigsDefinition = { readonly shape: {} },
  Api = unknown,
  Requires extends LifecycleMember = never,
>(
  definition: HostContract<ExactKinds<Kinds>, Events, Exact<Configs, ConfigsDefinition>, Api, Requires> &
    Settings<What, keyof Settled<Kinds>>,
) => HostContract<Settled<Kinds>, Settled<Events>, Settled<Configs>, Settled<Api>, Settled<Requires>> &
  Settings<What, string>

/**
 * Types a contract that a host publishes for outside authors. Its users write `defineConfig({ ...contract })`, and
 * its authors `satisfies Plugin<typeof contract>`.
 */
export const defineContract: Definer<'contract'> = (contract) => contract

/**
 * Types the default export of `registry.config.ts`: a contract, with this project's settings.
 *
 * @example
 * export default defineConfig({ apiVersion: 1, kinds: { commands: {} } })
 */
export const defineConfig: Definer<'config'> = (config) => config
