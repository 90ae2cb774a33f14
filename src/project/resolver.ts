import { createRequire } from 'node:module'
import type { ResolverFactory } from 'oxc-resolver'
import type { Alias } from '../compiler/config.ts'
import type { Resolution } from '../shared/files.ts'
import { folderOf, isRelative, upwardsFrom } from '../shared/paths.ts'
import { type EntriesIn, nearbyFinder } from './nearby.ts'
import { withSlashes } from './probes.ts'

export interface ResolverSettings {
  readonly root: string
  readonly alias?: readonly Alias[]
  readonly conditions?: readonly string[]
  readonly mainFields?: readonly string[]
  readonly extensions?: readonly string[]
  readonly extensionAlias?: Readonly<Record<string, string[]>>
  readonly ignoresTsconfig?: boolean
}

export type Resolve = (specifier: string, importer: string, by: 'import' | 'require') => Resolution

const EXTENSIONS = ['.js', '.mjs', '.ts', '.mts', '.jsx', '.tsx', '.json']
const TYPESCRIPT_FOR: Record<string, string[]> = {
  '.js': ['.js', '.ts', '.tsx'],
  '.jsx': ['.jsx', '.tsx'],
  '.mjs': ['.mjs', '.mts'],
  '.cjs': ['.cjs', '.cts'],
}

/** Whether a tsconfig can have a say, in which case two files of one folder may get different answers. */
export const followsTsconfig = (specifier: string, importer: string): boolean =>
  !isRelative(specifier) && !importer.includes('/node_modules/')

export function applyAlias(specifier: string, aliases: readonly Alias[]): string {
  for (const { find, replacement } of aliases) {
    if (typeof find !== 'string') {
      if (specifier.search(find) >= 0) return specifier.replace(find, replacement)
    } else if (specifier === find || specifier.startsWith(find.endsWith('/') ? find : `${find}/`)) {
      return replacement + specifier.slice(find.length)
    }
  }
  return specifier
}

/** In a workspace, the resolver's message may name a package above the root. */
function withRelativePaths(message: string, root: string): string {
  let text = message
  for (const [depth, folder] of [...upwardsFrom(root)].entries())
    for (const lead of ` "'`) text = text.replaceAll(`${lead}${folder}/`, lead + '../'.repeat(depth))
  return text
}

/**
 * It never looks at the disk twice for one thing, so make another once the disk may have changed. With `entriesIn`, the
 * native resolver is not even loaded until an import needs it.
 */
export function createResolver(settings: ResolverSettings, entriesIn?: EntriesIn): Resolve {
  const { root, alias = [], conditions = ['node'], mainFields = ['main'], extensions = EXTENSIONS } = settings
  const followsBrowserField = mainFields.includes('browser')
  const extensionAlias = { ...TYPESCRIPT_FOR, ...settings.extensionAlias }
  const options = (by: string) => ({
    conditionNames: [...conditions, by],
    mainFields: [...mainFields],
    aliasFields: followsBrowserField ? ['browser'] : [],
    extensions: [...extensions],
    extensionAlias,
    roots: [root],
    preferAbsolute: true,
    builtinModules: true,
    nodePath: false,
    tsconfig: 'auto' as const,
  })
  const endingsFor = (written: string) => (written ? (extensionAlias[written] ?? [written]) : extensions)
  const findNearby = entriesIn && nearbyFinder(entriesIn, { endingsFor, followsBrowserField })
  let forImport: ResolverFactory | undefined
  let forRequire: ResolverFactory | undefined

  function resolverFor(by: 'import' | 'require'): ResolverFactory {
    if (by === 'require') return (forRequire ??= resolverFor('import').cloneWithOptions(options(by)))
    if (forImport) return forImport
    const oxc: typeof import('oxc-resolver') = createRequire(import.meta.url)('oxc-resolver')
    return (forImport = new oxc.ResolverFactory(options(by)))
  }

  return (written, importer, by) => {
    const [specifier = '', query] = applyAlias(written, alias).split(/(\?.*)/s)
    // Nothing has listed an installed package's folders.
    const nearby = importer.includes('/node_modules/') ? undefined : findNearby?.(specifier, importer)
    if (nearby) return { type: 'file', file: nearby, suffix: query ?? '' }
    const resolver = resolverFor(by)
    const found =
      !settings.ignoresTsconfig && followsTsconfig(specifier, importer)
        ? resolver.resolveFileSync(importer, specifier)
        : resolver.sync(folderOf(importer), specifier)
    if (found.builtin) return { type: 'builtin', name: found.builtin.resolved.replace(/^node:/, '') }
    if (found.path) return { type: 'file', file: withSlashes(found.path), suffix: query ?? '' }
    return { type: 'missing', reason: withRelativePaths(found.error ?? 'it is not there', root) }
  }
}
