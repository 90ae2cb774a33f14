import { dirname, join } from 'pathe'
import type { PluginContext, ResolveIdResult } from 'rolldown'
import type { Spelling } from '../generate.ts'
import {
  DEFAULT_ID,
  escapePattern,
  isUnder,
  ownFile,
  RUNTIME_DEPENDENCY,
  RUNTIME_ENTRY,
  RUNTIME_SPECIFIER,
  SLICE_QUERY,
  specifierPattern,
  splitQuery,
} from '../ids.ts'
import { withSeal } from '../seal.ts'
import type { Loaded, Supply } from '../supply.ts'

const PACKAGE = '/~package/'

/** Without one, Vite's dev server would work out a map of the code onto itself. */
const NO_MAP = '{"version":3,"sources":[],"names":[],"mappings":""}'

/**
 * A module whose id starts with a null byte is in no source map, so it may hold absolute paths, which Rolldown resolves
 * without calling us. It has no folder to look for packages from, so those come back through `resolveId`.
 */
export const spelling: Spelling = {
  file: (path) => path,
  package: (specifier, _, { id }) => id + PACKAGE + specifier,
}

export const internalId = (specifier: string): string => `\0${specifier}`

/** `resolve` passes over the plugin that asks, so only another registry can answer. Vite needs an importer for that. */
export const isServedTwice = async (context: PluginContext, id: string): Promise<boolean> =>
  (await context.resolve(`${id}/~twin`, RUNTIME_ENTRY))?.id === internalId(`${id}/~twin`)

const unmapped = (code: string): Loaded => ({ code, map: NO_MAP })

export function loadFrom(supply: Supply, id: string, wantsMap = true): Loaded | undefined {
  if (!id.startsWith('\0')) return supply.source(id, wantsMap)
  return isUnder(internalId(supply.id), id) ? unmapped(supply.module(id.slice(1))) : undefined
}

interface FilteredHook<Handler> {
  readonly order: 'pre'
  readonly filter: { id: RegExp[] }
  readonly handler: Handler
}

type ResolveId = (this: PluginContext, specifier: string, importer: string | undefined) => Promise<ResolveIdResult>

export interface ModuleHooks {
  readonly hooks: {
    readonly resolveId: FilteredHook<ResolveId>
    readonly load: FilteredHook<(id: string) => Promise<Loaded | undefined>>
  }
  /** Sets the filters, which a bundler reads once, before its first module. `files` matches what may be replaced. */
  readonly restrict: (id: string, files: RegExp | undefined) => void
}

const generated = (specifier: string): ResolveIdResult => ({ id: internalId(specifier), moduleSideEffects: false })

/** The hooks that serve modules in Rollup, Rolldown and Vite. Code that `kept` has needs no supply. */
export function moduleHooks(
  current: () => Supply | Promise<Supply>,
  wantsMaps = true,
  kept?: (specifier: string) => Buffer | undefined,
): ModuleHooks {
  const specifiers = { id: [] as RegExp[] }
  const ids = { id: [] as RegExp[] }

  function restrict(id: string, files: RegExp | undefined): void {
    specifiers.id = [specifierPattern(id), new RegExp(`^${RUNTIME_DEPENDENCY}$`), ...(files ? [SLICE_QUERY] : [])]
    ids.id = [new RegExp(`^\\x00${escapePattern(id)}(?:/|$)`), ...(files ? [files] : [])]
  }
  restrict(DEFAULT_ID, undefined)

  const hooks: ModuleHooks['hooks'] = {
    resolveId: {
      order: 'pre',
      filter: specifiers,
      async handler(specifier, importer) {
        if (specifier === RUNTIME_SPECIFIER) return this.resolve(RUNTIME_ENTRY)
        // Rollup resolves no package by itself, and a server's bundle may be unable to reach ours.
        if (specifier === RUNTIME_DEPENDENCY) {
          return importer?.startsWith(ownFile('./')) ? this.resolve(ownFile(import.meta.resolve(specifier))) : undefined
        }
        if (kept?.(specifier)) return generated(specifier)
        const supply = await current()
        const { id, build } = supply
        if (specifier.startsWith(id + PACKAGE)) {
          const name = specifier.slice(id.length + PACKAGE.length)
          const resolved = await this.resolve(name, join(build.root, 'package.json'), { kind: 'dynamic-import' })
          return resolved ?? build.model?.plugins.find(({ candidate }) => candidate.specifier === name)?.candidate.file
        }
        if (isUnder(id, specifier)) return generated(specifier)
        const [path, query] = splitQuery(specifier)
        const file = supply.replacedAt(importer && path.startsWith('./') ? join(dirname(importer), path) : path)
        // A package.json may deny side effects, but a slice is often imported for nothing else.
        return file && { id: file + query, moduleSideEffects: true }
      },
    },
    load: {
      order: 'pre',
      filter: ids,
      async handler(id) {
        const code = kept?.(id.slice(1))
        if (code) return unmapped(code.toString())
        const supply = await current()
        return withSeal(supply, id, loadFrom(supply, id, wantsMaps))
      },
    },
  }
  return { hooks, restrict }
}
