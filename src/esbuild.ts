import type { Plugin } from 'esbuild'
import { createUnplugin } from 'unplugin'
import { registryFactory } from './bundlers/factory.ts'
import { esbuildAdapter } from './bundlers/esbuild/index.ts'
import type { RegistryOptions } from './contract/config.ts'

const registry: (options?: RegistryOptions) => Plugin = createUnplugin(registryFactory(esbuildAdapter)).esbuild

export default registry
export type { RegistryOptions }
