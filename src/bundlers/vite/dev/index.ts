import { isAbsolute } from 'pathe'
import type { Plugin, ResolvedConfig, ViteDevServer } from 'vite'
import { inner } from '../../../compiler/5-emit/modules/names.ts'
import type { Config } from '../../../compiler/config.ts'
import type { RegistryOptions } from '../../../contract/config.ts'
import { sharedId } from '../../../diagnostics/catalogue/bundlers.ts'
import type { Surroundings } from '../../../project/build.ts'
import { installedFolderOf } from '../../../shared/paths.ts'
import { asModule, isCommonJsPlugin } from '../../commonjs.ts'
import { type DevTarget, generator, type Spelling } from '../../generate.ts'
import { NAME, ownFile, SCRIPT, splitQuery } from '../../ids.ts'
import { clashOf, joinBuild } from '../../neighbours.ts'
import { failureOf } from '../../rollup/failure.ts'
import { internalId, isServedTwice, loadFrom, moduleHooks } from '../../rollup/modules.ts'
import { createSupplier, errorFor, type Loaded, type Supply } from '../../supply.ts'
import { spellingFor } from '../spelling.ts'
import { surroundingsOf } from '../surroundings.ts'
import { createRevisions } from './revisions.ts'
import { type Session, startSession } from './session.ts'

export interface DevSetting {
  readonly options: RegistryOptions | undefined
  readonly config: ResolvedConfig
  readonly name: string
  readonly id: string
  /** Nothing where a tool resolves modules with the config, and starts no server. */
  readonly server: () => ViteDevServer | undefined
}

/** Marks a path that is not to be looked for. If its file went a moment ago, the next update will say so. */
const KNOWN = '/~known/'

const OWN_FOLDER = ownFile('./')

/** A server's app runs again inside the same process, where what the plugins set up would live on. */
const allowReruns = (id: string): string => `
import state from ${JSON.stringify(`${id}/${inner('state')}`)}
state.allowReruns(import.meta.hot)
`

/** Without a config there is no telling which files hold a server's code, so a page gets none of the project's. */
const mustWithhold = ({ build }: Supply, moduleId: string, side: Surroundings['side']): boolean =>
  !build.config && side === 'client' && !installedFolderOf(build.root, moduleId) && isAbsolute(moduleId)

/** The hooks for one environment of the dev server. It compiles nothing until something asks for the registry. */
export function devPlugin({ options, config, name, id, server }: DevSetting): Plugin<{ start: () => unknown }> {
  const surroundings = surroundingsOf(config, name)
  const { side } = surroundings
  // A test runner gives each run its own registry, and its tests should meet the host of a build.
  const appReruns = side === 'server' && config.mode !== 'test'
  const spelling: Spelling = {
    ...spellingFor(config.root),
    file: (path, { root }) => (path.startsWith(OWN_FOLDER) || installedFolderOf(root, path) ? path : id + KNOWN + path),
  }
  const revisions = createRevisions()
  const caches = new WeakMap<Config, DevTarget['cache']>()
  const supplier = createSupplier(options, surroundings, (build) => {
    const cache = caches.get(build.config) ?? new WeakMap()
    caches.set(build.config, cache)
    return generator(spelling, { revision: revisions.of, cache })(build)
  })

  let session: Session | undefined
  function current(): Promise<Supply> {
    const running = server()
    if (!running) return supplier.next()
    session ??= startSession({ server: running, environment: running.environments[name]!, supplier, revisions, id })
    return session.current()
  }

  const neighbours = joinBuild(config.environments[name]!, current)
  const { hooks, restrict } = moduleHooks(current)
  restrict(id, SCRIPT)

  const liveId = internalId(`${id}/${inner('live')}`)

  /** While the registry is broken, a running page keeps the last good table. One that starts needs `live`, and fails. */
  const supplyFor = (moduleId: string, latest: Supply): Supply =>
    moduleId.startsWith('\0') && moduleId !== liveId ? (session?.lastGood() ?? latest) : latest

  async function loadOurs(moduleId: string, supply: Supply): Promise<Loaded | undefined> {
    const loaded = loadFrom(supply, moduleId)
    const isSlice = Boolean(supply.replaced.get(splitQuery(moduleId)[0]))
    if (!supply.build.ok && ((loaded && !isSlice) || mustWithhold(supply, moduleId, side)))
      throw failureOf(supply.build)
    const clash = isSlice && clashOf(supply, await Promise.all(neighbours().map((supplyOf) => supplyOf())))
    if (clash) throw errorFor(clash)
    if (!loaded || !moduleId.startsWith('\0')) return loaded
    session?.serve(moduleId.slice(1), loaded.code)
    return moduleId === liveId && appReruns ? { ...loaded, code: loaded.code + allowReruns(id) } : loaded
  }

  return {
    name: NAME,
    api: { start: current },
    perEnvironmentStartEndDuringDev: true,
    perEnvironmentWatchChangeDuringDev: true,

    resolveId: {
      ...hooks.resolveId,
      handler(specifier, importer, { custom }) {
        // A compile is asking, and would wait for itself.
        if (custom?.[NAME]) return undefined
        if (specifier.startsWith(id + KNOWN)) return specifier.slice(id.length + KNOWN.length)
        return hooks.resolveId.handler.call(this, specifier, importer)
      },
    },

    load: {
      ...hooks.load,
      async handler(moduleId) {
        if (moduleId.startsWith('\0') && (await isServedTwice(this, id))) throw errorFor(sharedId({ id }))
        const supply = supplyFor(moduleId, await current())
        const loaded = await loadOurs(moduleId, supply).catch((error: unknown) => {
          session?.refuse()
          throw error
        })
        const { build } = session?.lastGood() ?? supply
        if (loaded || !build.ok || installedFolderOf(build.root, moduleId) || !isCommonJsPlugin(build, moduleId))
          return loaded
        const { inputs, ...source } = await asModule(moduleId, build, { leavesPackages: side === 'server' })
        for (const input of inputs) if (input !== moduleId) this.addWatchFile(input)
        return source
      },
    },

    watchChange: (file, { event }) => session?.fileChanged(file, event),
    hotUpdate: { order: 'post', handler: ({ modules }) => session?.toUpdate(modules) },
    buildEnd: () => session?.close(),
  }
}
