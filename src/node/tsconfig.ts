import { createRequire } from 'node:module'
import type * as Oxc from 'oxc-resolver'

/** Gives the options of the tsconfig that a file falls under. It loads nothing until it is asked. */
export function compilerOptionsFinder(): (file: string) => Oxc.TsconfigCompilerOptions {
  let resolver: Oxc.ResolverFactory | undefined
  return (file) => {
    const { ResolverFactory }: typeof Oxc = createRequire(import.meta.url)('oxc-resolver')
    resolver ??= new ResolverFactory({ tsconfig: 'auto' })
    return resolver.findTsconfigSync(file)?.tsconfig.compilerOptions ?? {}
  }
}
