import { isAbsolute } from 'pathe'
import type { DevEnvironment } from 'vite'
import type { PluginModule } from '../../../compiler/model.ts'
import { textOf } from '../../../project/probes.ts'
import { folderOf, inFolder, installedFolderOf } from '../../../shared/paths.ts'
import { importsOf } from '../../../syntax/imports.ts'
import { SCRIPT } from '../../ids.ts'
import type { Supply } from '../../supply.ts'

const COMPONENT = /\.(?:vue|svelte|astro|mdx)$/

/**
 * Vite reloads the page when it meets a package that it has not prebundled, and its own scan neither enters a virtual
 * module nor knows what was cut away. So this resolves what lazy plugins import, which is how Vite meets a package.
 */
export function createPrebundler(environment: DevEnvironment): (supply: Supply, edited: Iterable<string>) => void {
  const visitedFiles = new Set<string>()
  const visitedPlugins = new WeakSet<PluginModule>()
  const resolved = new Set<string>()

  function specifiersIn(file: string, { replaced }: Supply): string[] {
    const cut = replaced.get(file)
    const content = cut ? undefined : textOf(file)
    const texts = cut?.slices.map(({ code }) => code) ?? (content?.type === 'text' ? [content.text] : [])
    return texts
      .flatMap((text) => importsOf(file, text) ?? [])
      .flatMap(({ specifier, by }) => (specifier && by === 'import' && !specifier.includes('?') ? [specifier] : []))
  }

  async function follow(specifier: string, importer: string, supply: Supply): Promise<void> {
    const key = `${folderOf(importer)}\0${specifier}`
    if (resolved.has(key)) return
    const found = await environment.pluginContainer.resolveId(specifier, importer)
    if (!found) return
    resolved.add(key)
    const isSource = isAbsolute(found.id) && !found.id.includes('?') && !found.id.includes('/node_modules/')
    if (isSource && !visitedFiles.has(found.id)) await visit(found.id, supply)
  }

  async function visit(file: string, supply: Supply): Promise<void> {
    visitedFiles.add(file)
    // Only its own compiler can tell what a component imports.
    if (COMPONENT.test(file)) await environment.warmupRequest(file)
    else if (SCRIPT.test(file))
      for (const specifier of specifiersIn(file, supply)) await follow(specifier, file, supply)
  }

  async function prebundle(supply: Supply, edited: Iterable<string>): Promise<void> {
    const { root, model } = supply.build
    for (const { candidate, module } of model?.plugins ?? []) {
      if (visitedPlugins.has(module)) continue
      visitedPlugins.add(module)
      if (!installedFolderOf(root, candidate.file)) await visit(candidate.file, supply)
      else if (candidate.specifier) await follow(candidate.specifier, inFolder(root, 'package.json'), supply)
    }
    for (const file of edited) if (visitedFiles.has(file)) await visit(file, supply)
  }

  // What fails here fails again, with a place to show, when the page asks for the plugin.
  return (supply, edited) => void prebundle(supply, edited).catch(() => {})
}
