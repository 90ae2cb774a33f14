import type { Host, StartOptions } from '../contract/runtime/host.ts'
import type { Switches } from './deferred/links.ts'
import { PluginError } from './error.ts'
import { pluginsIn, type HostContents } from './host/contents.ts'
import { notStarted, refuse } from './host/errors.ts'
import { healthOf } from './host/health.ts'
import { createSession, type Session } from './host/session.ts'
import { createTurns } from './host/turns.ts'
import { download, kit } from './kit.ts'
import { pluginNamed } from './plugins.ts'
import type { Hides, Registry } from './registry.ts'
import { isObject, isSame } from './same.ts'
import { unknownName } from './unknown.ts'

const TIMEOUTS = { setup: 30_000, teardown: 10_000, health: 5000, hooks: 5000 }

/** An argument without the keys that hold `undefined`, so that those replace nothing. */
function checked(what: string, value: unknown = {}, known?: readonly string[]): Record<string, any> {
  if (!isObject(value)) refuse(`${what} must be an object.`)
  const entries = Object.entries(value).filter(([, member]) => member !== undefined)
  for (const [key] of entries) if (known && !known.includes(key)) refuse(unknownName(what, key, known))
  return Object.fromEntries(entries)
}

export const hidesFor = async (contents: HostContents, { started }: Session, switches?: Switches): Promise<Hides> =>
  (await download(contents.links)).default.disable(kit, started.disable, switches)

export function createHost(registry: Registry, contents: HostContents, turns = createTurns(registry)): Host {
  function running(): Session {
    if (!registry.session) throw notStarted()
    return registry.session
  }

  function hide(hides?: Hides): void {
    if (hides !== registry.hides) registry.version = {}
    registry.hides = hides
  }

  async function stop(): Promise<void> {
    const { session } = registry
    if (!session) return
    await session.close()
    hide()
    turns.notify(session)
  }

  async function start(started: StartOptions): Promise<void> {
    const first = registry.session?.started
    if (first) {
      if (first.api === started.api && isSame(first, started)) return
      throw new PluginError('ALREADY_STARTED', 'The host is running with other options')
    }

    checked('start()', started, ['api', 'options', 'disable', 'timeouts', 'onError'])
    const timeouts = { ...TIMEOUTS, ...checked('timeouts', started.timeouts, Object.keys(TIMEOUTS)) }
    for (const [key, limit] of Object.entries(timeouts))
      if (typeof limit !== 'number' || !(limit > 0)) refuse(`timeouts.${key} must be above 0.`)
    const session = createSession(registry, contents, started, timeouts, turns.notify)
    const { plugins } = session
    for (const [name, given] of Object.entries(checked('options', started.options))) {
      const plugin = plugins.get(name) ?? refuse(unknownName('plugins', name, plugins.keys()), name)
      plugin.given = checked(`options.${name}`, given)
    }

    // Closing comes before those who wait are let go, or they would set plugins up.
    const fail = (error: unknown): Promise<never> => stop().then(() => Promise.reject(error))
    async function prepare(): Promise<void> {
      hide(started.disable && (await hidesFor(contents, session)))
      for (const plugin of plugins.values()) {
        // A schema that is code is no reason to load a plugin early, unless there is something new for it to check.
        const canWait = plugin.schema === 'code' && !plugin.given && (plugin.lazy || !plugin.setup)
        if (!canWait && !registry.hides?.(plugin.name)) await session.settle(plugin)
      }
    }
    registry.session = session
    await session.restart(plugins.keys(), () => prepare().catch(fail), fail)
    turns.notify(session)
  }

  async function reload(name: string, changes: unknown): Promise<void> {
    const session = running()
    const old = pluginNamed(session.plugins, name)
    const wasEnabled = !registry.hides?.(name)
    const { options, enabled = wasEnabled } = checked('reload()', changes, ['options', 'enabled'])

    // All is checked before anything is torn down, so a refusal leaves the plugin running.
    const switches = new Map(session.switches).set(name, enabled)
    const hides = enabled === wasEnabled ? registry.hides : await hidesFor(contents, session, switches)
    const plugin = { ...old, life: undefined, failure: undefined }
    if (options) {
      plugin.given = { ...old.given, ...checked('options', options) }
      plugin.settled = undefined
    }
    if (options || (enabled && old.schema !== 'code')) await session.settle(plugin)

    const change = (): void => {
      session.switches = switches
      session.plugins.set(name, plugin)
      hide(hides)
    }
    await session.restart([name], change).finally(() => turns.notify(session))
  }

  return {
    apiVersion: contents.apiVersion,
    start: (options = {}) => turns.take(() => start(options)),
    stop: () => turns.take(stop),
    reload: (name, changes) => turns.take(() => reload(name, changes)),
    health: () =>
      Promise.all(
        [...(registry.session?.plugins ?? pluginsIn(contents)).values()]
          .filter(({ name }) => !registry.hides?.(name))
          .map((plugin) => healthOf(plugin, registry.session)),
      ),
    context: (name) => running().lifeOf(name).context,
    subscribe: turns.subscribe,
  }
}
