import picomatch from 'picomatch'
import { byCodePoint } from '../../shared/order.ts'
import { fromRoot, inFolder } from '../../shared/paths.ts'
import { absolutePath, type Search } from './search.ts'

/**
 * Walks through `Files`, so that each folder in which a match could appear is watched. Only the pattern is a pattern:
 * the path that leads to it is never matched.
 */
export function foldersMatching(pattern: string, search: Search): string[] {
  const { files } = search
  const { base, glob, prefix } = picomatch.scan(pattern.replace(/\/+$/, ''))
  const start = absolutePath(prefix + base, search)
  const matches = picomatch(glob)
  const segments = glob.split('/')
  const isDeep = glob.includes('**')
  // A group may span a slash, and then its segments can't be matched one by one.
  const leadsOn = /[{(][^})]*\//.test(glob)
    ? []
    : segments
        .slice(0, isDeep ? segments.findIndex((part) => part.includes('**')) : undefined)
        .map((part) => picomatch(part))
  const found: string[] = []

  function visit(folder: string, ancestors: readonly string[]): void {
    const real = files.realPath(folder)
    if (!real || ancestors.includes(real)) return
    const depth = ancestors.length
    if (depth > 0 && matches(fromRoot(start, folder))) found.push(folder)
    if (!isDeep && depth === segments.length) return
    for (const { name, type } of files.list(real) ?? []) {
      const isHidden = (name === 'node_modules' || name.startsWith('.')) && !glob.includes(name)
      if (type === 'folder' && !isHidden && (leadsOn[depth]?.(name) ?? true))
        visit(inFolder(folder, name), [...ancestors, real])
    }
  }

  visit(start, [])
  if (glob === '**' && files.list(start)) found.push(start)
  return found.sort(byCodePoint).flatMap((folder) => files.realPath(folder) ?? [])
}
