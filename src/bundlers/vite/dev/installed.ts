import type { GoodBuild } from '../../../project/build.ts'
import { statOf } from '../../../project/probes.ts'
import { statPrint } from '../../../project/questions.ts'
import { installedFolderOf } from '../../../shared/paths.ts'

/** The plugins that come from installed packages, by name, each with a fingerprint of its copy. */
export type Installed = ReadonlyMap<string, { readonly print: string; readonly isModule: boolean }>

export const installedIn = ({ root, model }: GoodBuild): Installed =>
  new Map(
    model.plugins
      .filter(({ candidate }) => installedFolderOf(root, candidate.file))
      .map(({ meta, module, candidate }) => [
        meta.name,
        { print: `${meta.version} ${statPrint(statOf(candidate.file))}`, isModule: module.exportForm === 'default' },
      ]),
  )

/**
 * Whether what Vite settled at its start no longer holds: it would keep a changed package's old prebundle, and leave a
 * server's new package to Node, where it can't import the registry.
 */
export const outdates = (before: Installed, after: Installed, consumer: 'client' | 'server'): boolean =>
  [...after].some(([name, { print, isModule }]) => {
    const known = before.get(name)
    return known ? known.print !== print : consumer === 'server' && isModule
  })
