import type { Context, PluginInfo, Timeouts } from '../../contract/runtime/host.ts'
import { failure, PluginError } from '../error.ts'
import { importSource, loaded, memberOf, type Source } from '../source.ts'
import { within } from '../timer.ts'
import { unknownName } from '../unknown.ts'
import { download, type HostContents, type HostedPlugin } from './contents.ts'

/** What `start` was given, with the defaults. */
export interface Surroundings {
  readonly api: unknown
  readonly timeouts: Required<Timeouts>
  /** Passes an error to `onError`, and never throws. */
  readonly report: (error: unknown) => void
}

/** One plugin from a setup to its teardown. A reload gives it a new life, with a new context. */
export interface Life {
  readonly context: Context
  /** Whether its extensions and hooks may be used. */
  isUp: boolean
  starting?: Promise<void>
  /** Runs `setup`, if there is one. If that fails, the life is over. */
  begin(): Promise<void>
  /** Never rejects. */
  end(): Promise<void>
  health(): Promise<unknown>
}

export const timedOut = (plugin: string, what: string, limit: number): PluginError =>
  failure('PLUGIN_TIMEOUT', `timed out after ${limit} ms in ${what}`, { plugin })

/** A download can hang too. It gets as long as a setup does. */
export async function importWithin({ setup }: Required<Timeouts>, source: Source, id?: string): Promise<void> {
  if (!loaded.get(source)) await within(setup, importSource(source, id), () => timedOut(source[0], 'loading', setup))
}

export const isLoaded = ({ sources }: HostedPlugin): boolean => sources.some((source) => loaded.has(source))

export function createLife(
  plugin: HostedPlugin,
  info: PluginInfo,
  { api, timeouts, report }: Surroundings,
  contents: HostContents,
): Life {
  const { name, sources } = plugin
  const controller = new AbortController()
  const deferred: (() => unknown)[] = []
  let hasBegun = false
  let isOver = false

  function run(what: string, limit: number, work: () => unknown, afterwards?: () => unknown): Promise<unknown> {
    const result = (async () => work())().catch((cause: unknown) => {
      throw failure('PLUGIN_FAILED', `failed in ${what}`, { plugin: name, cause })
    })
    return within(limit, result, () => {
      result.then(afterwards, () => {})
      return timedOut(name, what, limit)
    })
  }

  async function call(member: 'setup' | 'teardown' | 'health', afterwards?: () => unknown): Promise<unknown> {
    await importWithin(timeouts, sources[0]!)
    return run(member, timeouts[member], () => loaded.get(sources[0]!)![member](context), afterwards)
  }

  const tearDown = async (): Promise<unknown> => plugin.teardown && isLoaded(plugin) && call('teardown').catch(report)
  const cleanUp = (work: () => unknown): Promise<unknown> => run('defer', timeouts.teardown, work).catch(report)

  const context: Context = Object.freeze({
    api,
    options: info.options,
    plugin: info,
    signal: controller.signal,
    defer: (work: () => unknown) => void (isOver ? cleanUp(work) : deferred.push(work)),
    async load(id: string, kind?: string) {
      const { tables } = (await download(contents.links)).default
      const own = [...tables]
        .filter(([key]) => key === (kind ?? key))
        .flatMap(([key, byId]) => [...byId.values()].flat().map((row) => [key, ...row] as const))
        .filter((row) => row[2] === name)
      const [found, other] = own.filter((row) => row[1] === id)
      if (!found || (other && other[0] !== found[0])) {
        const ids = own.map((row) => row[1])
        const message = found ? `"${id}" is in several kinds. Pass the kind too.` : unknownName(`"${name}"`, id, ids)
        throw new PluginError('UNKNOWN_EXTENSION', message, { plugin: name, extension: id })
      }
      const source = sources[found[4]]!
      await importWithin(timeouts, source, id)
      return memberOf(source, found[0], found[3], id)
    },
  })

  const life: Life = {
    context,
    isUp: false,
    async begin() {
      try {
        // A setup that finishes after its time has opened things all the same.
        if (plugin.setup) await call('setup', tearDown)
        life.isUp = hasBegun = true
      } catch (error) {
        await life.end()
        throw error
      }
    },
    async end() {
      life.isUp = false
      controller.abort()
      if (hasBegun) await tearDown()
      while (deferred.length > 0) await cleanUp(deferred.pop()!)
      isOver = true
    },
    health: () => call('health'),
  }
  return life
}
