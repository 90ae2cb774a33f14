import { setTimeout } from 'node:timers/promises'
import type { DevEnvironment, EnvironmentModuleNode as Module, ViteDevServer } from 'vite'
import type { Build, GoodBuild } from '../../../project/build.ts'
import { QUIET_MS } from '../../folder-watcher.ts'
import { NAME } from '../../ids.ts'
import { placeOf } from '../../rollup/failure.ts'
import type { Supplier, Supply } from '../../supply.ts'
import { askDevServer } from './ask.ts'
import { mayRedirect, watchInputs } from './inputs.ts'
import { type Installed, installedIn, outdates } from './installed.ts'
import { createPrebundler } from './prebundle.ts'
import type { Revisions } from './revisions.ts'
import { trackUpdates, type Updates } from './updates.ts'

/** One registry in one environment of a running dev server. */
export interface Session extends Pick<Updates, 'serve'> {
  /** Waits for any compile under way. */
  current(): Promise<Supply>
  lastGood(): Supply | undefined
  /** Notes that a request was answered with an error. */
  refuse(): void
  fileChanged(file: string, event: 'create' | 'update' | 'delete'): Promise<void>
  /** Adds ours to the modules that an edit updates. While the registry is broken, it holds them all back. */
  toUpdate(edited: Iterable<Module>): Module[]
  close(): void
}

interface SessionParts {
  readonly server: ViteDevServer
  readonly environment: DevEnvironment
  readonly supplier: Supplier
  readonly revisions: Revisions
  /** The id that the server was set up for. */
  readonly id: string
}

function show(build: Build, before: Build | undefined, { hot, logger, config }: DevEnvironment): void {
  const text = build.render()
  if (text && text !== before?.render()) logger[build.ok ? 'warn' : 'error'](`${text}\n`, { timestamp: true })
  if (config.consumer === 'server' || !before || (build.ok && before.ok)) return
  // An update clears the overlay. The first one that a page gets would reload it if it met an overlay.
  hot.send({ type: 'update', updates: [] })
  if (!build.ok) hot.send({ type: 'error', err: { message: text, stack: '', plugin: NAME, ...placeOf(build) } })
}

export function startSession({ server, environment, supplier, revisions, id }: SessionParts): Session {
  const { config, logger } = environment
  const reportBug = (error: Error): void => logger.error(error.stack ?? error.message, { error })
  const updates = trackUpdates(environment, id, revisions)
  const inputs = watchInputs(server.watcher, () => refresh().then(updateStale).catch(reportBug))
  const prebundle = environment.depsOptimizer && !config.optimizeDeps.noDiscovery && createPrebundler(environment)
  let ask = askDevServer(environment)
  let supply: Supply | undefined
  let lastGood: Supply | undefined
  let installed: Installed | undefined
  let hasRefused = false
  let isRestarting = false
  /** The paths for the next compile, or `everything`, or nothing if none is waiting. */
  let waiting: Set<string> | 'everything' | undefined
  let queue: Promise<unknown> = Promise.resolve()

  /** For what no hot update can bring about. */
  function startOverIfNeeded(build: GoodBuild): void {
    const now = installedIn(build)
    if (build.config.id !== id || (installed && outdates(installed, now, config.consumer))) {
      // The page reloads by itself once the server is back. Sooner, it would find none.
      isRestarting = true
      server.restart(true).catch(reportBug)
    } else if (hasRefused) {
      // Neither a browser nor a module runner asks again for a module that failed.
      if (config.consumer === 'server') updates.invalidateRegistry()
      else environment.hot.send({ type: 'full-reload' })
    }
    installed = now
    hasRefused = false
  }

  async function confirmed(changed?: Iterable<string>): Promise<Supply> {
    if (!changed) ask = askDevServer(environment)
    await supplier.next(changed)
    return supplier.confirm(ask)
  }

  async function compile(): Promise<void> {
    const changed = waiting === 'everything' ? undefined : waiting
    waiting = undefined
    let next = await confirmed(changed)
    // A file is empty for a moment while it is saved, which should not flash the overlay.
    if (!next.build.ok && supply?.build.ok) next = await setTimeout(QUIET_MS).then(() => confirmed())
    if (config.server.watch !== null) inputs.follow(next.build)
    if (next === supply) return
    show(next.build, supply?.build, environment)
    supply = next
    if (!next.build.ok) return updates.invalidateRegistry()
    lastGood = next
    updates.adopt(next)
    startOverIfNeeded(next.build)
    if (prebundle) prebundle(next, [])
  }

  /** A burst of changes shares one compile. */
  function refresh(file?: string): Promise<unknown> {
    if (!waiting) queue = queue.then(compile, compile)
    waiting = file === undefined || waiting === 'everything' ? 'everything' : (waiting ?? new Set<string>()).add(file)
    return queue
  }

  function toUpdate(edited: Iterable<Module>): Module[] {
    updates.add(edited)
    return supply?.build.ok && !isRestarting ? updates.take() : []
  }

  const updateStale = (): Promise<unknown> =>
    Promise.all(toUpdate([]).map((module) => environment.reloadModule(module)))

  refresh().catch(reportBug)

  return {
    current: () => queue.then(() => supply!),
    lastGood: () => lastGood,
    serve: (specifier, code) => updates.serve(specifier, code),
    refuse: () => void (hasRefused = true),
    async fileChanged(file, event) {
      if (mayRedirect(file, event)) ask = askDevServer(environment)
      await (inputs.matters(file, event) ? refresh(file) : queue)
      if (prebundle && supply?.build.ok) prebundle(supply, [file])
      // Vite calls no `hotUpdate` then.
      if (config.server.hmr === false) toUpdate(environment.moduleGraph.getModulesByFile(file) ?? [])
    },
    toUpdate,
    close: () => inputs.close(),
  }
}
