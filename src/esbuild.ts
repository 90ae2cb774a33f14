import type { Plugin } from 'esbuild'
import { esbuildPlugin } from './bundlers/esbuild/index.ts'
import type { RegistryOptions } from './contract/config.ts'

const registry: (options?: RegistryOptions) => Plugin = esbuildPlugin

export default registry
export type { RegistryOptions }
