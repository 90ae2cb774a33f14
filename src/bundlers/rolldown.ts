import { resolve } from 'pathe'
import type { InputOptions, OutputOptions, Plugin } from 'rolldown'
import type { RegistryOptions } from '../contract/config.ts'
import type { Surroundings } from '../project/build.ts'
import { aliasesOf, extensionAliasOf } from './aliases.ts'
import { generator } from './generate.ts'
import { NAME } from './ids.ts'
import { platformDefaults } from './platform.ts'
import { isCommonJs } from './rollup/ask.ts'
import { buildHooks } from './rollup/build.ts'
import { warnOfHoisting } from './rollup/hoisting.ts'
import { spelling } from './rollup/modules.ts'
import { createSupplier, type Supplier, type Supply } from './supply.ts'

/** Rolldown settles this for each output, which is later than the first compile. */
const platformOf = ({ platform }: InputOptions, output?: OutputOptions): string =>
  platform ?? (isCommonJs(output) ? 'node' : 'browser')

function surroundingsOf(input: InputOptions, output: OutputOptions | undefined): Surroundings {
  const { cwd = '.', platform, transform, resolve: settings = {} } = input
  const defaults = platformDefaults(platformOf(input, output))
  return {
    root: resolve(cwd),
    // The default platform depends on each output's format, so it can't decide which side's code is left out.
    side: platform && defaults.side,
    define: transform?.define,
    alias: aliasesOf(Object.entries(settings.alias ?? {})),
    conditions: settings.conditionNames?.filter((name) => !['import', 'require'].includes(name)) ?? defaults.conditions,
    mainFields: settings.mainFields ?? defaults.mainFields,
    extensions: settings.extensions ?? ['.tsx', '.ts', '.jsx', '.js', '.json'],
    extensionAlias: extensionAliasOf(settings.extensionAlias),
    transpiler: 'rolldown',
  }
}

const nodeEnvOf = ({ minify }: OutputOptions): string =>
  minify && minify !== 'dce-only' ? '"production"' : '"development"'

export function rolldownPlugin(options?: RegistryOptions): Plugin {
  let output: OutputOptions | undefined

  /** A table that could be read without NODE_ENV does not depend on it, so most builds compile just once. */
  function supplierFor(input: InputOptions): Supplier {
    const suppliers = new Map<string, Supplier>()
    function supplierWith(nodeEnv?: string): Supplier {
      const key = `${platformOf(input, output)} ${nodeEnv}`
      if (!suppliers.has(key)) {
        const surroundings = surroundingsOf(input, output)
        const define = { ...(nodeEnv && { 'process.env.NODE_ENV': nodeEnv }), ...surroundings.define }
        suppliers.set(key, createSupplier(options, { ...surroundings, define }, generator(spelling)))
      }
      return suppliers.get(key)!
    }
    const fallbackAfter = ({ build }: Supply): Supplier | undefined =>
      build.ok || !output || platformOf(input, output) !== 'browser' ? undefined : supplierWith(nodeEnvOf(output))
    return {
      async next() {
        const supply = await supplierWith().next()
        return fallbackAfter(supply)?.next() ?? supply
      },
      async confirm(ask) {
        const supply = await supplierWith().confirm(ask)
        const fallback = fallbackAfter(supply)
        await fallback?.next()
        return fallback?.confirm(ask) ?? supply
      },
    }
  }

  return {
    name: NAME,
    ...buildHooks(supplierFor, { mayWait: true, onOutput: (given) => (output = given) }),
    generateBundle: warnOfHoisting,
  }
}
