import type { Plugin } from 'rollup'
import { createUnplugin } from 'unplugin'
import { registryFactory } from './bundlers/factory.ts'
import { rollupAdapter } from './bundlers/rollup/index.ts'
import type { RegistryOptions } from './contract/config.ts'

const registry: (options?: RegistryOptions) => Plugin = createUnplugin(registryFactory(rollupAdapter)).rollup

export default registry
export type { RegistryOptions }
