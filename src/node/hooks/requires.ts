import Module, { createRequire } from 'node:module'
import { resolve } from 'pathe'
import { realPathOf } from '../../project/probes.ts'
import { isScript } from '../../shared/paths.ts'
import type { Plan } from '../plan.ts'
import type { Guard } from './guard.ts'
import type { HookSettings } from './imports.ts'
import { createScopes } from './scope.ts'
import { scriptOf } from './script.ts'
import { moduleNameIn } from './urls.ts'

/** Loaders such as tsx and ts-node hook `require` here, so this is where we can take turns with them. */
interface Internals {
  _load: (request: string, parent?: NodeJS.Module | null, ...rest: unknown[]) => unknown
  _resolveFilename: (request: string, parent?: NodeJS.Module | null, ...rest: unknown[]) => string
  _extensions: Record<'.js', (module: Compilable, file: string) => unknown>
}

interface Compilable extends NodeJS.Module {
  _compile(code: string, file: string, format: 'commonjs'): unknown
}

export interface RequireHooks {
  add(plan: Plan): void
  /** Whether a file is CommonJS, or another loader may make it so. */
  mayRequire(file: string | undefined): boolean
}

/** `registries` has the exports of each registry that has loaded, by its plan's key. */
export function hookRequire(
  settings: HookSettings,
  registries: ReadonlyMap<string, Record<string, unknown>>,
  guard: Guard,
): RequireHooks {
  const scopes = createScopes('require')
  const internals = Module as unknown as Internals
  const { _load: load, _resolveFilename: resolveFilename } = internals
  const loadScript = internals._extensions['.js']
  const scopeOf = (parent?: NodeJS.Module | null) =>
    parent?.filename ? scopes.of(resolve(parent.filename)) : scopes.ofProgram()

  internals._load = function (request, parent, ...rest) {
    const plan = scopeOf(parent)?.plan
    const name = plan && moduleNameIn(plan.id, request)
    const registry = plan && registries.get(plan.key)
    if (name === undefined || !registry || !plan.modules.has(name)) return load.call(this, request, parent, ...rest)
    return name === '' ? { __esModule: true, ...registry } : { __esModule: true, default: registry[name] }
  }

  internals._resolveFilename = function (request, parent, ...rest) {
    const scope = scopeOf(parent)
    const hasOwnPaths = (rest[1] as { paths?: unknown } | undefined)?.paths !== undefined
    const importer = hasOwnPaths ? undefined : parent?.filename
    const found = importer ? guard(() => scope?.resolve(request, resolve(importer), 'require')) : undefined
    if (!scope || found?.type !== 'file') return resolveFilename.call(this, request, parent, ...rest)
    scopes.adopt(found.file, scope)
    return resolveFilename.call(this, found.file, parent, ...rest)
  }

  /** Nothing for a file that Node can require as it is. */
  function commonJsOf(file: string): string | undefined {
    const scope = isScript(file) && scopes.of(file)
    const script = scope && scriptOf(scope, file, '', settings)
    if (!script || script.format === 'commonjs') return script ? script.code : undefined
    return script.isAsWritten ? undefined : scope.compile(file, script.code, { format: 'cjs' })
  }

  // Node falls back on this handler for every ending that has none.
  internals._extensions['.js'] = function (module, path) {
    const code = guard(() => commonJsOf(resolve(path)))
    return code === undefined ? loadScript.call(this, module, path) : module._compile(code, path, 'commonjs')
  }

  return {
    add(plan) {
      scopes.add(plan)
      const { cache } = createRequire(import.meta.url)
      if (plan.fresh.size > 0)
        for (const path of Object.keys(cache)) if (plan.fresh.has(resolve(path))) delete cache[path]
    },
    mayRequire(path) {
      const file = path && realPathOf(path)
      const scope = file && isScript(file) && scopes.of(file)
      return !scope || guard(() => scriptOf(scope, file, '', settings))?.format !== 'module'
    },
  }
}
