import { createFiles } from '../../project/files.ts'
import { createResolver } from '../../project/resolver.ts'
import type { Resolution } from '../../shared/files.ts'
import { inFolder, installedFolderOf, isInside, isOurs } from '../../shared/paths.ts'
import { type Compile, createCompiler } from '../compile.ts'
import { processConditions } from '../conditions.ts'
import { OWN_FOLDER } from '../own-folder.ts'
import type { Plan } from '../plan.ts'

/** One registry's rules for the modules that it serves. */
export interface Scope {
  readonly plan: Plan
  readonly compile: Compile
  isInstalled(file: string): boolean
  /** Whether Node takes a `.js` file here for an ES module. */
  isInModulePackage(file: string): boolean
  /** As the reader did. Nothing where that is Node's to answer. */
  resolve(specifier: string, importer: string, by: 'import' | 'require'): Resolution | undefined
}

/** The registries of one thread, and which of them each file was loaded for. */
export interface Scopes {
  add(plan: Plan): void
  withKey(key: string): Scope | undefined
  of(file: string): Scope | undefined
  /** The one that serves the program's own modules. */
  ofProgram(): Scope | undefined
  /** A file that no registry has yet goes with the one whose module imports it. */
  adopt(file: string, scope: Scope): void
}

/** A plugin in a user's own folder can't find this package, and another copy would have another `PluginError`. */
const OWN_ENTRIES = new Map([
  ['unplugin-registry', 'index.js'],
  ['unplugin-registry/runtime', 'runtime.js'],
])

function createScope(plan: Plan): Scope {
  const { root, alias = [], conditions = [] } = plan.resolving
  const files = createFiles(plan.resolving)
  const isInstalled = (file: string): boolean => installedFolderOf(root, file) !== undefined
  const followsNode = conditions.join() === processConditions().join()
  const resolve = createResolver(plan.resolving)

  return {
    plan,
    compile: createCompiler(root, plan.define),
    isInstalled,
    isInModulePackage: (file) => files.packageOf(file)?.manifest.type === 'module',
    resolve(specifier, importer, by) {
      const own = OWN_ENTRIES.get(specifier)
      if (own) return { type: 'file', file: inFolder(OWN_FOLDER, own), suffix: '' }
      const isPlainDependency =
        followsNode && alias.length === 0 && isInstalled(importer) && !plan.sources.has(importer)
      return isPlainDependency || isOurs(specifier) ? undefined : resolve(specifier, importer, by)
    },
  }
}

/** `require` has one instance of a file at a time, so there the latest registry takes a fresh file over. */
export function createScopes(by: 'import' | 'require'): Scopes {
  const scopes = new Map<string, Scope>()
  const owners = new Map<string, Scope>()
  let program: Scope | undefined

  return {
    add(plan) {
      const scope = createScope(plan)
      scopes.set(plan.key, scope)
      if (plan.servesProgram) program = scope
      for (const file of plan.sources.keys())
        if (!owners.has(file) || (by === 'require' && plan.fresh.has(file))) owners.set(file, scope)
    },
    withKey: (key) => scopes.get(key),
    of: (file) => (isInside(OWN_FOLDER, file) ? undefined : (owners.get(file) ?? program)),
    ofProgram: () => program,
    adopt(file, scope) {
      owners.getOrInsert(file, scope)
    },
  }
}
