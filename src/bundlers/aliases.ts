import type { Alias } from '../compiler/config.ts'
import { escapePattern } from './ids.ts'

/** Aliases as webpack, Rspack and Rolldown write them: `name$` matches exactly, and `*` stands for anything. */
export function aliasesOf(entries: Iterable<readonly [name: string, target: unknown]>): Alias[] {
  return Array.from(entries).flatMap(([name, targets]): Alias[] => {
    const [target]: unknown[] = [targets].flat()
    if (typeof target !== 'string') return []
    if (!name.endsWith('$') && !name.includes('*')) return [{ find: name, replacement: target }]
    const pattern = name.replace(/\$$/, '').split('*').map(escapePattern).join('(.*)')
    const replacement = target.split('*').map((part) => part.replaceAll('$', '$$$$'))
    return [{ find: new RegExp(`^${pattern}$`), replacement: replacement.join('$1') }]
  })
}

/** This redirects relative imports too, and a bundler is not asked about those. */
export const extensionAliasOf = (
  endings: Readonly<Record<string, string | string[]>> | undefined,
): Record<string, string[]> | undefined =>
  endings && Object.fromEntries(Object.entries(endings).map(([written, tried]) => [written, [tried].flat()]))
