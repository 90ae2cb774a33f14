import { fromRoot, installedFolderOf, isInside } from '../../shared/paths.ts'
import type { Spelling } from '../generate.ts'
import { SLICE_QUERY } from '../ids.ts'
import { spelling } from '../rollup/modules.ts'

export function spellingFor(viteRoot: string): Spelling {
  // Vite looks for any absolute path under its root first, with each extension in turn. It never sees a slice's.
  const file = (path: string): string =>
    isInside(viteRoot, path) && !SLICE_QUERY.test(path) ? `/${fromRoot(viteRoot, path)}` : path
  return {
    file,
    // An installed package goes by its bare name, as in the app's own code: only then is it prebundled or left to Node,
    // and so loaded once. Vite looks for that name from its own root. A linked package is source code to Vite.
    package(specifier, plugin, config) {
      if (!installedFolderOf(config.root, plugin.candidate.file)) return file(plugin.candidate.file)
      return isInside(config.root, `${viteRoot}/`) ? specifier : spelling.package(specifier, plugin, config)
    },
  }
}
