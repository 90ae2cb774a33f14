import type { UnpluginFactory, UnpluginOptions } from 'unplugin'
import type { RegistryOptions } from '../contract/config.ts'

export const NAME = 'unplugin-registry'

/** The hooks that fit one bundler. */
export type Adapter = (options: RegistryOptions | undefined) => Omit<UnpluginOptions, 'name'>

export const registryFactory =
  (adapt: Adapter): UnpluginFactory<RegistryOptions | undefined, false> =>
  (options) => ({ name: NAME, enforce: 'pre', ...adapt(options) })
