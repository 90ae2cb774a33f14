import type { Config } from '../../compiler/config.ts'
import type { PluginModule } from '../../compiler/model.ts'
import { configIdOf, idOf } from '../../compiler/names.ts'
import { fromRoot } from '../../shared/paths.ts'
import type { FileChange, Standing } from './index.ts'

interface Addition {
  readonly what: string
  readonly detail: string
}

/** What someone should see of a held package or folder before they trust it. */
export interface Review {
  readonly name: string
  readonly version?: string
  readonly lockedVersion?: string
  readonly isNew: boolean
  readonly plugins: readonly { readonly name: string; readonly adds: readonly Addition[] }[]
  readonly files: readonly FileChange[]
}

function additionsOf(
  { meta, extensions, hooks, configs, lifecycle, isBroken }: PluginModule,
  { contract }: Config,
  verb: string,
): Addition[] {
  return [
    ...extensions.map(({ kind, name, overrides }) =>
      overrides
        ? { what: 'overrides', detail: `${overrides.name} (${kind})` }
        : { what: verb, detail: `${idOf(contract.kinds.get(kind)!, meta?.namespace, name)} (${kind})` },
    ),
    ...configs.map(({ name }) => ({ what: verb, detail: configIdOf(meta?.namespace, name) })),
    ...hooks.map(({ on, match }) => ({ what: 'hooks into', detail: match ? `${on}, for ${match.join('|')}` : on })),
    ...(lifecycle.length > 0 ? [{ what: 'runs', detail: lifecycle.join(', ') }] : []),
    ...(isBroken ? [{ what: 'has errors', detail: 'so it may add more than this' }] : []),
  ]
}

export const reviewOf = ({ name, seal, locked, plugins, changes }: Standing, config: Config): Review => ({
  name,
  version: seal.version,
  lockedVersion: locked?.version,
  isNew: !locked,
  plugins: plugins.map(({ candidate, module }) => ({
    name: module.meta?.name ?? fromRoot(config.root, candidate.file),
    adds: additionsOf(module, config, locked ? 'has' : 'adds'),
  })),
  files: changes,
})
