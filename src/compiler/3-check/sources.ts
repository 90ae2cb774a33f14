import { type Files, perFile } from '../../shared/files.ts'
import { byCodePoint } from '../../shared/order.ts'
import { installedFolderOf, isOurs, isScript } from '../../shared/paths.ts'
import { importsOf } from '../../syntax/imports.ts'

/** Lists a plugin's own sources: its module, and all that it reaches by import without leaving its package. */
export function sourceLister(root: string, files: Files): (entry: string) => string[] {
  const importedBy = perFile(files, (file: string): string[] => {
    const content = isScript(file) ? files.read(file) : undefined
    if (content?.type !== 'text') return []
    return (importsOf(file, content.text) ?? []).flatMap(({ specifier, by }) => {
      const found = specifier === undefined ? undefined : files.resolve(specifier, file, by)
      if (found?.type !== 'file' || isOurs(specifier)) return []
      return installedFolderOf(root, file) === installedFolderOf(root, found.file) ? found.file : []
    })
  })

  return (entry) => {
    const sources = new Set([entry])
    for (const file of sources) for (const imported of importedBy(file)) sources.add(imported)
    return [...sources].sort(byCodePoint)
  }
}
