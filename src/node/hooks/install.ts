import Module, { createRequire, type LoadHook, type ResolveHook } from 'node:module'
import type { Plan } from '../plan.ts'
import { leavingStreamsAlone } from '../streams.ts'
import { answerLoad, answerResolve } from './answers.ts'
import { createGuard, type Guard } from './guard.ts'
import { createImportHooks, type HookSettings } from './imports.ts'
import { hookRequire, type RequireHooks } from './requires.ts'
import type { ThreadData } from './thread.ts'
import { generatedUrl } from './urls.ts'

type Exports = Record<string, unknown>

/** Vitest runs a linked package with an `import` of its own, which no hook sees. It leaves a `data:` URL to Node. */
const NATIVE_IMPORT = 'data:text/javascript,export default (url) => import(url)'

/** What Node 22.15 added. */
interface NewerModule {
  registerHooks?: (hooks: { resolve: ResolveHook; load: LoadHook }) => unknown
  setSourceMapsSupport?: (isOn: boolean, where: { nodeModules: boolean }) => void
}

interface Installation {
  readonly plans: Plan[]
  readonly registries: Map<string, Exports>
  readonly requires: RequireHooks
  readonly sendPlan: (plan: Plan) => void
}

// Node's hooks and its module cache belong to the whole thread, so the record of what they hold does too.
let installation: Installation | undefined

/** Gives the way to tell the hooks of a plan. Where Node lets them, they run here and need no thread of their own. */
function hookImport(settings: HookSettings, guard: Guard): (plan: Plan) => void {
  const { registerHooks } = Module as NewerModule
  if (registerHooks) {
    const hooks = createImportHooks(settings, guard)
    registerHooks({
      resolve: (specifier, context, next) => answerResolve(hooks, specifier, context, next),
      load: (url, context, next) => answerLoad(hooks, url, context, next),
    })
    return (plan) => hooks.add(plan)
  }
  const { port1, port2: plans } = new (process.getBuiltinModule('node:worker_threads').MessageChannel)()
  const data: ThreadData = { ...settings, plans }
  leavingStreamsAlone(() =>
    Module.register(new URL('hooks-thread.js', import.meta.url), { data, transferList: [plans] }),
  )
  return (plan) => port1.postMessage(plan)
}

function createInstallation(): Installation {
  const settings = { hasOtherLoader: '.ts' in createRequire(import.meta.url).extensions }
  const registries = new Map<string, Exports>()
  const guard = createGuard()
  mapStackTraces()
  return {
    plans: [],
    registries,
    sendPlan: hookImport(settings, guard),
    requires: hookRequire(settings, registries, guard),
  }
}

function mapStackTraces(): void {
  if (process.sourceMapsEnabled) return
  const { setSourceMapsSupport } = Module as NewerModule
  if (setSourceMapsSupport) setSourceMapsSupport(true, { nodeModules: false })
  else process.setSourceMapsEnabled(true)
}

export const installedPlans = (): readonly Plan[] => installation?.plans ?? []

/** Teaches this thread's `import` and `require` a registry. */
export function install(plan: Plan): RequireHooks {
  const { plans, requires, sendPlan } = (installation ??= createInstallation())
  if (!plans.some(({ key }) => key === plan.key)) {
    plans.push(plan)
    sendPlan(plan)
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
