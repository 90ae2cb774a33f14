import type { LifecycleMember } from '../../compiler/config.ts'
import type { Context, Timeouts } from '../../contract/runtime/host.ts'
import { download, kit } from '../kit.ts'
import { importSource, loaded, memberOf, type Source } from '../source.ts'
import { within } from '../timer.ts'
import type { HostContents, Hosted } from './contents.ts'
import { failedIn, timedOut } from './errors.ts'
import type { Session } from './session.ts'

/** One plugin from a setup to its teardown. A reload gives it a new life, with a new context. */
export interface Life {
  readonly context: Context
  /** Whether its extensions and hooks may be used. */
  isUp?: boolean
  starting?: Promise<void>
  /** Runs `setup`, if there is one. */
  begin(): Promise<void>
  /** Never rejects. */
  end(): Promise<void>
  call(member: LifecycleMember): Promise<unknown>
}

/** Whether a teardown is on the stack. Once one has awaited, its calls look like anyone's. */
export let isInTeardown = false

/** A download can hang too. It gets as long as a setup does. */
export async function importWithin({ setup }: Required<Timeouts>, source: Source, id?: string): Promise<void> {
  if (!loaded.get(source)) await within(setup, importSource(source, id), () => timedOut(source[0], 'load', setup))
}

export const owesTeardown = ({ teardown, sources }: Hosted): boolean | undefined =>
  teardown && sources.some((source) => loaded.get(source))

export function createLife(plugin: Hosted, { started, timeouts, report }: Session, contents: HostContents): Life {
  const { name, sources, settled } = plugin
  const controller = new AbortController()
  /** Nothing once the life is over. */
  let deferred: (() => unknown)[] | undefined = []
  let hasBegun = false

  function run(what: LifecycleMember, work: () => unknown): Promise<unknown> {
    isInTeardown = what === 'teardown'
    const result = (async () => work())().catch((cause: unknown) => {
      throw failedIn(name, what, cause)
    })
    isInTeardown = false
    return within(timeouts[what], result, () => {
      // A setup that finishes after its time has opened things all the same.
      if (what === 'setup') result.then(tearDown, () => {})
      return timedOut(name, what, timeouts[what])
    })
  }

  async function call(member: LifecycleMember): Promise<unknown> {
    await importWithin(timeouts, sources[0]!)
    return run(member, () => loaded.get(sources[0]!)![member](context))
  }

  const tearDown = (): unknown => owesTeardown(plugin) && call('teardown').catch(report)
  const cleanUp = (work: () => unknown): Promise<unknown> => run('teardown', work).catch(report)

  const context: Context = Object.freeze({
    api: started.api,
    options: settled!.options,
    plugin: settled!,
    signal: controller.signal,
    defer: (work: () => unknown) => void (deferred?.push(work) ?? cleanUp(work)),
    async load(id: string, kind?: string) {
      const [key, member, slice] = (await download(contents.links)).default.own(kit, name, id, kind)
      await importWithin(timeouts, sources[slice]!, id)
      return memberOf(sources[slice]!, key, member, id)
    },
  })

  const life: Life = {
    context,
    call,
    async begin() {
      if (plugin.setup) await call('setup')
      life.isUp = hasBegun = true
    },
    async end() {
      life.isUp = false
      controller.abort()
      if (hasBegun) await tearDown()
      while (deferred?.length) await cleanUp(deferred.pop()!)
      deferred = plugin.life = undefined
    },
  }
  return life
}
