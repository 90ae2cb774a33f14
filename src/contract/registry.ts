import type { ApiOf, CapabilitiesOf, ConfigFieldsOf, EventsOf, ExtensionOf, OpenExtension } from './plugin.ts'
import type { Configs } from './runtime/configs.ts'
import type { Hooks } from './runtime/hooks.ts'
import type { Host, Plugins } from './runtime/host.ts'
import type { Table } from './runtime/table.ts'
import type { DataOf, EagerOf, SharedDataOf } from './shapes.ts'
import type { Empty, Flat, Member } from './utilities.ts'

/** What a generated d.ts says of one project. Every other type of its registry is worked out from this. */
interface Findings {
  readonly contract: { readonly kinds: object }
  readonly plugins: string
  /** Each kind's ids. */
  readonly ids: object
  /** For each open kind: `data`, which fits all of its entries, and `written`, which maps each id to its own type. */
  readonly open: object
}

type KindOf<F extends Findings, K> = Member<F['contract']['kinds'], K, Empty>
type OpenPart<F extends Findings, K, Part> = Member<Member<F['open'], K, Empty>, Part, unknown>

interface TypesOf<F extends Findings, K extends keyof F['ids']> {
  readonly kind: K & string
  readonly id: F['ids'][K] & string
  readonly plugin: F['plugins']
  readonly data: KindOf<F, K> extends { readonly shape: infer Shape } ? DataOf<Shape, F['ids']> : OpenPart<F, K, 'data'>
  readonly eager: KindOf<F, K> extends { readonly shape: infer Shape } ? EagerOf<Shape> : Empty
  readonly capabilities: CapabilitiesOf<KindOf<F, K>>
  readonly extension: K extends keyof F['open'] ? OpenExtension : ExtensionOf<KindOf<F, K>>
}

/**
 * Inference walks into type arguments. Behind this name it never reaches `written`, where it would work out the type of
 * every plugin, and go in a circle on one that lists its own table.
 */
interface TableOf<F extends Findings, K extends keyof F['ids']> extends Table<
  TypesOf<F, K>,
  OpenPart<F, K, 'written'>
> {}

type ConfigOf<F extends Findings> = Flat<
  SharedDataOf<ConfigFieldsOf<F['contract'], 'shape'>, F['ids']> &
    DataOf<ConfigFieldsOf<F['contract'], 'manifest'>, F['ids']>
>

/** The exports of `virtual:plugins`. */
export type Registry<F extends Findings> = { readonly [K in keyof F['ids']]: TableOf<F, K> } & {
  readonly plugins: Plugins<F['plugins']>
  readonly host: Host<ApiOf<F['contract']>, F['plugins'], F['ids']>
  readonly hooks: Hooks<EventsOf<F['contract']>, F['plugins']>
  readonly configs: Configs<ConfigOf<F>>
}

/** The config's own type, unless it has none or has lost the names of its kinds. */
export type ContractOr<Config, Resolved> = [Config] extends [{ readonly kinds: infer Kinds extends object }]
  ? [unknown] extends [Config]
    ? Resolved
    : string extends keyof Kinds
      ? Resolved
      : Config
  : Resolved

/** One extension's type, from the type of its plugin's module. It is `unknown` where the module has no types. */
export type WrittenIn<Module, Kind, Name> = Member<Member<PluginIn<Module>, Kind, unknown>, Name, unknown>

/** Node puts CommonJS under `default`, where a compiled module has a `default` of its own. */
type PluginIn<Export> = [Export] extends [{ readonly meta: unknown }]
  ? Export
  : Export extends () => infer Made
    ? Made
    : Export extends { readonly default: infer Inner }
      ? PluginIn<Inner>
      : unknown
