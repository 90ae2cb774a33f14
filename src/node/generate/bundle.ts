import type { OnResolveArgs, OnResolveResult } from 'esbuild'
import { emitModules } from '../../compiler/5-emit/modules/index.ts'
import type { Plugin } from '../../compiler/model.ts'
import type { GoodBuild } from '../../project/build.ts'
import { loadEsbuild } from '../../project/esbuild.ts'
import { createFiles } from '../../project/files.ts'
import { fromRoot, inFolder, installedFolderOf, isInside, nameOf } from '../../shared/paths.ts'
import { readText } from '../hooks/script.ts'
import { OWN_FOLDER } from '../own-folder.ts'
import { type Layout, specifierOf } from './layout.ts'
import { sliceFileOf } from './slices.ts'

const OUTSIDE = 'outside:'
const GENERATED = 'generated:'
const RUNTIME = 'unplugin-registry/runtime'

/** Jest can't require an ES module. It then gets the class that the registry holds. */
const SHARED_ERROR_FOR_REQUIRE = `import { PluginError as Own } from 'own-error'
export let PluginError = Own
try { PluginError = require('${RUNTIME}').PluginError } catch {}`

/**
 * The generated modules and the runtime as one module, which imports the plugins from where they are. Having the
 * runtime inside spares Jest and tsc any setting for our package.
 */
export async function bundleRegistry({ model, config }: GoodBuild, layout: Layout): Promise<string> {
  const { folder, format } = layout
  const errorFile = inFolder(OWN_FOLDER, 'runtime/error.js')
  const ownFiles = createFiles({ root: OWN_FOLDER })
  const projectFiles = createFiles(config)

  function pluginSpecifier(plugin: Plugin, slice?: string): string {
    if (slice !== undefined) return specifierOf(layout, folder, sliceFileOf(layout, plugin, slice))
    const { file, specifier } = plugin.candidate
    const by = format === 'cjs' ? 'require' : 'import'
    const isFound = specifier && projectFiles.resolve(specifier, inFolder(folder, 'index.js'), by).type === 'file'
    return isFound ? specifier : specifierOf(layout, folder, file)
  }

  const modules = emitModules(model, config, {
    dev: false,
    moduleSpecifier: (name) => GENERATED + name,
    runtimeSpecifier: (file) => inFolder(OWN_FOLDER, `runtime/${file}.js`),
    pluginSpecifier: (plugin, slice) => OUTSIDE + pluginSpecifier(plugin, slice),
  })

  // esbuild writes each module's path into its output, so ours get names that are the same on any machine.
  function inside(file: string): OnResolveResult {
    const installed = installedFolderOf(OWN_FOLDER, file)
    const path =
      isInside(OWN_FOLDER, file) || !installed
        ? fromRoot(OWN_FOLDER, file)
        : nameOf(installed) + file.slice(installed.length)
    return { namespace: 'registry', path, pluginData: { file, contents: readText(file) } }
  }

  function resolve({ path, pluginData }: OnResolveArgs): OnResolveResult | undefined {
    if (path.startsWith(OUTSIDE)) return { path: path.slice(OUTSIDE.length), external: true }
    if (path === RUNTIME) return { path, external: true }
    if (path === 'own-error') return inside(errorFile)
    if (path.startsWith(GENERATED)) {
      const name = path.slice(GENERATED.length)
      return { namespace: 'registry', path: name || 'registry-index', pluginData: { contents: modules.get(name)?.() } }
    }
    const found = ownFiles.resolve(path, pluginData.file ?? errorFile, 'import')
    if (found.type !== 'file') return undefined
    if (found.file !== errorFile) return inside(found.file)
    if (format !== 'cjs') return { path: RUNTIME, external: true }
    return { namespace: 'registry', path: 'shared-error', pluginData: { contents: SHARED_ERROR_FOR_REQUIRE } }
  }

  const { outputFiles } = await loadEsbuild().build({
    entryPoints: [GENERATED],
    bundle: true,
    write: false,
    format: format === 'cjs' ? 'cjs' : 'esm',
    platform: format === 'cjs' ? 'node' : 'neutral',
    supported: { 'dynamic-import': format !== 'cjs' },
    logLevel: 'silent',
    plugins: [
      {
        name: 'registry',
        setup(bundler) {
          bundler.onResolve({ filter: /./ }, resolve)
          bundler.onLoad({ filter: /./ }, ({ pluginData }) => ({ contents: pluginData.contents, pluginData }))
        },
      },
    ],
  })
  return outputFiles[0]!.text
}
