import type { Configs } from '../contract/runtime/configs.ts'
import type { Resolve } from './deferred/manifest.ts'
import { download, kit, type Deferred } from './kit.ts'
import type { Registry } from './registry.ts'

export interface ConfigsContents {
  readonly manifests: Deferred<{ readonly default: Resolve }>
}

export const createConfigs = (registry: Registry, contents: ConfigsContents): Configs => ({
  resolve: async (manifest) => (await download(contents.manifests)).default(kit, manifest, registry.hides),
})
