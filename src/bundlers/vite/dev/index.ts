import type { Plugin, ResolvedConfig, ViteDevServer } from 'vite'
import { inner } from '../../../compiler/5-emit/modules/names.ts'
import type { Config } from '../../../compiler/config.ts'
import type { RegistryOptions } from '../../../contract/config.ts'
import { installedFolderOf } from '../../../shared/paths.ts'
import { NAME } from '../../factory.ts'
import { type DevTarget, generator, type Spelling } from '../../generate.ts'
import { ownFile, SCRIPT } from '../../ids.ts'
import { internalId, moduleHooks } from '../../rollup/modules.ts'
import { createSupplier, type Supply } from '../../supply.ts'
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

/** The module runner reloads inside the same process, where what the plugins set up would live on. */
const stopBeforeReload = (id: string): string => `
import state from ${JSON.stringify(`${id}/${inner('state')}`)}
import.meta.hot?.on('vite:beforeFullReload', () => state.host.stop())
`

const isOwnCommonJs = ({ build: { model, root } }: Supply, file: string): boolean =>
  !installedFolderOf(root, file) &&
  Boolean(model?.plugins.some(({ candidate, module }) => module.exportForm !== 'default' && candidate.file === file))

/** The hooks for one environment of the dev server. It compiles nothing until something asks for the registry. */
export function devPlugin({ options, config, name, id, server }: DevSetting): Plugin<{ start: () => unknown }> {
  const surroundings = surroundingsOf(config, name)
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

  const { hooks, restrict } = moduleHooks(current)
  restrict(id, SCRIPT)

  return {
    name: NAME,
    api: { start: current },
    perEnvironmentStartEndDuringDev: true,
    perEnvironmentWatchChangeDuringDev: true,

    resolveId: {
      ...hooks.resolveId,
      handler(specifier, importer) {
        if (specifier.startsWith(id + KNOWN)) return specifier.slice(id.length + KNOWN.length)
        return hooks.resolveId.handler.call(this, specifier, importer)
      },
    },

    load: {
      ...hooks.load,
      async handler(moduleId) {
        const supply = await current()
        const loaded = await hooks.load.handler(moduleId)
        if (loaded && !supply.build.ok) throw session?.refuse(supply)
        if (loaded && moduleId.startsWith('\0')) session?.serve(moduleId.slice(1), loaded.code)
        if (loaded && surroundings.side === 'server' && moduleId === internalId(`${id}/${inner('live')}`)) {
          return { ...loaded, code: loaded.code + stopBeforeReload(id) }
        }
        if (loaded || !isOwnCommonJs(supply, moduleId)) return loaded
        const { asModule } = await import('./commonjs.ts')
        const { inputs, ...source } = await asModule(moduleId, surroundings)
        for (const input of inputs) if (input !== moduleId) this.addWatchFile(input)
        return source
      },
    },

    watchChange: (file, { event }) => session?.fileChanged(file, event),
    hotUpdate: { order: 'post', handler: ({ modules }) => session?.toUpdate(modules) },
    buildEnd: () => session?.close(),
  }
}
