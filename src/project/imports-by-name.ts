import { isAbsolute } from 'pathe'
import type { Config } from '../compiler/config.ts'
import { folderOf, isOurs, isRelative, isScript, nameOf } from '../shared/paths.ts'
import type { ImportByName } from './build.ts'
import type { Disk, DiskRecord } from './files.ts'
import { ANY_FILE, keyOf, questionOf } from './questions.ts'

/** A query makes an asset of any file, and what we serve ourselves needs no asking. */
const isUpToBundler = (specifier: string, id: string): boolean =>
  !isRelative(specifier) &&
  !isAbsolute(specifier) &&
  !specifier.includes('?') &&
  !isOurs(specifier) &&
  !`${specifier}/`.startsWith(`${id}/`)

/** By folder, one script that was read there. */
function scriptsIn(record: DiskRecord): Map<string, string> {
  const scripts = new Map<string, string>()
  record.forEach((print, key) => {
    const [type, path] = questionOf(key)
    if (type === 'read' && print && isScript(path)) scripts.set(folderOf(path), path)
  })
  return scripts
}

export function importsByNameIn({ record, detours }: Disk, { id }: Config): ImportByName[] {
  const imports: ImportByName[] = []
  let scripts: ReadonlyMap<string, string> | undefined
  record.forEach((print, key) => {
    const by = key.startsWith('import') ? 'import' : key.startsWith('require') ? 'require' : undefined
    if (!by) return
    const [, asker, specifier = ''] = questionOf(key)
    if (!isUpToBundler(specifier, id)) return
    const isDetour = detours.has(key)
    const isUnread = print !== '' && !record.has(keyOf('read', print))
    if (isUnread && !isDetour) return
    // One question may stand for a whole folder, but Vite resolves from its root for an importer that doesn't exist.
    const importer = (nameOf(asker) === ANY_FILE && (scripts ??= scriptsIn(record)).get(folderOf(asker))) || asker
    const isPlugin = nameOf(asker) === 'package.json'
    imports.push({ key, specifier, importer, isPlugin, by, file: print || undefined, isDetour })
  })
  return imports
}
