import type { FolderEntry } from '../shared/files.ts'
import { manifestIn } from '../shared/manifest.ts'
import { folderOf, inFolder } from '../shared/paths.ts'
import { textOf } from './probes.ts'

export type EntriesIn = (folder: string) => readonly FolderEntry[] | undefined

interface Rules {
  /** The endings that an import may lead to, by the one that it is written with, or `''`. */
  readonly endingsFor: (written: string) => readonly string[]
  /** Whether the `browser` field of a package.json counts. It can replace any file. */
  readonly followsBrowserField: boolean
}

const PLAIN_PATH = /^((?:\.\.?\/)+(?:[\w-]+\/)*)([\w-]+)(\.\w+)?$/

const stemOf = ({ name }: FolderEntry): string => name.replace(/\..*/s, '').toLowerCase()

/**
 * Most relative imports lead to the one entry of a folder with a name like theirs, by any resolver's rules. This finds
 * those in listings, which discovery mostly has at hand, and gives nothing for the rest.
 */
export function nearbyFinder(entriesIn: EntriesIn, { endingsFor, followsBrowserField }: Rules) {
  const indexes = new Map<string, Map<string, FolderEntry[]>>()
  const plainFolders = new Map<string, boolean>()

  function alikeIn(folder: string, stem: string): readonly FolderEntry[] {
    const index = indexes.getOrInsertComputed(folder, () => Map.groupBy(entriesIn(folder) ?? [], stemOf))
    return index.get(stem.toLowerCase()) ?? []
  }

  function onlyIn(folder: string, stem: string): FolderEntry | undefined {
    const alike = alikeIn(folder, stem)
    return alike.length === 1 && !alike[0]!.isLink && alike[0]!.name.startsWith(stem) ? alike[0] : undefined
  }

  const isSubfolder = (entry: FolderEntry | undefined, name: string): boolean =>
    entry?.type === 'folder' && entry.name === name

  const isPackage = (folder: string): boolean => alikeIn(folder, 'package').length > 0

  function isPlainPackage(folder: string): boolean {
    const manifest = manifestIn(textOf(inFolder(folder, 'package.json')))
    return manifest !== undefined && !(followsBrowserField && 'browser' in manifest)
  }

  /** Whether the nearest package.json has no say in what a path leads to. */
  function isPlain(folder: string): boolean {
    let answer = plainFolders.get(folder)
    if (answer !== undefined) return answer
    answer = isPackage(folder) ? isPlainPackage(folder) : folder !== '/' && isPlain(folderOf(folder))
    plainFolders.set(folder, answer)
    return answer
  }

  function fileIn(folder: string, stem: string, ending: string): string | undefined {
    const entry = onlyIn(folder, stem)
    if (entry?.type !== 'file' || !endingsFor(ending).includes(entry.name.slice(stem.length))) return undefined
    return isPlain(folder) ? inFolder(folder, entry.name) : undefined
  }

  return (specifier: string, importer: string): string | undefined => {
    const match = PLAIN_PATH.exec(specifier)
    let folder = folderOf(importer)
    if (!match || !isPlain(folder)) return undefined
    for (const step of match[1]!.split('/')) {
      if (step === '..') folder = folderOf(folder)
      else if (step === '.' || step === '') continue
      else if (isSubfolder(onlyIn(folder, step), step)) folder = inFolder(folder, step)
      else return undefined
    }
    const [stem, ending] = [match[2]!, match[3] ?? '']
    if (ending || !isSubfolder(onlyIn(folder, stem), stem)) return fileIn(folder, stem, ending)
    folder = inFolder(folder, stem)
    return isPackage(folder) ? undefined : fileIn(folder, 'index', '')
  }
}
