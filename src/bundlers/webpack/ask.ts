import { dirname, normalize as toNative } from 'node:path'
import type { Compiler, ResolveOptions } from 'webpack'
import type { AskBundler } from '../../project/build.ts'
import { externalFor } from './externals.ts'
import { idOf } from './requests.ts'

type Factory = Compiler['resolverFactory']
type Done = (error: Error | null, path?: string | false) => void

/** Rspack's own was made before the options had their defaults, and in watch mode it still has the last build's disk. */
function factoryOf(compiler: Compiler): Factory {
  if (!('rspack' in compiler)) return compiler.resolverFactory
  const { resolve, resolveLoader } = compiler.options
  const pnp = (resolve as { pnp?: boolean }).pnp ?? Boolean(process.versions.pnp)
  return Reflect.construct(compiler.resolverFactory.constructor, [pnp, resolve, resolveLoader])
}

/** Make one for each build. */
export function askWebpack(compiler: Compiler): AskBundler {
  let factory: Factory | undefined
  // webpack's cache of resolutions works only within a compilation.
  const settings = {
    import: { dependencyType: 'esm', cache: false },
    require: { dependencyType: 'commonjs', cache: false },
  }

  return async ({ specifier: request, importer, isPlugin, by }, hasStandIn) => {
    const issuer = toNative(importer)
    const context = dirname(issuer)

    const getResolve = (more?: ResolveOptions) => (folder: string, name: string, done?: Done) => {
      factory ??= factoryOf(compiler)
      const resolver = factory.get('normal', more ? { ...settings[by], ...more } : settings[by])
      if (done) return resolver.resolve({ issuer }, folder, name, {}, done)
      return new Promise<string | false | undefined>((resolve, reject) =>
        resolver.resolve({ issuer }, folder, name, {}, (error, path) => (error ? reject(error) : resolve(path))),
      )
    }

    const { dependencyType } = settings[by]
    const contextInfo = { issuer, issuerLayer: null }
    const question = { request, context, contextInfo, dependencyType, getResolve }
    // `externals` sees our own name for a plugin, so each is bundled.
    const external = isPlugin ? undefined : await externalFor(compiler, question)
    // The resolver doesn't see a plugin that rewrites requests, which users repeat as an alias in our config.
    if (external || hasStandIn) return external
    const path = await getResolve()(context, request)
    // An import that is ignored gives an empty module.
    return path === undefined ? undefined : { type: 'bundled', id: path ? idOf(path) : '' }
  }
}
