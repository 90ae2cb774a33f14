import type { InputOptions, Plugin as RolldownPlugin } from 'rolldown'
import { needsRestart } from '../../diagnostics/catalogue/bundlers.ts'
import type { Build } from '../../project/build.ts'
import { SCRIPT } from '../ids.ts'
import type { Rebuilder } from '../rebuild.ts'
import { replacedPattern, type Supplier, type Supply, textOf, userError } from '../supply.ts'
import { failureOf } from './failure.ts'
import { moduleHooks } from './modules.ts'
import { createTrigger } from './trigger.ts'

interface Settings {
  readonly warns?: boolean
  /** Whether slices get source maps, which take time to make. */
  readonly wantsMaps?: boolean
  /** Gives an error to throw before Rolldown starts, which would wrap it in one of its own, with a trace. */
  readonly earlyFailure?: (build: Build) => Error
}

/** A whole build in Rollup, Rolldown or Vite, once or in watch mode. */
export function buildHooks(
  supplierFor: (input: InputOptions) => Supplier,
  { warns = true, earlyFailure, wantsMaps = true }: Settings = {},
): Omit<RolldownPlugin, 'name'> {
  let supplier: Supplier
  let supply: Supply
  let filteredId: string
  let isFresh = false
  let trigger: Rebuilder | undefined
  const { hooks, restrict } = moduleHooks(() => supply, wantsMaps)

  return {
    ...hooks,

    // The filters must be known before `buildStart`, and they depend on what was cut.
    options: {
      order: 'post',
      async handler(input) {
        if (!trigger) supplier = supplierFor(input)
        supply = await supplier.next()
        if (earlyFailure && !supply.build.ok && !this.meta.watchMode) throw earlyFailure(supply.build)
        isFresh = supply.build.ok
        filteredId = supply.id
        restrict(supply.id, this.meta.watchMode ? SCRIPT : replacedPattern(supply))
      },
    },

    async buildStart() {
      if (!isFresh) supply = await supplier.next()
      isFresh = false
      const { build, id } = supply
      if (this.meta.watchMode)
        for (const file of (trigger ??= createTrigger(supplier)).use(supply)) this.addWatchFile(file)
      if (!build.ok) this.error(failureOf(build))
      if (id !== filteredId) this.error(userError(textOf(needsRestart({ change: 'has a new id' }))))
      if (warns && build.diagnostics.length > 0) this.warn(build.render())
    },

    closeWatcher() {
      trigger?.close()
      trigger = undefined
    },
  }
}
