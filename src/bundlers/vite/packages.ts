import type { Config } from '../../compiler/config.ts'
import { createFiles } from '../../project/files.ts'
import type { Files } from '../../shared/files.ts'
import { isRecord } from '../../shared/json.ts'
import { manifestIn } from '../../shared/manifest.ts'
import { inFolder, packageNameOf, upwardsFrom } from '../../shared/paths.ts'
import { NAME } from '../ids.ts'

type Manifest = Readonly<Record<string, unknown>>

const dependenciesOf = (manifest: Manifest, fields: readonly string[]): string[] =>
  fields.flatMap((field) => (isRecord(manifest[field]) ? Object.keys(manifest[field]) : []))

const hasModules = ({ type, exports, main }: Manifest): boolean =>
  type === 'module' || /"import":|\.mjs"/.test(JSON.stringify([exports, main]))

function manifestOf(name: string, root: string, files: Files): Manifest | undefined {
  for (const folder of upwardsFrom(root)) {
    const manifest = manifestIn(files.read(inFolder(folder, `node_modules/${name}/package.json`)))
    if (manifest) return manifest
  }
  return undefined
}

/**
 * The installed packages that may import the registry, as plugins or as hosts. Node could not resolve that import, so
 * Vite must not leave them to it. CommonJS ones stay with Node, since Vite's dev server can't run them.
 */
export function packagesToInline({ root, plugins, contract }: Config): string[] {
  const files = createFiles({ root })
  const named = new Set([...contract.builtins, ...plugins.map(({ from }) => from)].map(packageNameOf))
  const project = files.packageOf(inFolder(root, 'package.json'))?.manifest ?? {}
  const declared = dependenciesOf(project, ['dependencies', 'devDependencies', 'optionalDependencies'])
  return [...new Set([...named, ...declared])].filter((name) => {
    const manifest = /^[./]/.test(name) ? undefined : manifestOf(name, root, files)
    if (!manifest || !hasModules(manifest)) return false
    const usesUs = dependenciesOf(manifest, ['dependencies', 'peerDependencies']).includes(NAME)
    return named.has(name) || usesUs || 'pluginEntries' in manifest
  })
}
