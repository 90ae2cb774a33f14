import type { Span } from '../../shared/files.ts'
import { installedFolderOf, isScript } from '../../shared/paths.ts'
import { type Import, importsOf } from '../../syntax/imports.ts'
import type { CutRequest } from './request.ts'

/**
 * The files that a plugin's module leads to through the imports that `follows` picks, each with the last import on the
 * way. It doesn't look inside installed packages.
 */
export function filesReached(
  { candidate, config, files, memo: { imports } }: CutRequest,
  follows: (found: Import, importer: string) => boolean,
): Map<string, Span> {
  const reached = new Map<string, Span>()
  const queue = [candidate.file]
  for (const importer of queue) {
    const content = files.read(importer)
    if (content.type !== 'text') continue
    if (!imports.has(importer)) imports.set(importer, importsOf(importer, content.text) ?? [])
    for (const found of imports.get(importer)!) {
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
