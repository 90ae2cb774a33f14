import type { Plugin } from 'rolldown'
import { createUnplugin } from 'unplugin'
import { registryFactory } from './bundlers/factory.ts'
import { rolldownAdapter } from './bundlers/rolldown.ts'
import type { RegistryOptions } from './contract/config.ts'

const registry: (options?: RegistryOptions) => Plugin = createUnplugin(registryFactory(rolldownAdapter)).rolldown

export default registry
export type { RegistryOptions }
