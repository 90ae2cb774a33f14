import type { Plugin } from 'vite'
import { vitePlugin } from './bundlers/vite/index.ts'
import type { RegistryOptions } from './contract/config.ts'

const registry: (options?: RegistryOptions) => Plugin = vitePlugin

export default registry
export type { RegistryOptions }
