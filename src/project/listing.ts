import type { Config } from '../compiler/config.ts'
import type { Model, Plugin } from '../compiler/model.ts'
import type { Json } from '../shared/json.ts'
import { fromRoot } from '../shared/paths.ts'

/** The registry, as `list --json` prints it. */
export interface Listing {
  readonly apiVersion: number | string
  readonly plugins: readonly {
    readonly name: string
    readonly namespace?: string
    readonly version?: string
    readonly source: Plugin['source']
    readonly file: string
  }[]
  readonly extensions: readonly {
    readonly id: string
    readonly kind: string
    readonly plugin: string
    readonly data: Json
  }[]
  readonly skipped: readonly { readonly what: string; readonly reason: string }[]
}

export const listingOf = (
  { plugins, tables, skipped }: Model,
  { contract, root }: Config,
  onlyKind?: string,
): Listing => ({
  apiVersion: contract.apiVersion,
  plugins: plugins.map(({ meta: { name, namespace, version }, source, candidate }) => ({
    name,
    namespace,
    version,
    source,
    file: fromRoot(root, candidate.file),
  })),
  extensions: [...tables]
    .filter(([kind]) => (onlyKind ?? kind) === kind)
    .flatMap(([kind, entries]) =>
      entries.map(({ id, plugin, extension }) => ({ id, kind, plugin: plugin.meta.name, data: extension.data })),
    ),
  skipped: skipped.map(({ what, reason }) => ({ what, reason })),
})
