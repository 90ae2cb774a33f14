import { normalize as toNative } from 'node:path'
import type { UnpluginBuildContext } from 'unplugin'
import type { Compiler } from 'webpack'
import { sha256 } from '../../project/probes.ts'
import type { Supply } from '../supply.ts'

/** The loader's result depends on the whole registry, which no list of files can tell the cache. */
export function forbidCaching(context: UnpluginBuildContext): void {
  const native = context.getNativeBuildContext?.()
  if (native && 'loaderContext' in native) native.loaderContext?.cacheable(false)
}

/**
 * Rspack chooses the loaders of an unchanged file once, and remembers them in watch mode and on disk. A plugin that a
 * change of the config now cuts would go on being bundled whole.
 */
export function forgetUncut(compiler: Compiler, supply: Supply, previous: Supply | undefined): void {
  const files = [...supply.replaced.keys()].filter((file) => !previous?.replaced.has(file))
  if (files.length === 0 || !('rspack' in compiler)) return
  const { cache } = compiler.options
  if (previous) {
    compiler.modifiedFiles = new Set([...(compiler.modifiedFiles ?? []), ...files.map((file) => toNative(file))])
  } else if (typeof cache === 'object' && cache.type !== 'memory') {
    cache.version = `${cache.version ?? ''}${sha256(files.join('\0'))}`
  }
}
