import type { Host, StartOptions } from '../../contract/runtime/host.ts'
import type { PluginError } from '../error.ts'
import type { Turns } from '../host/turns.ts'

interface Generation {
  readonly number: number
  stop(): Promise<void>
}

/** What we use of a module runner's `import.meta.hot`. A full reload makes a new registry, and `data` outlives it. */
export interface Hot {
  readonly data: { generations?: number; started?: Generation }
  on(event: 'vite:beforeFullReload', listener: () => unknown): void
}

export interface Reruns {
  readonly start: Host['start']
  /** For a dev server that runs the app again inside the same process. */
  readonly allow: (hot?: Hot) => void
}

/**
 * Runs of a server's app can overlap: a request begins one, and an edit or the runner's reload another. They may share
 * a registry or have one each, and nothing says which run a `start` is from. So the last `start` on the newest registry
 * takes over. `host` must take no turns of its own.
 */
export function createReruns(host: Host, turns: Turns): Reruns {
  let shared: Hot['data'] = {}
  let own: Generation | undefined

  async function takeOver(generation: Generation, options?: StartOptions): Promise<void> {
    const { started } = shared
    if (started && started.number > generation.number) return
    shared.started = generation
    if (started && started !== generation) await started.stop()
    await host.start(options).catch(async (error: PluginError) => {
      if (error.code !== 'ALREADY_STARTED') throw error
      await host.stop()
      await host.start(options)
    })
  }

  return {
    start: (options) => turns.take(() => (own ? takeOver(own, options) : host.start(options))),
    allow(hot) {
      shared = hot?.data ?? shared
      own ??= {
        number: (shared.generations = (shared.generations ?? 0) + 1),
        stop: () => turns.take(() => host.stop()),
      }
      hot?.on('vite:beforeFullReload', () => shared.started?.stop())
    },
  }
}
