import type { BuildOptions, OnLoadResult, Plugin, PluginBuild } from 'esbuild'
import { mayCut } from '../../compiler/may-cut.ts'
import type { RegistryOptions } from '../../contract/config.ts'
import { importsAtStart, needsRestart, sharedId } from '../../diagnostics/catalogue/bundlers.ts'
import { fromRoot } from '../../shared/paths.ts'
import { messageOf } from '../../shared/text.ts'
import { generator, type Spelling } from '../generate.ts'
import { NAME, RUNTIME_ENTRY, RUNTIME_SPECIFIER, specifierPattern } from '../ids.ts'
import { clashOf, joinBuild } from '../neighbours.ts'
import { createSupplier, type Supply, textOf } from '../supply.ts'
import { askEsbuild } from './ask.ts'
import { serveSlices } from './slices.ts'
import { formatOf, surroundingsOf } from './surroundings.ts'
import { watcherFor } from './watch.ts'

/** Generated code is in the source maps, so it holds no absolute path. */
const spelling: Spelling = {
  file: (path, { root }) => `./${fromRoot(root, path)}`,
  package: (specifier) => specifier,
}

function hoistsImports(options: BuildOptions): boolean {
  const { splitting, platform, external, packages } = options
  return (
    formatOf(options) === 'esm' &&
    !splitting &&
    (platform === 'node' || packages === 'external' || Boolean(external?.length))
  )
}

/** Each registry with this id adds itself to the `pluginData` of a request for it. */
const rollCall = (id: string): string => `${id}/~roll-call`

async function isServedTwice(build: PluginBuild, id: string): Promise<boolean> {
  const present: string[] = []
  await build.resolve(rollCall(id), { kind: 'import-statement', pluginData: present })
  return present.length > 1
}

function serveModules(build: PluginBuild, id: string, current: () => Supply, toWatch: () => OnLoadResult): void {
  build.onResolve({ filter: specifierPattern(id) }, ({ path, pluginData }) => {
    if (path === rollCall(id)) return void pluginData.push(id)
    if (path === RUNTIME_SPECIFIER) return { path: RUNTIME_ENTRY, sideEffects: false }
    return { path, namespace: NAME, sideEffects: false }
  })

  build.onLoad({ filter: specifierPattern(id), namespace: NAME }, ({ path }) => {
    const supply = current()
    const watching = toWatch()
    try {
      return { ...watching, contents: supply.module(path), resolveDir: supply.build.root }
    } catch (error) {
      return { ...watching, errors: [{ text: messageOf(error) }] }
    }
  })
}

async function setup(build: PluginBuild, options: RegistryOptions | undefined): Promise<void> {
  const supplier = createSupplier(options, surroundingsOf(build.initialOptions), generator(spelling))
  let supply = await supplier.next()
  const { id } = supply
  const served = new Set<string>()
  const neighbours = joinBuild(build.initialOptions, { supplier, served }, id)
  // esbuild takes its filters once, and does not say whether it is going to watch.
  const seesScripts = !supply.build.ok || supply.replaced.size > 0 || mayCut(supply.build.config)

  // esbuild names a chunk after its file or folder, and writes that name into a URL in a string as it is.
  const isAwkward = (file: string): boolean => /["#%?\\]/.test(file.split('/').slice(-2).join())
  if (supply.build.model?.plugins.some(({ candidate }) => isAwkward(candidate.file))) {
    build.initialOptions.chunkNames ??= 'chunk-[hash]'
  }

  async function failure(): Promise<string | undefined> {
    if (!supply.build.ok) return supply.build.render()
    if (supply.id !== id) return textOf(needsRestart({ change: 'has a new id' }))
    if (supply.replaced.size > 0 && !seesScripts) return textOf(needsRestart({ change: 'now cuts plugins' }))
    if (await isServedTwice(build, id)) return textOf(sharedId({ id }))
    const clash = clashOf(supply, await Promise.all(neighbours().map((other) => other.supplier.next())))
    return clash && textOf(clash)
  }

  build.onStart(async () => {
    await supplier.next()
    supply = await supplier.confirm(askEsbuild(build))
    const error = await failure()
    if (error) return { errors: [{ text: error }] }
    const hoisting = importsAtStart({ fix: 'Turn `splitting` on, and write the output to an `outdir`.' })
    const warnings = [supply.build.render(), hoistsImports(build.initialOptions) ? textOf(hoisting) : '']
    return { warnings: warnings.filter(Boolean).map((text) => ({ text })) }
  })

  const current = (): Supply => supply
  serveModules(build, id, current, watcherFor(build, supplier, current))
  if (seesScripts) serveSlices(build, current, served, () => neighbours().map((other) => other.served))
}

export const esbuildPlugin = (options?: RegistryOptions): Plugin => ({
  name: NAME,
  setup: (build) => setup(build, options),
})
