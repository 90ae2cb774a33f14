import { resolve } from 'pathe'
import type { InputOptions, OutputOptions, Plugin } from 'rolldown'
import type { RegistryOptions } from '../contract/config.ts'
import { importsAtStart } from '../diagnostics/catalogue/bundlers.ts'
import type { Surroundings } from '../project/build.ts'
import { aliasesOf } from './aliases.ts'
import { NAME } from './ids.ts'
import { generator } from './generate.ts'
import { platformDefaults } from './platform.ts'
import { buildHooks } from './rollup/build.ts'
import { spelling } from './rollup/modules.ts'
import { createSupplier, type Supplier, textOf } from './supply.ts'

function surroundingsOf({ cwd = '.', platform, transform, resolve: settings = {} }: InputOptions): Surroundings {
  const defaults = platformDefaults(platform ?? 'browser')
  return {
    root: resolve(cwd),
    // The default platform depends on each output's format, so it can't decide which side's code is left out.
    side: platform && defaults.side,
    define: transform?.define,
    alias: aliasesOf(Object.entries(settings.alias ?? {})),
    conditions: settings.conditionNames?.filter((name) => !['import', 'require'].includes(name)) ?? defaults.conditions,
    mainFields: settings.mainFields ?? defaults.mainFields,
    extensions: settings.extensions ?? ['.tsx', '.ts', '.jsx', '.js', '.json'],
  }
}

/** Rolldown settles this for each output, which is later than the first compile. */
function nodeEnvOf({ platform }: InputOptions, { format, minify }: OutputOptions): string | undefined {
  const isForBrowser = platform ? platform === 'browser' : format !== 'cjs' && format !== 'commonjs'
  if (!isForBrowser) return undefined
  return minify && minify !== 'dce-only' ? '"production"' : '"development"'
}

export function rolldownPlugin(options?: RegistryOptions): Plugin {
  let output: OutputOptions | undefined

  /** A table that could be read without NODE_ENV does not depend on it, so most builds compile just once. */
  function supplierFor(input: InputOptions): Supplier {
    const surroundings = surroundingsOf(input)
    const plain = createSupplier(options, surroundings, generator(spelling))
    const byNodeEnv = new Map<string, Supplier>()
    return {
      async next() {
        const supply = await plain.next()
        const nodeEnv = output && nodeEnvOf(input, output)
        if (supply.build.ok || !nodeEnv) return supply
        const define = { 'process.env.NODE_ENV': nodeEnv, ...surroundings.define }
        const supplier =
          byNodeEnv.get(nodeEnv) ?? createSupplier(options, { ...surroundings, define }, generator(spelling))
        byNodeEnv.set(nodeEnv, supplier)
        return supplier.next()
      },
    }
  }

  return {
    name: NAME,
    ...buildHooks(supplierFor, { mayWait: true, onOutput: (given) => (output = given) }),

    // In one file, Rolldown still runs a plugin only when it is loaded, but has to hoist its external imports.
    generateBundle({ format, codeSplitting }, bundle) {
      const hasExternals = Object.values(bundle).some((file) => file.type === 'chunk' && file.imports.length > 0)
      if (format !== 'es' || codeSplitting || !hasExternals) return
      this.warn(textOf(importsAtStart({ fix: 'Leave `output.codeSplitting` on, and write the output to a folder.' })))
    },
  }
}
