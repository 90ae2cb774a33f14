import { createUnplugin } from 'unplugin'
import type { WebpackPluginInstance } from 'webpack'
import { webpackFactory } from './bundlers/webpack/index.ts'
import type { RegistryOptions } from './contract/config.ts'

const registry: (options?: RegistryOptions) => WebpackPluginInstance = createUnplugin(webpackFactory).webpack

export default registry
export type { RegistryOptions }
