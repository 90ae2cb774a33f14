import { createUnplugin } from 'unplugin'
import type { WebpackPluginInstance } from 'webpack'
import { registryFactory } from './bundlers/factory.ts'
import { webpackAdapter } from './bundlers/webpack/index.ts'
import type { RegistryOptions } from './contract/config.ts'

const registry: (options?: RegistryOptions) => WebpackPluginInstance = createUnplugin(
  registryFactory(webpackAdapter),
).webpack

export default registry
export type { RegistryOptions }
