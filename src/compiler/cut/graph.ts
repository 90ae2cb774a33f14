import type { Span } from '../../shared/files.ts'
import { installedFolderOf, isScript } from '../../shared/paths.ts'
import { type Import, importsOf } from '../../syntax/imports.ts'
import type { CutRequest } from './request.ts'

/**
 * The files that a plugin's module leads to through the imports that `follows` picks, each with the last import on the
 * way. It doesn't look inside installed packages.
 */
export function filesReached(
  request: CutRequest,
  follows: (found: Import, importer: string) => boolean,
): Map<string, Span> {
  const { candidate, config, files } = request
  const reached = new Map<string, Span>()
  const queue = [candidate.file]
  for (const importer of queue) {
    for (const found of importsIn(importer, request)) {
      if (found.specifier === undefined || !follows(found, importer)) continue
      const target = files.resolve(found.specifier, importer, found.by)
      if (target.type !== 'file' || reached.has(target.file)) continue
      const { file } = target
      reached.set(file, { file: importer, start: found.start, end: found.end })
      if (file !== candidate.file && isScript(file) && !installedFolderOf(config.root, file)) queue.push(file)
    }
  }
  return reached
}

export function importsIn(file: string, { files, memo: { imports } }: CutRequest): readonly Import[] {
  const content = files.read(file)
  return imports.getOrInsertComputed(file, () => (content.type === 'text' && importsOf(file, content.text)) || [])
}
