import { createRequire, setSourceMapsSupport } from 'node:module'
import type { Plan } from '../plan.ts'
import { createGuard } from './guard.ts'
import { hookImport, type ImportHooks } from './imports.ts'
import { hookRequire, type RequireHooks } from './requires.ts'
import { generatedUrl } from './urls.ts'

type Exports = Record<string, unknown>

/** Vitest runs a linked package with an `import` of its own, which no hook sees. It leaves a `data:` URL to Node. */
const NATIVE_IMPORT = 'data:text/javascript,export default (url) => import(url)'

interface Installation {
  readonly plans: Plan[]
  readonly registries: Map<string, Exports>
  readonly requires: RequireHooks
  readonly imports: ImportHooks
}

// Node's hooks and its module cache belong to the whole thread, so the record of what they hold does too.
let installation: Installation | undefined

function createInstallation(): Installation {
  const settings = { hasOtherLoader: '.ts' in createRequire(import.meta.url).extensions }
  const registries = new Map<string, Exports>()
  const guard = createGuard()
  if (!process.sourceMapsEnabled) setSourceMapsSupport(true, { nodeModules: false })
  return {
    plans: [],
    registries,
    imports: hookImport(settings, guard),
    requires: hookRequire(settings, registries, guard),
  }
}

export const installedPlans = (): readonly Plan[] => installation?.plans ?? []

/** Teaches this thread's `import` and `require` a registry. */
export function install(plan: Plan): RequireHooks {
  const { plans, imports, requires } = (installation ??= createInstallation())
  if (!plans.some(({ key }) => key === plan.key)) {
    plans.push(plan)
    imports.add(plan)
    requires.add(plan)
  }
  return requires
}

export async function importRegistry(plan: Plan): Promise<Exports> {
  install(plan)
  const { default: importNatively } = await import(NATIVE_IMPORT)
  const registry: Exports = await importNatively(generatedUrl(plan))
  installation?.registries.set(plan.key, registry)
  return registry
}
