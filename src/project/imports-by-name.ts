import { isAbsolute } from 'pathe'
import { isRelative } from '../shared/paths.ts'
import type { ImportByName } from './build.ts'
import type { DiskRecord } from './files.ts'
import { keyOf, questionOf } from './questions.ts'

export const importsByNameIn = (record: DiskRecord): ImportByName[] =>
  [...record].flatMap(([key, file]) => {
    const [type, importer, specifier = ''] = questionOf(key)
    const isByName = type === 'import' && !isRelative(specifier) && !isAbsolute(specifier)
    return isByName && (!file || record.has(keyOf('read', file)))
      ? { specifier, importer, file: file || undefined }
      : []
  })
