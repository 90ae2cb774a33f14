import type { PluginInfo, StartOptions } from '../../contract/runtime/host.ts'
import { PluginError } from '../error.ts'
import type { Disable } from '../links.ts'
import { pluginNamed } from '../plugins.ts'
import type { Registry } from '../registry.ts'
import type { Source } from '../source.ts'
import { within } from '../timer.ts'
import { pluginsIn, type HostContents, type HostedPlugin, type Options } from './contents.ts'
import { createLife, importWithin, isLoaded, timedOut, type Life, type Surroundings } from './life.ts'

/** One plugin's options. */
export interface Setting {
  /** What has arrived at run time. */
  readonly given?: Options
  /** The plugin with its finished options. Nothing until they are validated. */
  info?: PluginInfo
}

/** The host from one `start` to its `stop`. */
export interface Session extends Surroundings {
  readonly started: StartOptions
  plugins: ReadonlyMap<string, HostedPlugin>
  disabled: Disable
  readonly settings: Map<string, Setting>
  readonly lives: Map<string, Life>
  /** Why each plugin's last setup failed. */
  readonly failures: Map<string, unknown>
  /** Validates a plugin's options, unless that was done. */
  settle(plugin: HostedPlugin, setting: Setting): Promise<void>
  /** A plugin's life, whether or not it has begun. */
  lifeOf(name: string): Life
  /** Resolves once the source has loaded and its plugin is up. */
  readonly use: (source: Source, id?: string) => Promise<void>
  /** Tears these plugins down, last first. */
  takeDown(names: ReadonlySet<string>): Promise<void>
  /**
   * Tears these plugins down, makes the change, and sets them up again. Whoever needs one of them meanwhile waits. An
   * error in a setup ends it, unless `onFailure` returns.
   */
  restart(names: ReadonlySet<string>, change: () => unknown, onFailure: (error: unknown) => unknown): Promise<void>
}

export const notStarted = (plugin?: string): PluginError =>
  new PluginError('NOT_STARTED', `${plugin ? `The plugin "${plugin}"` : 'The host'} is not running.`, { plugin })

/** These plugins, and all that come behind one of them. */
export function withDependents(plugins: Iterable<HostedPlugin>, names: Iterable<string>): Set<string> {
  const all = new Set(names)
  for (const { name, after } of plugins) if (after?.some((other) => all.has(other))) all.add(name)
  return all
}

export function createSession(
  registry: Registry,
  contents: HostContents,
  started: StartOptions,
  surroundings: Surroundings,
  notify: () => void,
): Session {
  const settings = new Map<string, Setting>()
  const lives = new Map<string, Life>()
  const failures = new Map<string, unknown>()
  /** By first setup, so that a reload doesn't move a plugin. */
  const order = new Set<string>()
  let pause: { readonly names: ReadonlySet<string>; readonly over: Promise<void>; isEnding?: boolean } | undefined
  let setupsRunning = 0

  const isUp = (name: string): boolean | undefined => lives.get(name)?.isUp

  function pluginOf(name: string): HostedPlugin {
    if (registry.session !== session || registry.hides?.(name)) throw notStarted(name)
    return pluginNamed(session.plugins, name)
  }

  async function begin({ name, after = [] }: HostedPlugin, life: Life): Promise<void> {
    setupsRunning++
    try {
      await life.begin()
      failures.delete(name)
      // It must go down before what it depends on, and that may have been enabled after its first setup.
      const known = order.has(name) && after.length > 0 ? [...order] : []
      if (known.slice(known.indexOf(name)).some((other) => after.includes(other))) order.delete(name)
      order.add(name)
    } catch (error) {
      lives.delete(name)
      failures.set(name, error)
      throw error
    } finally {
      setupsRunning--
    }
  }

  /** Each step may be overtaken by a reload or a stop, so after each it looks again at what is left to do. */
  async function bringUp(name: string, hasTurn?: boolean): Promise<void> {
    for (let plugin; (plugin = pluginOf(name)) && !isUp(name);) {
      const setting = settings.get(name)!
      const needed = plugin.after?.find((other) => !isUp(other) && !registry.hides?.(other))
      // While a setup runs, the caller may be that setup, which the pause is waiting for.
      if (pause?.names.has(name) && !hasTurn && !(pause.isEnding && setupsRunning)) await pause.over
      else if (needed) await bringUp(needed, hasTurn)
      else if (!setting.info) await session.settle(plugin, setting).then(() => pause || notify())
      else {
        const life = session.lifeOf(name)
        // A setup starts only after an await, so `starting` is set by then.
        await (life.starting ??= begin(plugin, life))
      }
    }
  }

  const session: Session = {
    ...surroundings,
    started,
    plugins: pluginsIn(contents),
    disabled: {},
    settings,
    lives,
    failures,

    async settle(plugin, setting) {
      const { info } = plugin
      if (setting.info) return
      let options =
        setting.given || plugin.isPending ? { ...(plugin.given ?? info.options), ...setting.given } : undefined
      if (options && plugin.hasCodeSchema) await importWithin(session.timeouts, plugin.sources[0]!)
      if (options && (plugin.hasCodeSchema || 'optionsSchema' in info)) {
        const limit = session.timeouts.setup
        options = await within(limit, contents.validate!(plugin, options), () => timedOut(info.name, 'options', limit))
      }
      setting.info ??= options ? Object.freeze({ ...info, options }) : info
    },

    lifeOf(name) {
      const plugin = pluginOf(name)
      if (!lives.has(name)) {
        const info = settings.get(name)?.info
        if (!info || (pause?.names.has(name) && !pause.isEnding)) throw notStarted(name)
        lives.set(name, createLife(plugin, info, surroundings, contents))
      }
      return lives.get(name)!
    },

    async use(source, id) {
      const [name] = source
      do {
        await bringUp(name)
        await importWithin(session.timeouts, source, id)
      } while (pluginOf(name) && !isUp(name))
    },

    async takeDown(names) {
      await Promise.allSettled([...names].map((name) => lives.get(name)?.starting))
      for (const name of [...new Set([...order, ...lives.keys()])].reverse())
        if (names.has(name)) await lives.get(name)?.end()
      for (const name of names) lives.delete(name)
    },

    async restart(names, change, onFailure) {
      let resume!: () => void
      pause = { names, over: new Promise((resolve) => (resume = resolve)) }
      const wereUp = new Set([...names].filter((name) => lives.get(name)?.starting))
      try {
        await session.takeDown(names)
        await change()
        pause.isEnding = true
        for (const plugin of session.plugins.values()) {
          const { name } = plugin
          // One with no setup is in use, and so due a teardown, once its code has loaded.
          const isDue = plugin.setup ? !plugin.lazy || wereUp.has(name) : plugin.teardown && isLoaded(plugin)
          if (isDue && names.has(name) && !registry.hides?.(name)) await bringUp(name, true).catch(onFailure)
        }
      } catch (error) {
        await onFailure(error)
      } finally {
        pause = undefined
        resume()
      }
    },
  }
  return session
}
