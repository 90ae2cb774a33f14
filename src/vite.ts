import { createUnplugin } from 'unplugin'
import type { Plugin } from 'vite'
import { registryFactory } from './bundlers/factory.ts'
import { viteAdapter } from './bundlers/vite/index.ts'
import type { RegistryOptions } from './contract/config.ts'

const registry: (options?: RegistryOptions) => Plugin = createUnplugin(registryFactory(viteAdapter)).vite

export default registry
export type { RegistryOptions }
