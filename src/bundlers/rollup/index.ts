import { normalize } from 'pathe'
import type { Plugin } from 'rollup'
import type { RegistryOptions } from '../../contract/config.ts'
import { runsAtStart } from '../../diagnostics/catalogue/bundlers.ts'
import type { Build } from '../../project/build.ts'
import { asModule, isCommonJsPlugin } from '../commonjs.ts'
import { generator } from '../generate.ts'
import { NAME } from '../ids.ts'
import { createSupplier, type Supplier, textOf } from '../supply.ts'
import { askRollup } from './ask.ts'
import { buildHooks } from './build.ts'
import { spelling } from './modules.ts'

export function rollupPlugin(options?: RegistryOptions): Plugin {
  let build: Build | undefined

  function supplierFor(): Supplier {
    // Rollup has no target or `define` of its own, so the config alone says what it needs of those.
    const supplier = createSupplier(options, { root: process.cwd() }, generator(spelling))
    return {
      next: () => supplier.next(),
      async confirm(ask) {
        const supply = await supplier.confirm(ask)
        build = supply.build
        return supply
      },
    }
  }

  const { load, ...hooks } = buildHooks(supplierFor, { askerFor: askRollup })
  return {
    // Rolldown's plugin interface grew from Rollup's, and these hooks keep to what the two share.
    ...(hooks as Partial<Plugin>),
    name: NAME,

    // Rollup 5 lets no id with a null byte through a filter, so we apply this one ourselves.
    load: {
      order: load.order,
      handler: (id) => (load.filter.id.some((pattern) => pattern.test(normalize(id))) ? load.handler(id) : undefined),
    },

    // Rollup would bundle CommonJS as it is, to fail when it runs. This takes what no other plugin has converted.
    transform: {
      order: 'post',
      filter: { code: /\bexports\b/ },
      async handler(code, id) {
        if (!build?.ok || !isCommonJsPlugin(build, id)) return undefined
        if (this.parse(code, { allowReturnOutsideFunction: true }).body.some(({ type }) => type.startsWith('Export')))
          return undefined
        const converted = await asModule(id, build)
        for (const input of converted.inputs) this.addWatchFile(input)
        // A transform's map can't name the files that were bundled in.
        return { code: converted.code, map: { mappings: '' } }
      },
    },

    renderStart({ inlineDynamicImports }) {
      if (inlineDynamicImports) this.warn(textOf(runsAtStart({ setting: '`output.inlineDynamicImports`' })))
    },
  }
}
