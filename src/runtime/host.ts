import type { Host, StartOptions } from '../contract/runtime/host.ts'
import { PluginError } from './error.ts'
import { download, pluginsIn, type HostContents, type Options } from './host/contents.ts'
import { healthOf } from './host/health.ts'
import { createSession, notStarted, withDependents, type Session, type Setting } from './host/session.ts'
import { createTurns } from './host/turns.ts'
import type { Disable } from './links.ts'
import { pluginNamed } from './plugins.ts'
import type { Hides, Registry } from './registry.ts'
import { isObject, isSame } from './same.ts'
import { unknownName } from './unknown.ts'

const TIMEOUTS = { setup: 30_000, teardown: 10_000, health: 5000, hooks: 5000 }

function refuse(message: string, plugin?: string): never {
  throw new PluginError('INVALID_OPTIONS', message, { plugin })
}

/** An argument's keys that hold something, so that `undefined` replaces nothing. */
function keysGiven(what: string, value: unknown = {}, known?: readonly string[]): Record<string, any> {
  if (!isObject(value)) refuse(`Expected an object for ${what}.`)
  const entries = Object.entries(value).filter(([, member]) => member !== undefined)
  for (const [key] of entries) if (known && !known.includes(key)) refuse(unknownName(what, key, known))
  return Object.fromEntries(entries)
}

export const hidesFor = async (contents: HostContents, disabled: Disable): Promise<Hides | undefined> =>
  Object.values(disabled).some((names) => names?.length !== 0)
    ? (await download(contents.links)).default.disable(disabled, refuse, unknownName)
    : undefined

export function createHost(registry: Registry, contents: HostContents, turns = createTurns(registry)): Host {
  const running = (): Session => {
    if (!registry.session) throw notStarted()
    return registry.session
  }

  function hide(hides?: Hides): void {
    if (hides !== registry.hides) registry.version++
    registry.hides = hides
  }

  async function close(session: Session): Promise<void> {
    registry.session = undefined
    await session.takeDown(new Set(session.plugins.keys()))
    hide()
  }

  async function start(started: StartOptions): Promise<void> {
    const { api, onError = console.error, ...rest } = started
    if (registry.session) {
      const first = registry.session.started
      if (api === first.api && isSame(started, first)) return
      throw new PluginError('ALREADY_STARTED', 'The host was started with other arguments. Stop it first.')
    }
    keysGiven('the options of start', rest, ['api', 'options', 'disable', 'timeouts', 'onError'])
    const timeouts = { ...TIMEOUTS, ...keysGiven('timeouts', rest.timeouts, Object.keys(TIMEOUTS)) }
    for (const [key, limit] of Object.entries(timeouts))
      if (typeof limit !== 'number' || !(limit > 0)) refuse(`timeouts.${key} must be a number above 0.`)

    const report = (error: unknown): void => void (async () => onError(error as PluginError))().catch(console.error)
    const notify = (): void => turns.notify(report)
    const session = createSession(registry, contents, started, { api, timeouts, report }, notify)
    const names = new Set(session.plugins.keys())
    const options = new Map(Object.entries(keysGiven('options', rest.options)))
    for (const name of options.keys()) if (!names.has(name)) refuse(unknownName('plugins', name, names), name)
    for (const name of names) {
      const given = options.has(name) ? keysGiven(`the options of "${name}"`, options.get(name)) : undefined
      session.settings.set(name, { given })
    }
    session.disabled = keysGiven('disable', rest.disable)

    async function prepare(): Promise<void> {
      hide(await hidesFor(contents, session.disabled))
      for (const plugin of session.plugins.values()) {
        const setting = session.settings.get(plugin.name)!
        // A schema that is code is no reason to load a plugin early, unless there is something new for it to check.
        const canWait = plugin.hasCodeSchema && !setting.given && (plugin.lazy || !plugin.setup)
        if (!canWait && !registry.hides?.(plugin.name)) await session.settle(plugin, setting)
      }
      // The setups see the options in `plugins`.
      registry.notified = (registry.notified ?? 0) + 1
    }

    registry.session = session
    await session
      .restart(names, prepare, async (error) => {
        await close(session)
        throw error
      })
      .finally(notify)
  }

  async function reload(name: string, changes: unknown): Promise<void> {
    const session = running()
    const plugin = pluginNamed(session.plugins, name)
    const wasEnabled = !registry.hides?.(name)
    const { options, enabled = wasEnabled } = keysGiven('the options of reload', changes, ['options', 'enabled'])

    // All is checked before anything is torn down, so a refusal leaves the plugin running.
    const others = session.disabled.plugins?.filter((other) => other !== name) ?? []
    const disabled = { ...session.disabled, plugins: enabled ? others : [...others, name] }
    const hides = !!enabled === wasEnabled ? registry.hides : await hidesFor(contents, disabled)
    let setting: Setting = session.settings.get(name)!
    if (options) setting = { given: { ...setting.given, ...(keysGiven('options', options) as Options) } }
    if (options || (enabled && !plugin.hasCodeSchema)) await session.settle(plugin, setting)

    const change = (): void => {
      session.disabled = disabled
      session.settings.set(name, setting)
      hide(hides)
    }
    await session
      .restart(withDependents(session.plugins.values(), [name]), change, (error) => Promise.reject(error))
      .finally(() => turns.notify(session.report))
  }

  return {
    get apiVersion() {
      return contents.apiVersion
    },
    start: (options = {}) => turns.take(() => start(options)),
    stop: () =>
      turns.take(async () => {
        const { session } = registry
        if (session) await close(session).then(() => turns.notify(session.report))
      }),
    reload: (name, changes) => turns.take(() => reload(name, changes)),
    health: () =>
      Promise.all(
        [...pluginsIn(contents).values()]
          .filter(({ name }) => !registry.hides?.(name))
          .map((plugin) => healthOf(plugin, registry.session)),
      ),
    context: (name) => running().lifeOf(name).context,
    subscribe: turns.subscribe,
  }
}
