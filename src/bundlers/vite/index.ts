import { resolve } from 'pathe'
import type { Plugin, ResolvedConfig, ViteDevServer } from 'vite'
import type { Config } from '../../compiler/config.ts'
import type { RegistryOptions } from '../../contract/config.ts'
import { isError } from '../../diagnostics/problem.ts'
import type { Build } from '../../project/build.ts'
import { createBuilder } from '../../project/builder.ts'
import { count } from '../../shared/text.ts'
import { generator } from '../generate.ts'
import { DEFAULT_ID, NAME, RUNTIME_DEPENDENCY, RUNTIME_ENTRY, RUNTIME_SPECIFIER } from '../ids.ts'
import { buildHooks } from '../rollup/build.ts'
import { failureOf } from '../rollup/failure.ts'
import { warnOfHoisting } from '../rollup/hoisting.ts'
import { createSupplier, type Supplier } from '../supply.ts'
import { spellingFor } from './spelling.ts'
import { surroundingsOf } from './surroundings.ts'
import { outdateWorkers, tieWorkerToTable } from './workers.ts'

/** Vite's command indents what it inspects of an error, so the problems go to its logger, and only a count is left. */
function logFailure(build: Build, { logger }: ResolvedConfig): Error {
  logger.error(`\n${build.render()}\n`)
  const summary = `The plugin registry has ${count(build.diagnostics.filter(isError).length, 'error')}.`
  return Object.assign(failureOf(build), { [Symbol.for('nodejs.util.inspect.custom')]: () => summary })
}

export function vitePlugin(options?: RegistryOptions): Plugin {
  const suppliers = new WeakMap<ResolvedConfig, Map<string, Supplier>>()
  const servers = new WeakMap<ResolvedConfig, ViteDevServer>()
  const starters = new WeakMap<ResolvedConfig, () => unknown>()
  let early: Config | undefined

  /** A worker is built with a config of its own, and shares the page's compile. */
  function supplierFor(ofBuild: ResolvedConfig, name: string): Supplier {
    const config = (ofBuild as { mainConfig?: ResolvedConfig }).mainConfig ?? ofBuild
    const byName = suppliers.getOrInsert(config, new Map())
    const isSingleBuild = config.command === 'build' && !config.environments[name]!.build.watch
    const keptAs = isSingleBuild ? { name: 'vite', details: [config.root, RUNTIME_ENTRY] } : undefined
    return byName.getOrInsertComputed(name, () =>
      createSupplier(options, surroundingsOf(config, name), generator(spellingFor(config.root)), keptAs),
    )
  }

  /** Each environment gets hooks of its own, since its side, and so its table and its filters, may differ. */
  const applyToEnvironment: Plugin['applyToEnvironment'] = async (environment) => {
    const config = environment.getTopLevelConfig()
    const { name } = environment
    if (config.isWorker || environment.config.isBundled) {
      const { sourcemap, rolldownOptions } = environment.config.build
      const outputs = [{ sourcemap }, rolldownOptions.output ?? []].flat()
      const isOneFile = outputs.some((output) => 'codeSplitting' in output && output.codeSplitting === false)
      return {
        name: NAME,
        // Rolldown copies the whole bundle for each plugin that has this hook.
        generateBundle: isOneFile ? warnOfHoisting : undefined,
        ...buildHooks(() => supplierFor(config, name), {
          isWorker: config.isWorker,
          earlyFailure: config.command === 'build' ? (build) => logFailure(build, config) : undefined,
          onNewTable: config.isWorker ? tieWorkerToTable : outdateWorkers,
          wantsMaps: outputs.some((output) => output.sourcemap),
        }),
      }
    }
    const { devPlugin } = await import('./dev/index.ts')
    const plugin = devPlugin({ options, config, name, id: early?.id ?? DEFAULT_ID, server: () => servers.get(config) })
    if (name === 'client') starters.set(config, plugin.api!.start)
    return plugin
  }

  return {
    name: NAME,
    enforce: 'pre',
    applyToEnvironment,

    // Other plugins may set the root, or make this a server's build.
    config: {
      order: 'post',
      async handler({ root = '.', build, builder }, { command }) {
        // Vite takes these settings before it says what its own are. A client build needs none of them.
        const isClientBuild = command === 'build' && !build?.ssr && !builder
        early = isClientBuild ? undefined : await createBuilder(options, { root: resolve(root), side: 'both' }).config()
        return {
          // Only an alias keeps the dev server from leaving a server's import to Node.
          resolve: { alias: [{ find: new RegExp(`^${RUNTIME_SPECIFIER}$`), replacement: RUNTIME_ENTRY }] },
          worker: { plugins: () => [{ name: NAME, enforce: 'pre', applyToEnvironment }] },
        }
      },
    },

    async configEnvironment(name, { consumer = name === 'client' ? 'client' : 'server' }) {
      const optimizeDeps = { exclude: [early?.id ?? DEFAULT_ID, RUNTIME_SPECIFIER, RUNTIME_DEPENDENCY] }
      if (consumer === 'client' || !early) return { optimizeDeps }
      const { packagesToInline } = await import('./packages.ts')
      return { optimizeDeps, resolve: { noExternal: packagesToInline(early) } }
    },

    async configureServer(server) {
      servers.set(server.config, server)
      const { serveReport } = await import('./report.ts')
      serveReport(server, options, early?.id ?? DEFAULT_ID)
      if (server.environments.client.config.isBundled) {
        const { restartOnChange } = await import('./bundled-dev.ts')
        await restartOnChange(server, supplierFor(server.config, 'client'))
      }
      // The types and any errors should not wait for the first page.
      server.httpServer?.once('listening', () => starters.get(server.config)?.())
    },
  }
}
