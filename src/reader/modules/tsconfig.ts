import type { Files } from '../../shared/files.ts'
import { folderOf, inFolder, upwardsFrom } from '../../shared/paths.ts'

const SETTING = /^(?:(?!\/\/|\/\*).)*"verbatimModuleSyntax"\s*:\s*(true|false)/m
const BASES = /"(?:extends|path)"\s*:\s*"([^"]+)"/g

/** Whether `verbatimModuleSyntax` holds for a file: by the nearest tsconfig, or one that it extends or refers to. */
export function keepsUnusedImports(files: Files, file: string): boolean {
  const nearest = [...upwardsFrom(folderOf(file))]
    .map((folder) => inFolder(folder, 'tsconfig.json'))
    .find((path) => files.read(path).type === 'text')
  const configs = new Set(nearest ? [nearest] : [])
  for (const config of configs) {
    const content = files.read(config)
    if (content.type !== 'text') continue
    const setting = SETTING.exec(content.text)
    if (setting) return setting[1] === 'true'
    for (const [, base] of content.text.matchAll(BASES)) {
      const found = files.resolve(base!, config, 'require')
      if (found.type === 'file' && found.file.endsWith('.json')) configs.add(found.file)
    }
  }
  return false
}
