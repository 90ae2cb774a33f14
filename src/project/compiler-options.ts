import { createRequire } from 'node:module'
import type * as Oxc from 'oxc-resolver'
import type { Transpiler } from '../compiler/config.ts'
import type { TypeScriptRules } from '../shared/files.ts'
import { folderOf, inFolder, upwardsFrom } from '../shared/paths.ts'
import { statOf } from './probes.ts'

/** Rolldown leaves out a file that no tsconfig lists. esbuild takes the nearest one, and follows no `references`. */
function lookupFor(file: string, transpiler: Transpiler | undefined): Oxc.NapiResolveOptions['tsconfig'] {
  if (transpiler !== 'esbuild') return transpiler === 'rolldown' ? 'auto-strict' : 'auto'
  const configFile = [...upwardsFrom(folderOf(file))].map((folder) => inFolder(folder, 'tsconfig.json')).find(statOf)
  return configFile === undefined || file.includes('/node_modules/') ? undefined : { configFile }
}

/** Gives the options of the tsconfig that a file falls under, if any does. It loads nothing until it is asked. */
export function compilerOptionsFinder(
  transpiler?: Transpiler,
): (file: string) => Oxc.TsconfigCompilerOptions | undefined {
  const resolvers = new Map<string | undefined, Oxc.ResolverFactory>()
  return (file) => {
    const { ResolverFactory }: typeof Oxc = createRequire(import.meta.url)('oxc-resolver')
    const tsconfig = lookupFor(file, transpiler)
    const resolver = resolvers.getOrInsertComputed(JSON.stringify(tsconfig), () => new ResolverFactory({ tsconfig }))
    return resolver.findTsconfigSync(file)?.tsconfig.compilerOptions
  }
}

const BEFORE_CLASS_FIELDS = /^es(?:[356]|201\d|202[01])$/i

export function rulesOf(options: Oxc.TsconfigCompilerOptions | undefined, transpiler?: Transpiler): TypeScriptRules {
  if (!options) return { definesFields: true, keepsUnusedImports: false }
  // Rolldown has the default of TypeScript 5.
  const { target = transpiler === 'rolldown' ? 'es5' : 'esnext' } = options
  return {
    definesFields: options.useDefineForClassFields ?? !BEFORE_CLASS_FIELDS.test(target),
    keepsUnusedImports: options.verbatimModuleSyntax === true,
  }
}
