import { isAbsolute } from 'pathe'
import type { Config } from '../compiler/config.ts'
import { isOurs, isRelative } from '../shared/paths.ts'
import type { ImportByName } from './build.ts'
import type { Disk } from './files.ts'
import { keyOf, questionOf } from './questions.ts'

/** A query makes an asset of any file, and what we serve ourselves needs no asking. */
const isUpToBundler = (specifier: string, id: string): boolean =>
  !isRelative(specifier) &&
  !isAbsolute(specifier) &&
  !specifier.includes('?') &&
  !isOurs(specifier) &&
  !`${specifier}/`.startsWith(`${id}/`)

export function importsByNameIn({ record, detours }: Disk, { id }: Config): ImportByName[] {
  const imports: ImportByName[] = []
  record.forEach((print, key) => {
    const by = key.startsWith('import') ? 'import' : key.startsWith('require') ? 'require' : undefined
    if (!by) return
    const [, importer, specifier = ''] = questionOf(key)
    if (!isUpToBundler(specifier, id)) return
    const isDetour = detours.has(key)
    if (isDetour || !print || record.has(keyOf('read', print)))
      imports.push({ specifier, importer, by, file: print || undefined, isDetour })
  })
  return imports
}
