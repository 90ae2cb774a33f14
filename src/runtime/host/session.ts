import type { StartOptions, Timeouts } from '../../contract/runtime/host.ts'
import type { Switches } from '../deferred/links.ts'
import { download, kit } from '../kit.ts'
import { pluginNamed } from '../plugins.ts'
import type { Registry } from '../registry.ts'
import { loaded, type Source } from '../source.ts'
import { within } from '../timer.ts'
import { pluginsIn, type HostContents, type Hosted } from './contents.ts'
import { notStarted, timedOut } from './errors.ts'
import { createLife, importWithin, isInTeardown, owesTeardown, type Life } from './life.ts'

/** The host from one `start` to its `stop`. */
export interface Session {
  readonly started: StartOptions
  readonly timeouts: Required<Timeouts>
  /** Passes an error to `onError`, and never throws. */
  readonly report: (error: any) => void
  plugins: Map<string, Hosted>
  switches?: Switches
  /** Merges and validates a plugin's options, unless that was done. */
  settle(plugin: Hosted): Promise<void>
  /** A plugin's life, whether or not it has begun. */
  lifeOf(name: string): Life
  /** Resolves once the source has loaded and its plugin is up. */
  readonly use: (source: Source, id?: string) => Promise<void>
  /** Takes every plugin down for good. */
  close(): Promise<void>
  /**
   * Tears these plugins and their dependents down, makes the change, and sets them up again. Whoever needs one of them
   * meanwhile waits. A setup's error ends it, unless `onFailure` is given and returns.
   */
  restart(names: Iterable<string>, change: () => unknown, onFailure?: (error: unknown) => unknown): Promise<void>
}

export function createSession(
  registry: Registry,
  contents: HostContents,
  started: StartOptions,
  timeouts: Required<Timeouts>,
  notify: (session: Session) => void,
): Session {
  const { onError = console.error } = started
  /** By first setup, so that a reload doesn't move a plugin. */
  const order = new Set<string>()
  let paused: ReadonlySet<string> | undefined
  let resumed: Promise<void>
  let isResuming = false
  let setupsRunning = 0

  function enabled(name: string): Hosted {
    if (registry.session !== session || registry.hides?.(name)) throw notStarted(name)
    return pluginNamed(session.plugins, name)
  }

  async function begin(plugin: Hosted, life: Life): Promise<void> {
    setupsRunning++
    try {
      await life.begin()
      order.add(plugin.name)
    } catch (error) {
      await life.end()
      throw (plugin.failure = error)
    } finally {
      setupsRunning--
    }
  }

  /** Each step may be overtaken by a reload or a stop, so after each it looks again at what is left to do. */
  async function bringUp(name: string, hasTurn?: boolean): Promise<void> {
    for (let plugin; !(plugin = enabled(name)).life?.isUp;) {
      const needed = plugin.after?.find((other) => !registry.hides?.(other) && !enabled(other).life?.isUp)
      // The pause is waiting for that teardown.
      if (paused?.has(name) && isInTeardown) throw notStarted(name)
      // While a setup runs, the caller may be that setup, which the pause is waiting for.
      if (paused?.has(name) && !hasTurn && !(isResuming && setupsRunning)) await resumed
      else if (needed) await bringUp(needed, hasTurn)
      else if (!plugin.settled) await session.settle(plugin).then(() => paused || notify(session))
      else {
        const life = session.lifeOf(name)
        await (life.starting ??= begin(plugin, life))
      }
    }
  }

  async function takeDown(names: ReadonlySet<string>): Promise<void> {
    const lifeOf = (name: string): Life | undefined => session.plugins.get(name)?.life
    for (const name of names) if (lifeOf(name)) await lifeOf(name)!.starting?.catch(() => {})
    for (const name of [...names, ...order].reverse()) if (names.has(name) && lifeOf(name)) await lifeOf(name)!.end()
  }

  const session: Session = {
    started,
    timeouts,
    report: (error) => void (async () => onError(error))().catch(console.error),
    plugins: pluginsIn(contents),

    async settle(plugin) {
      const { name, info, given, schema, sources } = plugin
      if (plugin.settled) return
      let options = (given || plugin.pending) && { ...(plugin.raw ?? info.options), ...given }
      if (options && schema) {
        if (schema === 'code') await importWithin(timeouts, sources[0]!)
        const valid = (await download(contents.options!)).validate(kit, info, options, loaded.get(sources[0]!))
        options = await within(timeouts.setup, valid, () => timedOut(name, 'options', timeouts.setup))
      }
      plugin.settled ??= options ? Object.freeze({ ...info, options }) : info
    },

    lifeOf(name) {
      const plugin = enabled(name)
      if (!plugin.life && (!plugin.settled || (paused?.has(name) && !isResuming))) throw notStarted(name)
      return (plugin.life ??= createLife(plugin, session, contents))
    },

    async use(source, id) {
      do {
        await bringUp(source[0])
        await importWithin(timeouts, source, id)
      } while (!enabled(source[0]).life?.isUp)
    },

    close() {
      registry.session = undefined
      return takeDown(new Set(session.plugins.keys()))
    },

    async restart(changed, change, onFailure) {
      const names = (paused = new Set(changed))
      const wereUp = new Set<string>()
      for (const { name, after, life } of session.plugins.values()) {
        if (after?.some((other) => names.has(other))) names.add(name)
        if (life?.starting) wereUp.add(name)
      }
      let resume!: () => void
      resumed = new Promise((resolve) => (resume = resolve))
      const { version } = registry
      try {
        await takeDown(names)
        await change()
        // They may now depend on plugins that were set up after them.
        if (version !== registry.version) for (const name of names) order.delete(name)
        registry.edition = {}
        isResuming = true
        for (const plugin of session.plugins.values()) {
          const { name } = plugin
          // One with no setup is in use once its code has loaded.
          const isDue = plugin.setup ? !plugin.lazy || wereUp.has(name) : owesTeardown(plugin)
          if (isDue && names.has(name) && !registry.hides?.(name)) await bringUp(name, true).catch(onFailure)
        }
      } finally {
        paused = undefined
        isResuming = false
        resume()
      }
    },
  }
  return session
}
