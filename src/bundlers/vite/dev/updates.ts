import type { DevEnvironment, EnvironmentModuleNode as Module } from 'vite'
import { inner } from '../../../compiler/5-emit/modules/names.ts'
import { isUnder } from '../../ids.ts'
import { internalId } from '../../rollup/modules.ts'
import type { Supply } from '../../supply.ts'
import type { Revisions } from './revisions.ts'

/** Works out which of Vite's modules must be updated. */
export interface Updates {
  /** Notes the code that a generated module was served with. */
  serve(specifier: string, code: string): void
  /** Takes a good build, and notes what it has changed. */
  adopt(supply: Supply): void
  /** Keeps an edit's modules for `take`. */
  add(edited: Iterable<Module>): void
  /** Gives all that has gone stale since the last call. */
  take(): Module[]
  /** Makes the next import run the registry and the app again, which is all that `ssrLoadModule` can do. */
  invalidateRegistry(): void
}

const sourcesOf = (supply: Supply | undefined, file: string): string | undefined =>
  JSON.stringify(supply?.replaced.get(file))

export function trackUpdates({ moduleGraph, hot, config }: DevEnvironment, id: string, revisions: Revisions): Updates {
  const served = new Map<string, string>()
  const stale = new Set<Module>()
  const everPlugins = new Set<string | null>()
  let supply: Supply | undefined
  let compared: Supply | undefined

  const generated = (specifier: string): Module[] => [moduleGraph.getModuleById(internalId(specifier)) ?? []].flat()

  function invalidate(modules: Iterable<Module>): Module[] {
    const list = [...modules]
    for (const module of list) moduleGraph.invalidateModule(module)
    return list
  }

  /** The generated modules whose code is no longer what was served. Most of an app's edits reach no plugin. */
  function outdated(reached: Iterable<Module>): Module[] {
    if (compared === supply && ![...reached].some(({ file }) => everPlugins.has(file))) return []
    compared = supply
    const specifiers = [...served].flatMap(([specifier, code]) =>
      supply?.generate(specifier) === code ? [] : specifier,
    )
    for (const specifier of specifiers) served.delete(specifier)
    return invalidate(specifiers.flatMap(generated))
  }

  /** Vite reloads the page where an update ends at a module that nothing imports, as a removed plugin or slice is. */
  function stopAtOrphans(modules: readonly Module[]): void {
    const wasOurs = (module: Module): boolean =>
      everPlugins.has(module.file) || isUnder(internalId(id), module.id ?? '')
    const orphans = modules.filter((module) => module.importers.size === 0 && wasOurs(module))
    // This is how Vite marks a module that was never loaded.
    for (const orphan of invalidate(orphans)) orphan.isSelfAccepting = undefined
  }

  const invalidateRegistry = (): void => void invalidate(generated(`${id}/${inner('live')}`))

  function add(modules: Iterable<Module>): void {
    for (const module of modules) stale.add(module)
  }

  // A module that finds that it can't take an update, as a React file with other exports does, passes it on.
  hot.on('vite:invalidate', ({ path }) => {
    outdated(revisions.note(moduleGraph.urlToModuleMap.get(path)?.importers ?? []))
  })

  return {
    serve: (specifier, code) => void served.set(specifier, code),
    add,
    invalidateRegistry,

    adopt(next) {
      for (const file of new Set([...(supply?.replaced.keys() ?? []), ...next.replaced.keys()])) {
        const isSame =
          supply?.replaced.get(file) === next.replaced.get(file) || sourcesOf(supply, file) === sourcesOf(next, file)
        if (!isSame) add(invalidate(moduleGraph.getModulesByFile(file) ?? []))
      }
      for (const { candidate } of next.build.model?.plugins ?? []) everPlugins.add(candidate.file)
      supply = next
    },

    take() {
      const reached = revisions.note(stale)
      add(outdated(reached))
      const modules = [...stale]
      stale.clear()
      stopAtOrphans([...reached, ...modules])
      // With no hot updates, the tables change only when the registry runs again.
      if (config.consumer === 'server' && modules.length > 0) invalidateRegistry()
      return modules
    },
  }
}
