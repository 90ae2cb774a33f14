import { inFolder, upwardsFrom } from '../shared/paths.ts'
import { statOf } from './probes.ts'

/** In the nearest `node_modules`. A project that has none gets no cache. */
export function cacheFolderOf(root: string): string | undefined {
  const store = [...upwardsFrom(root)]
    .map((folder) => inFolder(folder, 'node_modules'))
    .find((folder) => statOf(folder))
  return store && `${store}/.cache/unplugin-registry`
}
