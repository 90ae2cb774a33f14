import type { InputOptions, OutputOptions, PluginContext, Plugin as RolldownPlugin } from 'rolldown'
import { mayCut } from '../../compiler/may-cut.ts'
import { needsRestart, sharedId } from '../../diagnostics/catalogue/bundlers.ts'
import type { Build } from '../../project/build.ts'
import { SCRIPT } from '../ids.ts'
import type { KeptModules } from '../kept-modules.ts'
import { clashOf, joinBuild } from '../neighbours.ts'
import type { Rebuilder } from '../rebuild.ts'
import { hasLostSeal, leakAmong } from '../seal.ts'
import { errorFor, replacedPattern, type Supplier, type Supply } from '../supply.ts'
import { askRolldown } from './ask.ts'
import { withSliceNames } from './chunk-names.ts'
import { failureOf } from './failure.ts'
import { isServedTwice, moduleHooks, type ModuleHooks } from './modules.ts'
import { createTrigger } from './trigger.ts'

interface Settings {
  /** Whether this builds a part of an app whose own build shows the warnings. */
  readonly isWorker?: boolean
  /** Whether time may pass between the `options` hook and the build, as it may after `await rolldown()`. */
  readonly mayWait?: boolean
  readonly onOutput?: (output: OutputOptions) => void
  /** Whether slices get source maps, which take time to make. */
  readonly wantsMaps?: boolean
  /** Gives an error to throw before Rolldown starts, which would wrap it in one of its own, with a trace. */
  readonly earlyFailure?: (build: Build) => Error
  /** Called as a build starts with another table than the last, and for the first. */
  readonly onNewTable?: (context: PluginContext) => void
  /** How to ask where an import leads, which can only be done once the build has started. */
  readonly askerFor?: typeof askRolldown
}

/** Whether a plugin can be cut may hang on what it imports, and the bundler has yet to say where those imports lead. */
function filesToFilter({ build, replaced }: Supply): Set<string> {
  const isOpen = build.ok && mayCut(build.config) && build.importsByName().length > 0
  return new Set([...replaced.keys(), ...(isOpen ? build.model.plugins.map(({ candidate }) => candidate.file) : [])])
}

/** A whole build in Rollup, Rolldown or Vite, once or in watch mode. */
export function buildHooks(
  supplierFor: (input: InputOptions) => Supplier,
  { isWorker, mayWait, onOutput, earlyFailure, onNewTable, askerFor = askRolldown, wantsMaps = true }: Settings = {},
): Omit<RolldownPlugin, 'name' | 'load'> & Pick<ModuleHooks['hooks'], 'load'> {
  let supplier: Supplier
  let supply: Supply
  /** What the filters were made for. */
  let filtered: { readonly id: string; readonly files: ReadonlySet<string> }
  let lastOutput: OutputOptions | undefined
  let started: Supply | undefined
  let isFresh = false
  let trigger: Rebuilder | undefined
  let kept: KeptModules | undefined
  /** The compile that is needed after all, for a module that was not kept. */
  let late: Promise<Supply> | undefined
  const current = (): Supply | Promise<Supply> => (kept ? (late ??= compileLate()) : supply)
  let neighbours: () => (typeof current)[]
  const { hooks, restrict } = moduleHooks(current, wantsMaps, (specifier) => kept?.code.get(specifier))

  async function compileLate(): Promise<Supply> {
    const next = await supplier.next()
    if (!next.build.ok) throw failureOf(next.build)
    return next
  }

  async function refuseTwin(context: PluginContext, id: string): Promise<void> {
    // A worker's `plugins` may well list us again.
    if (!isWorker && (await isServedTwice(context, id))) context.error(errorFor(sharedId({ id })))
  }

  return {
    ...hooks,

    // The filters must be known before `buildStart`, and they depend on what was cut.
    options: {
      order: 'post',
      async handler(input) {
        if (!trigger) supplier = supplierFor(input)
        neighbours = joinBuild(input.plugins || input, current)
        late = undefined
        kept = this.meta.watchMode ? undefined : await supplier.recall?.()
        if (kept) {
          filtered = { id: kept.id, files: new Set() }
          return restrict(kept.id, undefined)
        }
        supply = await supplier.next()
        // The errors may go once the bundler has said where the imports by name lead.
        const hasFailed = !supply.build.ok && supply.build.importsByName().length === 0
        if (earlyFailure && hasFailed && !this.meta.watchMode) throw earlyFailure(supply.build)
        isFresh = !mayWait
        filtered = { id: supply.id, files: filesToFilter(supply) }
        restrict(supply.id, this.meta.watchMode ? SCRIPT : replacedPattern(filtered.files))
      },
    },

    buildStart: {
      // Plugins that resolve get ready in this hook.
      order: 'post',
      sequential: true,
      async handler(input) {
        // A worker gets the page's table, though it has other plugins.
        const ask = isWorker ? undefined : askerFor(this, input, lastOutput)
        if (kept && (!ask || (await kept.holds(ask)))) return refuseTwin(this, kept.id)
        kept = undefined
        if (!isFresh) supply = await supplier.next()
        isFresh = false
        if (ask) supply = await supplier.confirm(ask)
        if (supply !== started) onNewTable?.(this)
        started = supply
        const { build, id, replaced } = supply
        const { watchMode } = this.meta
        if (watchMode) trigger ??= createTrigger(supplier)
        for (const file of trigger?.use(supply) ?? []) this.addWatchFile(file)
        if (!build.ok) this.error(failureOf(build))

        if (id !== filtered.id) this.error(errorFor(needsRestart({ change: 'has a new id' })))
        const isFiltered = (file: string): boolean => watchMode || filtered.files.has(file)
        if (![...replaced.keys()].every(isFiltered))
          this.error(errorFor(needsRestart({ change: 'now cuts other plugins' })))
        await refuseTwin(this, id)
        if (!isWorker && build.diagnostics.length > 0) this.warn(build.render())
      },
    },

    buildEnd: {
      order: 'post',
      async handler(error) {
        if (kept) return
        // Once the last of these hooks is over, Rolldown links, which leaves this thread idle.
        if (!isWorker) setImmediate(() => void supplier.remember?.())
        if (error || supply.replaced.size === 0) return
        const clash = clashOf(supply, await Promise.all(neighbours().map(async (supplyOf) => supplyOf())))
        if (clash) this.error(errorFor(clash))
        const leak =
          supply.sealed.size > 0 &&
          leakAmong(supply, this.getModuleIds(), (id) => hasLostSeal(this.getModuleInfo(id)?.code))
        if (leak) this.error(errorFor(leak))
      },
    },

    outputOptions(output) {
      lastOutput = output
      onOutput?.(output)
      return !kept && supply.replaced.size > 0 ? withSliceNames(output) : undefined
    },

    closeWatcher() {
      trigger?.close()
      trigger = undefined
    },
  }
}
