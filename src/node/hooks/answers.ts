import type { LoadFnOutput, LoadHookContext, ResolveFnOutput, ResolveHookContext } from 'node:module'
import type { ImportHooks } from './imports.ts'

// `Next` is what the next hook gives: a promise on the hooks' own thread, and a plain value in this one.

export function answerResolve<Next>(
  hooks: ImportHooks,
  specifier: string,
  context: ResolveHookContext,
  next: (specifier: string, context: ResolveHookContext) => Next,
): ResolveFnOutput | Next {
  const url = isForRequire(context) ? undefined : hooks.resolve(specifier, context)
  // A file goes on down the chain, so that another loader can give it a format.
  return url === undefined || url.startsWith('file:')
    ? next(url ?? specifier, context)
    : { url, format: 'module', shortCircuit: true }
}

export function answerLoad<Next>(
  hooks: ImportHooks,
  url: string,
  context: LoadHookContext,
  next: (url: string, context: LoadHookContext) => Next,
): LoadFnOutput | Next {
  const source = isForRequire(context) ? undefined : hooks.load(url, context)
  return source === undefined ? next(url, context) : { format: 'module', source, shortCircuit: true }
}

/** Some versions of Node give the conditions as a set. */
const isForRequire = ({ conditions }: { conditions?: Iterable<string> }): boolean =>
  [...(conditions ?? [])].includes('require')
