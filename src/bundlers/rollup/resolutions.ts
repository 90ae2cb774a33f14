import type { PluginContext } from 'rolldown'
import type { Alias } from '../../compiler/config.ts'
import { twoTargets } from '../../diagnostics/catalogue/bundlers.ts'
import type { Build } from '../../project/build.ts'
import { realPathOf } from '../../project/probes.ts'
import { escapePattern } from '../ids.ts'
import { errorFor } from '../supply.ts'

/** Rollup leaves packages and aliases to other plugins, whose settings can't be seen. So it is asked where each leads. */
export class Resolutions {
  readonly #files = new Map<string, string>()

  get aliases(): Alias[] {
    return Array.from(this.#files, ([specifier, file]) => ({
      find: new RegExp(`^${escapePattern(specifier)}$`),
      replacement: file.replaceAll('$', '$$$$'),
    }))
  }

  /** Gives whether the build read another file than Rollup will bundle, and so has to be made again. */
  async learnFrom(context: PluginContext, build: Build): Promise<boolean> {
    const before = new Set(this.#files.keys())
    for (const { specifier, importer, file: read } of build.importsByName()) {
      const resolved = await context.resolve(specifier, importer)
      const file = resolved && !resolved.external ? realPathOf(resolved.id) : undefined
      if (file === undefined || file === read) continue
      if (before.has(specifier)) context.error(errorFor(twoTargets({ specifier })))
      this.#files.set(specifier, file)
    }
    return this.#files.size > before.size
  }
}
