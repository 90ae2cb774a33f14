import type { Plugin } from 'rollup'
import { rollupPlugin } from './bundlers/rollup/index.ts'
import type { RegistryOptions } from './contract/config.ts'

const registry: (options?: RegistryOptions) => Plugin = rollupPlugin

export default registry
export type { RegistryOptions }
