import type { Files } from '../../shared/files.ts'
import { isRecord } from '../../shared/json.ts'
import { installedFolderOf } from '../../shared/paths.ts'

const NEEDS = ['dependencies', 'peerDependencies', 'optionalDependencies']
/** In characters of the file that is imported. */
const HEAVY = 400_000

/** The folder of the installed package that holds a file. */
export const packageFolderOf = (file: string): string | undefined => installedFolderOf('', file)

export const packageNameAt = (folder: string): string => folder.slice(folder.lastIndexOf('/node_modules/') + 14)

/** Whether the package that holds `file` declares that it may import one of these. */
export function mayImport(files: Files, folder: string, names: ReadonlySet<string>): boolean {
  const manifest = files.packageOf(`${folder}/package.json`)?.manifest ?? {}
  return NEEDS.some((field) => {
    const needs = manifest[field]
    return isRecord(needs) && Object.keys(needs).some((name) => names.has(name))
  })
}

export function isHeavy(files: Files, file: string): boolean {
  const content = files.read(file)
  return content.type !== 'text' || content.text.length > HEAVY
}
