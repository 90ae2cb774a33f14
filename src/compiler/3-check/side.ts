import type { Side } from '../../contract/events.ts'
import type { Contract } from '../config.ts'
import type { PluginModule } from '../model.ts'

/** The plugin as one side may know it: the same object, if nothing in it belongs to the other. */
export function forSide(module: PluginModule, { kinds, events }: Contract, side: Side | undefined): PluginModule {
  if (!side) return module
  const isElsewhere = (only: Side | undefined): boolean => only !== undefined && only !== side
  const elsewhere = module.extensions.filter(({ kind }) => isElsewhere(kinds.get(kind)?.only))
  const hooks = module.hooks.filter(({ on }) => !isElsewhere(events.get(on)?.only))
  if (elsewhere.length === 0 && hooks.length === module.hooks.length) return module

  const staysOnServer = side === 'client'
  const leftOnServer = module.lifecycle.includes('setup') ? 'setup' : module.options && 'options'
  return {
    ...module,
    extensions: module.extensions.filter(({ kind }) => !isElsewhere(kinds.get(kind)?.only)),
    hooks,
    elsewhere: elsewhere.map(({ kind, name }) => ({ kind, name })),
    staysOnServer,
    ...(staysOnServer && { lifecycle: [], options: undefined, leftOnServer }),
  }
}
