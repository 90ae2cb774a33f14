import type { Alias, Config } from '../compiler/config.ts'
import { folderOf, inFolder, installedFolderOf, isInside, upwardsFrom } from '../shared/paths.ts'
import type { AskBundler, Destination, Detour, ImportByName } from './build.ts'
import { RESOLVING } from './config/resolve.ts'
import { realPathOf, statOf } from './probes.ts'
import { isAliased, keyOf, resolutionPrint } from './questions.ts'
import { createResolver } from './resolver.ts'

/** The detours to add, change or drop, by the key of their question. */
export type Corrections = Map<string, Detour | undefined>

export type Corrector = (imports: readonly ImportByName[]) => Promise<Corrections>

/** The reader takes it as it does any other module that is on no disk. */
const MADE_UP: Detour = { type: 'missing', reason: 'the bundler puts a module of its own in its place' }

const NODE = { ...RESOLVING.server, extensions: ['.js', '.json', '.node'], ignoresTsconfig: true }

/** Plugins mark a file's id with a null byte or a query, where they only wrap it. */
function fileOf(id: string): string | undefined {
  const paths = [id, id.replace(/^\0/, '').replace(/\?.*/s, '')]
  const path = paths.find((each) => /^(?:\/|[a-z]:)/i.test(each) && statOf(each)?.isFile())
  return path && realPathOf(path)
}

/** A package.json with no name of its own often marks a folder of a package, so an installed one goes by its path. */
const packageFolderOf = (file: string): string | undefined =>
  installedFolderOf('', file) ?? upwardsFrom(folderOf(file)).find((folder) => statOf(inFolder(folder, 'package.json')))

const isOwnFile = (folder: string, file: string): boolean =>
  isInside(folder, file) && !file.includes('/node_modules/', folder.length)

/**
 * Holds what a compile took imports for against what the bundler says. Use one for all the compiles of a build: it asks
 * each question once, so they come to an end.
 */
export function createCorrector(
  ask: AskBundler,
  { root, side, alias }: Config,
  bundlerAlias: readonly Alias[] = [],
): Corrector {
  const resolveAsNode = createResolver({ root, ...NODE })
  const destinations = new Map<string, Destination | undefined>()
  /** The packages that Node loads. The bundler has no say in what they import. */
  const externals = new Set<string>()

  /** The config's own alias is how users name what to read for a module that isn't bundled from a file. */
  const hasStandIn = ({ specifier }: ImportByName): boolean =>
    isAliased(specifier, alias) && !isAliased(specifier, bundlerAlias)

  // Many plugins import the same few names.
  const bundledFiles = new Map<string, string | undefined>()
  const filesForNode = new Map<string, string | undefined>()

  const fileForNode = (specifier: string, importer: string, by: ImportByName['by']): string | undefined =>
    filesForNode.getOrInsertComputed(keyOf(by, importer, specifier), () => {
      const found = resolveAsNode(specifier, importer, by)
      return found.type === 'file' ? found.file : undefined
    })

  function externalFileOf(each: ImportByName): string | undefined {
    const { specifier, importer, by } = each
    if (externals.values().some((folder) => isOwnFile(folder, importer))) return fileForNode(specifier, importer, by)
    const destination = destinations.get(each.key)
    if (destination?.type !== 'external' || hasStandIn(each)) return undefined
    // Nothing on this disk says what a page will find under that name.
    if (side === 'client') return undefined
    // The import ends up in the bundle, which is not where its importer was.
    const from = (file: string) => fileForNode(destination.id, file, each.isPlugin ? 'import' : destination.by)
    return from(inFolder(root, 'package.json')) ?? from(importer)
  }

  function findExternals(imports: readonly ImportByName[]): void {
    const { size } = externals
    for (const file of new Set(imports.map(externalFileOf))) {
      const folder = file && packageFolderOf(file)
      if (folder && !isInside(folder, `${root}/`)) externals.add(folder)
    }
    if (externals.size > size) findExternals(imports)
  }

  /** Nothing where our own answer stands. */
  function targetOf(each: ImportByName): Detour | undefined {
    const destination = destinations.get(each.key)
    const id = destination?.type === 'bundled' ? destination.id : undefined
    const file = externalFileOf(each) ?? (id && bundledFiles.getOrInsertComputed(id, fileOf))
    if (file) return { type: 'file', file, suffix: '' }
    return id === undefined || hasStandIn(each) ? undefined : MADE_UP
  }

  async function askOnce(each: ImportByName): Promise<void> {
    const { key } = each
    if (destinations.has(key)) return
    // The bundler reports a failure itself, if it ever meets this import.
    destinations.set(key, await ask(each, hasStandIn(each)).catch(() => undefined))
  }

  return async (imports) => {
    await Promise.all(imports.map(askOnce))
    findExternals(imports)
    const corrections: Corrections = new Map()
    for (const each of imports) {
      const target = targetOf(each)
      const isRight = target ? resolutionPrint(target) === (each.file ?? '') : !each.isDetour
      if (!isRight) corrections.set(each.key, target)
    }
    return corrections
  }
}
