import * as report from '../../diagnostics/catalogue/discover.ts'
import type { FolderEntry } from '../../shared/files.ts'
import { fromRoot, inFolder, isScript } from '../../shared/paths.ts'
import type { Folder } from '../config.ts'
import { absolutePath, type Search } from './search.ts'

const GLOB_CHARACTERS = /[*?[{(]/

/** The real folders that an entry of `dirs` or `after` stands for. A folder that exists is never a pattern. */
export async function foldersFor({ path, optional }: Folder, layer: string, search: Search): Promise<string[]> {
  const { files, problems } = search
  const folder = files.realPath(absolutePath(path, search))
  if (folder && files.list(folder)) return [folder]
  if (!folder && GLOB_CHARACTERS.test(path)) return (await import('./glob.ts')).foldersMatching(path, search)
  if (folder || !optional)
    problems.push({ ...report.missingFolder({ path, isFile: Boolean(folder) }), configKey: [layer, path] })
  return []
}

function reasonToSkip({ name, type }: FolderEntry): string | undefined {
  if (/^[_.]/.test(name)) return `its name starts with "${name[0]}"`
  if (type === 'folder') return name === 'node_modules' ? 'it holds installed packages' : undefined
  if (type === 'file' && !isScript(name)) return 'it is not a script'
  if (/\.d\.[cm]?ts$/.test(name)) return 'it only declares types'
  const [, companion] = /\.(test|spec|stories)\./.exec(name) ?? []
  return companion && `it is a *.${companion}.* file`
}

const isIndex = ({ name, type }: FolderEntry): boolean =>
  type !== 'folder' && /^index\.\w+$/.test(name) && isScript(name)

/** Each script in a folder, and each subfolder's index: where it is, and its real path. */
export function scanFolder(
  folder: string,
  { config, files, problems, skipped }: Search,
): { path: string; file: string }[] {
  const shown = (path: string): string => fromRoot(config.root, path)
  const startOf = (file: string) => ({ file, start: 0, end: 0 })

  function take(path: string, { type }: FolderEntry, isBehindLink: boolean) {
    const file = type === 'broken' ? undefined : isBehindLink ? files.realPath(path) : path
    if (!file) problems.push(report.brokenEntry({ path: shown(path) }, startOf(path)))
    return file ? { path, file } : []
  }

  return (files.list(folder) ?? []).flatMap((entry) => {
    const path = inFolder(folder, entry.name)
    const reason = reasonToSkip(entry)
    if (reason) {
      skipped.push({ what: shown(path), reason, file: path })
      return []
    }
    if (entry.type !== 'folder') return take(path, entry, entry.isLink)

    const inside = files.list(path)
    const [index, ...others] = inside?.filter(isIndex) ?? []
    if (!inside) problems.push(report.brokenEntry({ path: shown(path) }, startOf(path)))
    else if (index && others.length === 0) return take(inFolder(path, index.name), index, entry.isLink || index.isLink)
    else if (index) {
      const names = [index, ...others].map(({ name }) => name)
      problems.push(report.severalIndexes({ folder: shown(path), names }, startOf(inFolder(path, index.name))))
    } else if (isScript(entry.name)) problems.push(report.folderLikeAFile({ path: shown(path) }, startOf(path)))
    else
      skipped.push({
        what: shown(path),
        reason: 'it is a folder with no index file',
        file: path,
        isFolderWithoutIndex: true,
      })
    return []
  })
}
