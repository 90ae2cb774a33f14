import { createRequire } from 'node:module'
import type { ResolverFactory } from 'oxc-resolver'
import type { Alias } from '../compiler/config.ts'
import type { FolderEntry, Resolution } from '../shared/files.ts'
import { folderOf, inFolder, isRelative } from '../shared/paths.ts'
import { withSlashes } from './probes.ts'

export interface ResolverSettings {
  readonly root: string
  readonly alias?: readonly Alias[]
  readonly conditions?: readonly string[]
  readonly mainFields?: readonly string[]
  readonly extensions?: readonly string[]
}

export type Resolve = (specifier: string, importer: string, by: 'import' | 'require') => Resolution

const EXTENSIONS = ['.js', '.mjs', '.ts', '.mts', '.jsx', '.tsx', '.json']
const TYPESCRIPT_FOR = {
  '.js': ['.js', '.ts', '.tsx'],
  '.jsx': ['.jsx', '.tsx'],
  '.mjs': ['.mjs', '.mts'],
  '.cjs': ['.cjs', '.cts'],
}

/** Whether a tsconfig can have a say, in which case two files of one folder may get different answers. */
export const followsTsconfig = (specifier: string, importer: string): boolean =>
  !isRelative(specifier) && !importer.includes('/node_modules/')

function applyAlias(specifier: string, aliases: readonly Alias[]): string {
  for (const { find, replacement } of aliases) {
    if (typeof find !== 'string') {
      if (specifier.search(find) >= 0) return specifier.replace(find, replacement)
    } else if (specifier === find || specifier.startsWith(find.endsWith('/') ? find : `${find}/`)) {
      return replacement + specifier.slice(find.length)
    }
  }
  return specifier
}

const SIBLING = /^\.\/[\w-]+$/
const MOST_SIBLINGS = 32

/** The file that a name with no ending leads to by anyone's rules, since no other has a name like it. */
function onlySibling(stem: string, entries: readonly FolderEntry[], endings: readonly string[]): string | undefined {
  if (entries.length > MOST_SIBLINGS) return undefined
  const alike = entries.filter(({ name }) => name.toLowerCase().startsWith(stem.toLowerCase()))
  const { name, type, isLink } = alike[0] ?? {}
  const isPlain = alike.length === 1 && type === 'file' && !isLink
  return isPlain && endings.some((ending) => stem + ending === name) ? name : undefined
}

/**
 * It never looks at the disk twice for one thing, so make another once the disk may have changed. With `entriesIn`, the
 * imports within a plugin's own folder need no more than the listing that found the plugin.
 */
export function createResolver(
  settings: ResolverSettings,
  entriesIn?: (folder: string) => readonly FolderEntry[] | undefined,
): Resolve {
  const { root, alias = [], conditions = ['node'], mainFields = ['main'], extensions = EXTENSIONS } = settings
  const oxc: typeof import('oxc-resolver') = createRequire(import.meta.url)('oxc-resolver')
  const options = (by: string) => ({
    conditionNames: [...conditions, by],
    mainFields: [...mainFields],
    aliasFields: mainFields.includes('browser') ? ['browser'] : [],
    extensions: [...extensions],
    extensionAlias: TYPESCRIPT_FOR,
    roots: [root],
    preferAbsolute: true,
    builtinModules: true,
    nodePath: false,
    tsconfig: 'auto' as const,
  })
  const forImport = new oxc.ResolverFactory(options('import'))
  let forRequire: ResolverFactory | undefined

  return (written, importer, by) => {
    const [specifier = '', query] = applyAlias(written, alias).split(/(\?.*)/s)
    // The `browser` field of a package.json can replace any file.
    if (
      entriesIn &&
      SIBLING.test(specifier) &&
      !mainFields.includes('browser') &&
      !importer.includes('/node_modules/')
    ) {
      const folder = folderOf(importer)
      const name = onlySibling(specifier.slice(2), entriesIn(folder) ?? [], extensions)
      if (name) return { type: 'file', file: inFolder(folder, name), suffix: query ?? '' }
    }
    const resolver = by === 'import' ? forImport : (forRequire ??= forImport.cloneWithOptions(options('require')))
    const found = followsTsconfig(specifier, importer)
      ? resolver.resolveFileSync(importer, specifier)
      : resolver.sync(folderOf(importer), specifier)
    if (found.builtin) return { type: 'builtin', name: found.builtin.resolved.replace(/^node:/, '') }
    if (found.path) return { type: 'file', file: withSlashes(found.path), suffix: query ?? '' }
    return { type: 'missing', reason: (found.error ?? 'it is not there').replaceAll(`${root}/`, '') }
  }
}
