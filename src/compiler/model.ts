import type { Side } from '../contract/events.ts'
import type { JsonSchema } from '../contract/fields.ts'
import type { Problem } from '../diagnostics/problem.ts'
import type { Span } from '../shared/files.ts'
import type { Json, JsonObject } from '../shared/json.ts'
import type { Assembly, Original } from '../slicer/source-map.ts'
import type { LifecycleMember } from './config.ts'

/** What a phase gives. A user's mistake is returned; only our own bugs throw. */
export interface Outcome<T> {
  readonly value: T
  readonly problems: readonly Problem[]
}

/** The finished registry, for one side. Plain data: everything that is emitted or printed comes from it. */
export interface Model {
  /** In registry order. */
  readonly plugins: readonly Plugin[]
  /** Every kind of the contract, with its entries in registry order. */
  readonly tables: ReadonlyMap<string, readonly Entry[]>
  readonly skipped: readonly Skip[]
}

export type Layer = 'builtins' | 'dirs' | 'plugins' | 'packages' | 'after'

/** A module that should be a plugin. */
export interface Candidate {
  /** A real path. */
  readonly file: string
  readonly layer: Layer
  /** The bare specifier that found it, if one did. Generated code imports it by that. */
  readonly specifier?: string
  /** The link in a plugin folder that led to it, if one did. */
  readonly foundAt?: string
  /** From its entry in `plugins`, like `options`. */
  readonly isSwitchedOff?: boolean
  readonly options?: JsonObject
}

export interface Plugin {
  readonly candidate: Candidate
  /** The same object for as long as the plugin's inputs stay the same, so it can key a cache. */
  readonly module: PluginModule
  readonly meta: Meta
  readonly source: 'builtin' | 'local' | 'package'
  /** The names of the plugins in the model that it comes behind: `dependsOn`, and the optional ones that are there. */
  readonly after: readonly string[]
  /** Defaults, then the config's layers, before any schema has seen them. */
  readonly givenOptions: JsonObject
  /** `givenOptions` with a JSON Schema's defaults applied. */
  readonly options: JsonObject
  /** Whether `options` can't be used until they are validated at run time. */
  readonly optionsPending: boolean
}

/** All that one module says, checked against the contract, with what belongs to the other side left out. */
export interface PluginModule {
  /** Nothing if it is too broken to have a name. */
  readonly meta?: Meta
  /** Whether it has errors. It then keeps what could be read, so that others get no errors on its account. */
  readonly isBroken: boolean
  /** Set where errors hide its name or some of its extensions: what its text suggests that it is called. */
  readonly partial?: { readonly names: readonly string[]; readonly namespace?: string }
  /** The module that made the plugin: another one, where the candidate only re-exports it. */
  readonly origin: string
  readonly exportForm: 'default' | 'commonjs' | 'commonjs-default'
  /** Whether the export is a function that gives the plugin. */
  readonly isFactory: boolean
  readonly extensions: readonly Extension[]
  readonly hooks: readonly Hook[]
  readonly configs: readonly SharedConfig[]
  readonly lifecycle: readonly LifecycleMember[]
  readonly options?: OptionsSpec
  /** The extensions that belong to the other side. */
  readonly elsewhere: readonly { readonly kind: string; readonly name: string }[]
  /** Whether its lifecycle and options were left on the server. */
  readonly staysOnServer: boolean
  /** Which of the two its hooks then go without, if it has either. */
  readonly leftOnServer?: 'setup' | 'options'
  /** Its own sources: the module, and what it reaches by import inside its package or the project. */
  readonly files: readonly string[]
  /** Nothing where neither `split`, `only` nor an eager field asks for one. */
  readonly cut?: Cut
}

export interface Meta {
  readonly name: string
  /** Nothing for a built-in. */
  readonly namespace?: string
  readonly apiVersion?: number | string
  readonly version?: string
  readonly description?: string
  readonly dependsOn: readonly Mention[]
  readonly optionalDependsOn: readonly Mention[]
  readonly conflictsWith: readonly Mention[]
  readonly lazy: boolean
  readonly only?: Side
  readonly nameAt: Span
  readonly namespaceAt?: Span
}

/** A name or an id, and where it was written. */
export interface Mention {
  readonly name: string
  readonly at: Span
}

export interface Reference extends Mention {
  readonly kind: string
}

export interface Extension {
  readonly kind: string
  /** Its key in the plugin. */
  readonly name: string
  readonly at: Span
  /** The schemas' output, with defaults. */
  readonly data: Json
  /** The fields of `data` that the author left to a default. */
  readonly defaulted?: readonly string[]
  /** What the author wrote, where a schema made something else of it. */
  readonly written?: Json
  /** The eager fields that it has, or `true` where the whole extension is eager. */
  readonly eager?: readonly string[] | true
  readonly capabilities?: Readonly<Record<string, boolean>>
  readonly overrides?: Mention
  readonly references?: readonly Reference[]
  /** The values of its `unique` fields. `field` is `''` where the whole extension is the data. */
  readonly claims?: readonly { readonly field: string; readonly value: Json; readonly at: Span }[]
}

/** An extension that has its place in a table. */
export interface Entry {
  readonly id: string
  readonly plugin: Plugin
  readonly extension: Extension
  readonly overridden?: Entry
}

export interface Hook {
  readonly name: string
  readonly at: Span
  readonly on: string
  /** Lower-case names, or nothing for `*`. */
  readonly match?: readonly string[]
}

export interface SharedConfig {
  readonly name: string
  readonly at: Span
  readonly data: JsonObject
  readonly references: readonly Reference[]
}

export interface OptionsSpec {
  readonly at: Span
  readonly defaults: JsonObject
  /** Where each default's value is written. */
  readonly defaultsAt: readonly Mention[]
  /** `code` is a Standard Schema, or any schema that can't be read: it is loaded with the plugin, and used then. */
  readonly schema?: { readonly type: 'json'; readonly schema: JsonSchema } | { readonly type: 'code' }
}

/** Something that was found and left out. */
export interface Skip {
  /** An id, a plugin's name or a root-relative path. */
  readonly what: string
  readonly reason: string
  readonly file?: string
  /** The ids that went with a plugin. */
  readonly ids?: readonly string[]
  /** Of a plugin that was left out whole. */
  readonly module?: PluginModule
}

/** How a plugin's module is loaded in parts, or why it can't be. */
export type Cut =
  | { readonly type: 'whole'; readonly reason: string; readonly at?: Span }
  | {
      readonly type: 'sliced'
      /** A slice imports another as `sliceSpecifier` spells it. */
      readonly slices: readonly Slice[]
      /** Stands in for the file where the app imports it, so that the app shares the slices' state. */
      readonly facade: Assembly
      /** What their source maps show. `withSourceMap` makes one. */
      readonly original: Original
      /**
       * The name of the slice that holds each part. That slice's default export has the plugin's own layout, with
       * just its parts in it. A part is `<kind>/<name>`, `hooks/<name>`, `eager`, or `lifecycle`, which has `options` too.
       */
      readonly parts: Readonly<Record<string, string>>
    }

export interface Source {
  readonly code: string
  /** A source map as JSON, whose one source is the file's base name. */
  readonly map: string
}

export interface Slice extends Assembly {
  /** Letters, digits, `_` and `-`. */
  readonly name: string
}
