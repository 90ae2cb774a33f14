import type { Plugin } from 'rolldown'
import { rolldownPlugin } from './bundlers/rolldown.ts'
import type { RegistryOptions } from './contract/config.ts'

const registry: (options?: RegistryOptions) => Plugin = rolldownPlugin

export default registry
export type { RegistryOptions }
