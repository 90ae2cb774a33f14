import type { RspackPluginInstance } from '@rspack/core'
import { createUnplugin } from 'unplugin'
import { registryFactory } from './bundlers/factory.ts'
import { webpackAdapter } from './bundlers/webpack/index.ts'
import type { RegistryOptions } from './contract/config.ts'

const registry: (options?: RegistryOptions) => RspackPluginInstance = createUnplugin(
  registryFactory(webpackAdapter),
).rspack

export default registry
export type { RegistryOptions }
