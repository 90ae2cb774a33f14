import type { RegistryOptions } from '../contract/config.ts'
import type { Configs } from '../contract/runtime/configs.ts'
import type { Hooks } from '../contract/runtime/hooks.ts'
import type { Host, Plugins } from '../contract/runtime/host.ts'
import { createBuilder } from '../project/builder.ts'
import { importRegistry } from './hooks/install.ts'
import { planFor } from './plans.ts'
import { processSurroundings } from './surroundings.ts'

/** The exports of `virtual:plugins`. Each other key is a kind's table. */
export interface LoadedRegistry {
  readonly plugins: Plugins
  readonly host: Host
  readonly hooks: Hooks
  readonly configs: Configs
  readonly [kind: string]: any
}

/**
 * Compiles a registry now, and gives the exports of `virtual:plugins`. It takes a whole config, or where to find one.
 * With a bad or held plugin it rejects, with the text that a bundler would print and the `diagnostics`.
 *
 * @example
 * const { commands } = await loadRegistry<typeof import('virtual:plugins')>({ ...contract, dirs: ['~/.tool/plugins'] })
 */
export async function loadRegistry<Registry = LoadedRegistry>(config?: RegistryOptions): Promise<Registry> {
  const build = await createBuilder(config, processSurroundings(process.cwd()), { ignoresConfigFile: true }).build()
  if (!build.ok) {
    // As an own enumerable key, it would be printed again under the text when nobody catches the error.
    throw Object.defineProperty(new Error(build.render()), 'diagnostics', { value: build.diagnostics })
  }
  if (build.diagnostics.length > 0) process.emitWarning(build.render(), 'RegistryWarning')
  return (await importRegistry(await planFor(build))) as Registry
}
