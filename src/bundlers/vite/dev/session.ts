import { setTimeout } from 'node:timers/promises'
import type { DevEnvironment, EnvironmentModuleNode, ViteDevServer } from 'vite'
import { inner } from '../../../compiler/5-emit/modules/names.ts'
import type { GoodBuild } from '../../../project/build.ts'
import { NAME } from '../../factory.ts'
import { QUIET_MS } from '../../folder-watcher.ts'
import { isUnder } from '../../ids.ts'
import { failureOf, placeOf } from '../../rollup/failure.ts'
import { internalId } from '../../rollup/modules.ts'
import type { Supplier, Supply } from '../../supply.ts'
import { watchInputs } from './inputs.ts'
import { createPrebundler } from './prebundle.ts'
import { type Installed, installedIn, outdates } from './installed.ts'
import type { Revisions } from './revisions.ts'

type Module = EnvironmentModuleNode

/** One registry in one environment of a running dev server. */
export interface Session {
  /** Waits for any compile under way. */
  current(): Promise<Supply>
  /** Notes the code that a generated module was served with. */
  serve(specifier: string, code: string): void
  /** Gives the error to answer a request with, while the registry is broken. */
  refuse(supply: Supply): Error
  fileChanged(file: string, event: 'create' | 'update' | 'delete'): Promise<void>
  /** Adds ours to the modules that an edit updates. While the registry is broken, it holds them all back. */
  toUpdate(edited: readonly Module[]): Module[]
  close(): void
}

const sourcesOf = ({ replaced }: Supply, file: string): string | undefined => JSON.stringify(replaced.get(file))

interface SessionParts {
  readonly server: ViteDevServer
  readonly environment: DevEnvironment
  readonly supplier: Supplier
  readonly revisions: Revisions
  /** The id that the server was set up for. */
  readonly id: string
}

export function startSession({ server, environment, supplier, revisions, id }: SessionParts): Session {
  const { moduleGraph, hot, logger, config } = environment
  const served = new Map<string, string>()
  const stale = new Set<Module>()
  const everPlugins = new Set<string | null>()
  const isServer = config.consumer === 'server'
  const isWatching = config.server.watch !== null
  const inputs = watchInputs(server.watcher, () => refresh().then(updateStale, reportBug))
  const prebundle = environment.depsOptimizer && !config.optimizeDeps.noDiscovery && createPrebundler(environment)
  let supply: Supply | undefined
  let lastGood: Supply | undefined
  let installed: Installed | undefined
  let hasRefused = false
  let isRestarting = false
  let shown = ''
  /** The paths for the next compile, or `everything`, or nothing if none is waiting. */
  let waiting: Set<string> | 'everything' | undefined
  let queue: Promise<unknown> = Promise.resolve()

  const generated = (specifier: string): Module | undefined => moduleGraph.getModuleById(internalId(specifier))
  const modulesOf = (file: string): Module[] => [...(moduleGraph.getModulesByFile(file) ?? [])]
  const reportBug = (error: Error): void => logger.error(error.stack ?? error.message, { error })

  /** Without hot updates, as under `ssrLoadModule`, this makes the next import run the registry and the app again. */
  function invalidateRegistry(): void {
    const live = generated(`${id}/${inner('live')}`)
    if (live) moduleGraph.invalidateModule(live)
  }

  function markStale(modules: Iterable<Module>): void {
    for (const module of modules) {
      moduleGraph.invalidateModule(module)
      stale.add(module)
    }
  }

  function markGenerated(): void {
    if (!supply?.build.ok) return
    for (const [specifier, code] of served) {
      if (supply.generate(specifier) === code) continue
      served.delete(specifier)
      markStale([generated(specifier) ?? []].flat())
    }
  }

  function show({ build }: Supply): void {
    const text = build.render()
    if (text && text !== shown) logger[build.ok ? 'warn' : 'error'](`${text}\n`, { timestamp: true })
    if (!isServer && supply && (!build.ok || !supply.build.ok)) {
      // An update clears the overlay. The first one that a page gets would reload it if it met an overlay.
      hot.send({ type: 'update', updates: [] })
      if (!build.ok) hot.send({ type: 'error', err: { message: text, stack: '', plugin: NAME, ...placeOf(build) } })
    }
    shown = text
  }

  /** The page reloads by itself once the server is back. Sooner, it would find none. */
  function restart(): void {
    isRestarting = true
    server.restart(true).catch(reportBug)
  }

  function adopt(next: Supply, build: GoodBuild): void {
    for (const file of new Set([...(lastGood?.replaced.keys() ?? []), ...next.replaced.keys()])) {
      if (lastGood?.replaced.get(file) === next.replaced.get(file)) continue
      if (lastGood && sourcesOf(lastGood, file) === sourcesOf(next, file)) continue
      markStale(modulesOf(file))
    }
    lastGood = next
    for (const { candidate } of build.model.plugins) everPlugins.add(candidate.file)
    const now = installedIn(build)
    if (next.id !== id || (installed && outdates(installed, now, config.consumer))) restart()
    else if (hasRefused && isServer) invalidateRegistry()
    // A browser never asks again for a module that failed.
    else if (hasRefused) hot.send({ type: 'full-reload' })
    installed = now
    hasRefused = false
  }

  async function compile(): Promise<void> {
    const changed = waiting === 'everything' ? undefined : waiting
    waiting = undefined
    let next = await supplier.next(changed)
    // A file is empty for a moment while it is saved, which should not flash the overlay.
    if (!next.build.ok && supply?.build.ok) next = await setTimeout(QUIET_MS).then(() => supplier.next())
    if (isWatching) inputs.follow(next.build)
    if (next === supply) return
    show(next)
    supply = next
    if (!next.build.ok) return invalidateRegistry()
    adopt(next, next.build)
    if (prebundle) prebundle(next, [])
  }

  /** A burst of changes shares one compile. */
  function refresh(file?: string): Promise<unknown> {
    if (!waiting) queue = queue.then(compile, compile)
    waiting = file === undefined || waiting === 'everything' ? 'everything' : (waiting ?? new Set<string>()).add(file)
    return queue
  }

  /** Vite reloads the page where an update ends at a module that nothing imports, as a removed plugin or slice is. */
  function stopAtOrphans(reached: Iterable<Module>): void {
    for (const module of reached) {
      const wasOurs = everPlugins.has(module.file) || isUnder(internalId(id), module.id ?? '')
      if (module.importers.size > 0 || !wasOurs) continue
      moduleGraph.invalidateModule(module)
      // This is how Vite marks a module that was never loaded.
      module.isSelfAccepting = undefined
    }
  }

  function toUpdate(edited: readonly Module[]): Module[] {
    for (const module of edited) stale.add(module)
    if (!supply?.build.ok || isRestarting) return []
    const reached = revisions.note(stale)
    markGenerated()
    stopAtOrphans([...reached, ...stale])
    // An edit of the app's own counts too: it may run `host.start` again, which must not find the host taken.
    if (isServer && stale.size > 0) invalidateRegistry()
    const modules = [...stale]
    stale.clear()
    return modules
  }

  async function updateStale(): Promise<void> {
    await Promise.all(toUpdate([]).map((module) => environment.reloadModule(module)))
  }

  // A module that took an update and found that it can't, as a React file with other exports does, passes it on.
  hot.on('vite:invalidate', ({ path }) => {
    const module = moduleGraph.urlToModuleMap.get(path)
    revisions.note(module?.importers ?? [])
    markGenerated()
    stale.clear()
  })

  void refresh().catch(reportBug)

  return {
    current: () => queue.then(() => supply!),
    serve: (specifier, code) => void served.set(specifier, code),
    refuse({ build }) {
      hasRefused = true
      return failureOf(build)
    },
    async fileChanged(file, event) {
      await (inputs.matters(file, event) ? refresh(file) : queue)
      if (prebundle && supply?.build.ok) prebundle(supply, [file])
      // Vite calls no `hotUpdate` then.
      if (config.server.hmr === false) toUpdate(modulesOf(file))
    },
    toUpdate,
    close: () => inputs.close(),
  }
}
