import { installedFolderOf, isInside } from '../../shared/paths.ts'
import type { Spelling } from '../generate.ts'
import { spelling } from '../rollup/modules.ts'

/**
 * An installed package goes by its bare name, as in the app's own code: only then is it prebundled or left to Node, and
 * so loaded once. Vite looks for that name from its own root. A linked package is source code to Vite.
 */
export const spellingFor = (viteRoot: string): Spelling => ({
  file: spelling.file,
  package(specifier, plugin, config) {
    if (!installedFolderOf(config.root, plugin.candidate.file)) return plugin.candidate.file
    return isInside(config.root, `${viteRoot}/`) ? specifier : spelling.package(specifier, plugin, config)
  },
})
