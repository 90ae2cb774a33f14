import { createRequire } from 'node:module'
import type * as Oxc from 'oxc-resolver'
import type { TypeScriptRules } from '../shared/files.ts'

/** Gives the options of the tsconfig that a file falls under, if any does. It loads nothing until it is asked. */
export function compilerOptionsFinder(): (file: string) => Oxc.TsconfigCompilerOptions | undefined {
  let resolver: Oxc.ResolverFactory | undefined
  return (file) => {
    const { ResolverFactory }: typeof Oxc = createRequire(import.meta.url)('oxc-resolver')
    resolver ??= new ResolverFactory({ tsconfig: 'auto' })
    return resolver.findTsconfigSync(file)?.tsconfig.compilerOptions
  }
}

const BEFORE_CLASS_FIELDS = /^es(?:[356]|201\d|202[01])$/i

export function rulesOf(options: Oxc.TsconfigCompilerOptions | undefined, defaultTarget = 'esnext'): TypeScriptRules {
  if (!options) return { definesFields: true, keepsUnusedImports: false }
  return {
    definesFields: options.useDefineForClassFields ?? !BEFORE_CLASS_FIELDS.test(options.target ?? defaultTarget),
    keepsUnusedImports: options.verbatimModuleSyntax === true,
  }
}
