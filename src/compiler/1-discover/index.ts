import { isAbsolute } from 'pathe'
import * as report from '../../diagnostics/catalogue/discover.ts'
import type { Files, Tracked } from '../../shared/files.ts'
import { fromRoot, inFolder, isRelative, isScript, upwardsFrom } from '../../shared/paths.ts'
import type { Config } from '../config.ts'
import type { Candidate, Layer, Outcome, Skip } from '../model.ts'
import { foldersFor, scanFolder } from './folders.ts'
import { offeredBy, offeredByPackages } from './packages.ts'
import { absolutePath, type Search } from './search.ts'

export interface Discovery {
  /** In the order of the layers. */
  readonly candidates: readonly Candidate[]
  /** The files of the host's own plugins. */
  readonly builtins: Tracked<ReadonlySet<string>>
  readonly skipped: readonly Skip[]
  /** The real paths of the folders that are marked `acknowledge`. */
  readonly heldFolders: readonly string[]
}

/** A module that the config names, by path or by package. */
function named(from: string, layer: Layer, search: Search): Candidate | undefined {
  const { config, files, problems } = search
  const isPath = isRelative(from) || isAbsolute(from) || from.startsWith('~/')
  const importer = inFolder(config.root, 'package.json')
  const asPackage = isPath ? undefined : files.resolve(from, importer, 'import')
  const found = asPackage?.type === 'file' ? asPackage : files.resolve(absolutePath(from, search), importer, 'import')
  if (found.type === 'file' && isScript(found.file))
    return { file: found.file, layer, specifier: found === asPackage ? from : undefined }

  const problem = found.type === 'file' ? report.notAScript({ from }) : report.missingModule({ from, isPath })
  problems.push({ ...problem, configKey: [layer, from] })
  return undefined
}

/** One file counts once: in `after` if it is there, else at its first place, with its settings from `plugins`. */
function withoutRepeats(found: readonly Candidate[]): Candidate[] {
  const byFile = new Map<string, Candidate>()
  for (const candidate of found) {
    const first = byFile.get(candidate.file)
    if (!first) {
      byFile.set(candidate.file, candidate)
      continue
    }
    const movesBack = candidate.layer === 'after' && first.layer !== 'after' && first.layer !== 'builtins'
    if (movesBack) byFile.delete(candidate.file)
    byFile.set(candidate.file, {
      file: first.file,
      layer: movesBack ? 'after' : first.layer,
      specifier: first.specifier ?? candidate.specifier,
      foundAt: first.foundAt ?? candidate.foundAt,
      isSwitchedOff: first.isSwitchedOff || candidate.isSwitchedOff,
      options:
        first.options && candidate.options
          ? { ...first.options, ...candidate.options }
          : (first.options ?? candidate.options),
    })
  }
  return [...byFile.values()]
}

export async function discover(config: Config, files: Files, home: string): Promise<Outcome<Discovery>> {
  const search: Search = { config, files, home, problems: [], skipped: [] }
  const heldFolders: string[] = []

  async function scan(layer: 'dirs' | 'after'): Promise<Candidate[]> {
    const found: Candidate[][] = []
    for (const entry of config[layer]) {
      for (const folder of await foldersFor(entry, layer, search)) {
        if (entry.acknowledge) heldFolders.push(folder)
        found.push(
          scanFolder(folder, search).map(({ file, path }) => ({
            file,
            layer,
            foundAt: file === path ? undefined : path,
          })),
        )
      }
    }
    return found.flat()
  }

  function listed(): Candidate[] {
    return config.plugins.flatMap(({ from, enabled, options }) => {
      const isWanted = enabled && !config.disable.plugins.includes(from)
      const own = isWanted ? search : { ...search, problems: [] }
      const found = offeredBy(from, own) ?? [named(from, 'plugins', own) ?? []].flat()
      if (found.length === 0 && !isWanted)
        search.skipped.push({ what: from, reason: 'it is not enabled, and it is missing' })
      return found.map((candidate) => ({ ...candidate, layer: 'plugins', isSwitchedOff: !enabled, options }))
    })
  }

  const ofHost = files.track(() => config.contract.builtins.flatMap((from) => named(from, 'builtins', search) ?? []))
  const builtins = { ...ofHost, value: new Set(ofHost.value.map(({ file }) => file)) }
  const candidates = withoutRepeats([
    ...ofHost.value,
    ...(await scan('dirs')),
    ...listed(),
    ...offeredByPackages(search),
    ...(await scan('after')),
  ])

  // A file that a folder skips may be a plugin by another road, and a subfolder may be a plugin folder itself.
  const taken = new Set(search.skipped.length > 0 ? candidates.flatMap(({ file }) => [...upwardsFrom(file)]) : [])
  const skipped = search.skipped.filter(({ file }) => !file || !taken.has(file))
  for (const { file, isFolderWithoutIndex } of skipped) {
    if (file && isFolderWithoutIndex)
      search.problems.push(report.skippedFolder({ folder: fromRoot(config.root, file) }, { file, start: 0, end: 0 }))
  }
  return { value: { candidates, builtins, skipped, heldFolders }, problems: search.problems }
}
