import { pathToFileURL } from 'node:url'
import type { Entry, Table } from '../../contract/runtime/table.ts'
import { importRegistry } from '../../node/hooks/install.ts'
import type { LoadedRegistry } from '../../node/load-registry.ts'
import type { PluginObject } from '../../runtime/source.ts'
import type { Place, Trial } from '../protocol.ts'
import { watchResources } from './leaks.ts'

/** The plugin on one thread, and how far it has come. Each method does only what is left to do. */
export interface Bench {
  readonly trial: Trial
  readonly step: (what: string) => void
  fixture(): Promise<any>
  load(): Promise<Loaded>
  /** What the fixture gives to `host.start`. */
  options(): Promise<Record<string, object>>
  start(): Promise<Loaded>
  stop(): Promise<void>
  /** How many times it was torn down. */
  stops(): number
}

interface Loaded {
  readonly plugin: PluginObject
  readonly real: LoadedRegistry
  readonly inert: LoadedRegistry
  readonly leaks: () => Promise<string[]>
}

/** The caller's clock alone decides, since only it can end a loop. */
export const NO_TIMEOUTS = { setup: Infinity, teardown: Infinity, health: Infinity, hooks: Infinity }

export function entryAt(registry: LoadedRegistry, { kind, id, depth }: Place): Entry {
  let entry = (registry[kind] as Table).get(id)
  for (let step = 0; step < depth; step++) entry = entry.overridden!
  return entry
}

export const importFile = (file: string): Promise<Record<string, any>> => import(pathToFileURL(file).href)

function once<T>(work: () => Promise<T>): () => Promise<T> {
  let result: Promise<T> | undefined
  return () => (result ??= work())
}

export function createBench(trial: Trial, given: unknown, step: Bench['step']): Bench {
  const errors: unknown[] = []
  let isUp = false
  let stops = 0

  const fixture = once(async () => {
    if (!trial.fixtureFile) return given
    step('Loading the fixture')
    const { default: exported, ...named } = await importFile(trial.fixtureFile)
    return typeof exported === 'function' ? exported() : (exported ?? named)
  })

  const load = once(async (): Promise<Loaded> => {
    await fixture()
    const leaks = watchResources(trial)
    step('Loading the plugin')
    const real = (await importRegistry(trial.real)) as LoadedRegistry
    const inert = (await importRegistry(trial.inert)) as LoadedRegistry
    // The registry's own copy of this module calls a factory just once.
    const { pluginOf }: typeof import('../../runtime/source.ts') = await import(
      new URL('runtime/source.js', import.meta.url).href
    )
    return { plugin: pluginOf((await importFile(trial.file)).default), real, inert, leaks }
  })

  async function options(): Promise<Record<string, object>> {
    const byName = new Map<string, object>(Object.entries((await fixture())?.options ?? {}))
    return Object.fromEntries(trial.started.map((name) => [name, { ...byName.get(name) }]))
  }

  async function start(): Promise<Loaded> {
    const loaded = await load()
    if (isUp) return loaded
    step(stops > 0 ? 'Another setup()' : 'setup()')
    const { real } = loaded
    const onError = (error: unknown): void => void errors.push(error)
    await real.host.start({ api: (await fixture())?.api, options: await options(), timeouts: NO_TIMEOUTS, onError })
    for (const place of trial.places) await entryAt(real, place).load()
    isUp = true
    return loaded
  }

  async function stop(): Promise<void> {
    if (!isUp) return
    const { real, plugin } = await load()
    step('teardown()')
    // The host tears down only what it has loaded, and nothing here makes it load such a plugin.
    if (!plugin.setup && trial.places.length === 0) await plugin.teardown?.(real.host.context(trial.name))
    await real.host.stop()
    isUp = false
    stops++
    if (errors.length > 0) throw errors[0]
  }

  return { trial, step, fixture, load, options, start, stop, stops: () => stops }
}
