import type { Plugin as RollupPlugin } from 'rollup'
import { runsAtStart } from '../../diagnostics/catalogue/bundlers.ts'
import type { Adapter } from '../factory.ts'
import { generator } from '../generate.ts'
import { createSupplier, textOf } from '../supply.ts'
import { buildHooks } from './build.ts'
import { spelling } from './modules.ts'

/** Rollup has no target, `define` or aliases of its own, so the config alone says what it needs of those. */
export const rollupAdapter: Adapter = (options) => ({
  rollup: {
    // Rolldown's plugin interface grew from Rollup's, and these hooks keep to what the two share.
    ...(buildHooks(() =>
      createSupplier(options, { root: process.cwd() }, generator(spelling)),
    ) as Partial<RollupPlugin>),
    renderStart({ inlineDynamicImports }) {
      if (inlineDynamicImports) this.warn(textOf(runsAtStart({ setting: '`output.inlineDynamicImports`' })))
    },
  },
})
