import { type LoadHookContext, registerHooks, type ResolveHookContext } from 'node:module'
import { unknownModule } from '../../diagnostics/catalogue/bundlers.ts'
import { isScript } from '../../shared/paths.ts'
import { suggest } from '../../shared/suggest.ts'
import type { Plan } from '../plan.ts'
import { assetModule, commonJsModule, jsonModule, listsExportsInLiteral, standInModule } from './adapters.ts'
import type { Guard } from './guard.ts'
import { createScopes } from './scope.ts'
import { scriptOf } from './script.ts'
import { addressOf, fileUrl, generatedUrl, moduleNameIn } from './urls.ts'

export interface HookSettings {
  /** Whether a loader such as tsx was there first. The program's languages are then its business. */
  readonly hasOtherLoader: boolean
}

export interface ImportHooks {
  add(plan: Plan): void
}

function generatedUrlOf(plan: Plan, specifier: string, name: string): string {
  if (plan.modules.has(name)) return generatedUrl(plan, name)
  const kind = suggest(name, plan.modules.keys())
  const { message, hint } = unknownModule({ specifier, id: plan.id, nearest: kind && `${plan.id}/${kind}` })
  throw Object.assign(new Error(`${message} ${hint}`), { code: 'ERR_MODULE_NOT_FOUND' })
}

const isForRequire = ({ conditions }: { conditions: readonly string[] }): boolean => conditions.includes('require')

export function hookImport({ hasOtherLoader }: HookSettings, guard: Guard): ImportHooks {
  const scopes = createScopes('import')

  /** Nothing leaves it to the next hook. */
  function urlOf(specifier: string, { parentURL = '' }: ResolveHookContext): string | undefined {
    const target = addressOf(specifier)
    if (target?.type === 'generated') return specifier
    const parent = addressOf(parentURL)
    const importer = parent?.type === 'file' ? parent.file : undefined
    const scope = parent?.key ? scopes.withKey(parent.key) : importer ? scopes.of(importer) : scopes.ofProgram()
    if (!scope) return undefined

    for (const { plan } of [scope, scopes.ofProgram() ?? scope]) {
      const name = moduleNameIn(plan.id, specifier)
      if (name !== undefined) return generatedUrlOf(plan, specifier, name)
    }
    if (target) return target.key ? undefined : fileUrl(scope.plan, target.file, specifier.replace(/^[^?#]*/, ''))
    const found = importer === undefined ? undefined : scope.resolve(specifier, importer, 'import')
    if (found?.type !== 'file') return undefined
    scopes.adopt(found.file, scope)
    return fileUrl(scope.plan, found.file, found.suffix)
  }

  /** The code of an ES module. Nothing leaves it to the next hook. */
  function sourceOf(url: string, { format, importAttributes }: LoadHookContext): string | undefined {
    const address = addressOf(url)
    if (address?.type === 'generated') return scopes.withKey(address.key)?.plan.modules.get(address.name)
    const scope = address && (address.key ? scopes.withKey(address.key) : scopes.of(address.file))
    if (!scope || importAttributes?.type) return undefined

    const { file, query } = address
    const asset = assetModule(file, query) ?? (file.endsWith('.json') ? jsonModule(file) : undefined)
    if (asset !== undefined) return asset
    if (!isScript(file)) return scope.plan.standsIn && !format ? standInModule(file) : undefined
    // A loader that only hooks `require`, as ts-node's does, has given the file no format.
    const isClaimed = hasOtherLoader && (format === 'module' || format === 'commonjs')
    const script = scriptOf(scope, file, query.get('slice') ?? '', { hasOtherLoader: isClaimed })
    if (script?.format !== 'commonjs') return script?.code
    const hidesNames = scope.plan.sources.has(file) && listsExportsInLiteral(script.code)
    return /\.c?js$/.test(file) && !hidesNames && !address.key ? undefined : commonJsModule(file, script.code)
  }

  registerHooks({
    resolve(specifier, context, next) {
      const url = isForRequire(context) ? undefined : guard(() => urlOf(specifier, context))
      // A file goes on down the chain, so that another loader can give it a format.
      return url === undefined || url.startsWith('file:')
        ? next(url ?? specifier, context)
        : { url, format: 'module', shortCircuit: true }
    },
    load(url, context, next) {
      const source = isForRequire(context) ? undefined : guard(() => sourceOf(url, context))
      return source === undefined ? next(url, context) : { format: 'module', source, shortCircuit: true }
    },
  })
  return { add: (plan) => scopes.add(plan) }
}
