import { resolve } from 'pathe'
import type { InputOptions } from 'rolldown'
import { importsAtStart } from '../diagnostics/catalogue/bundlers.ts'
import type { Surroundings } from '../project/build.ts'
import { aliasesOf } from './aliases.ts'
import type { Adapter } from './factory.ts'
import { generator } from './generate.ts'
import { platformDefaults } from './platform.ts'
import { buildHooks, type Hooks } from './rollup/build.ts'
import { spelling } from './rollup/modules.ts'
import { createSupplier, textOf } from './supply.ts'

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

/** In one file, Rolldown still runs a plugin only when it is loaded, but has to hoist its external imports. */
export const warnOfHoisting: Hooks['generateBundle'] = function ({ format, codeSplitting }, bundle) {
  const hasExternals = Object.values(bundle).some((file) => file.type === 'chunk' && file.imports.length > 0)
  if (format === 'es' && !codeSplitting && hasExternals) {
    this.warn(textOf(importsAtStart({ fix: 'Leave `output.codeSplitting` on, and write the output to a folder.' })))
  }
}

export const rolldownAdapter: Adapter = (options) => ({
  rolldown: {
    ...buildHooks((input) => createSupplier(options, surroundingsOf(input), generator(spelling))),
    generateBundle: warnOfHoisting,
  },
})
