import type { RspackPluginInstance } from '@rspack/core'
import { createUnplugin } from 'unplugin'
import { webpackFactory } from './bundlers/webpack/index.ts'
import type { RegistryOptions } from './contract/config.ts'

const registry: (options?: RegistryOptions) => RspackPluginInstance = createUnplugin(webpackFactory).rspack

export default registry
export type { RegistryOptions }
