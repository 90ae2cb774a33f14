import { createHook } from 'node:async_hooks'
import { setTimeout as pause } from 'node:timers/promises'
import type { Trial } from '../protocol.ts'
import { framesOf, placeOf } from './faults.ts'

interface Resource {
  readonly hasRef?: () => boolean
  readonly fd?: number
  /** Of a timer that is an interval. */
  readonly _repeat?: number | null
  readonly kill?: (signal: number) => unknown
}

const NAMES = new Map(
  Object.entries({
    Timeout: 'a timer',
    TCPSERVERWRAP: 'a server',
    PIPESERVERWRAP: 'a server',
    TCPWRAP: 'a socket',
    UDPWRAP: 'a socket',
    PIPEWRAP: 'a pipe',
    PROCESSWRAP: 'a child process',
    FSEVENTWRAP: 'a file watcher',
    STATWATCHER: 'a file watcher',
    FILEHANDLE: 'an open file',
    WORKER: 'a worker',
    MESSAGEPORT: 'a message port',
  }),
)

/** Closing takes a few turns of the event loop, even when it was asked for in time. */
const GRACE = { turns: 20, ms: 10 }
const SIGTERM = 15

/** Notes what is opened from now on. Gives the function that tells what is still open, and where each was opened. */
export function watchResources({ root, real }: Trial): () => Promise<string[]> {
  const open = new Map<
    number,
    { readonly type: string; readonly resource: Resource; readonly trace: { stack?: string } }
  >()
  Error.stackTraceLimit = 30
  createHook({
    init(id, type, _trigger, resource) {
      if (!NAMES.has(type)) return
      const trace = {}
      Error.captureStackTrace(trace)
      open.set(id, { type, resource, trace })
    },
    destroy: (id) => void open.delete(id),
  }).enable()

  // Libraries keep timers that hold no process open. An interval of the plugin's own would double at each reload.
  const left = () =>
    [...open.values()].filter(({ type, resource, trace }) => {
      if (type === 'FILEHANDLE') return Number(resource.fd) >= 0
      return resource.hasRef?.() || (resource._repeat && real.sources.has(framesOf(trace.stack)[0]?.file ?? ''))
    })

  return async () => {
    for (let turn = 0; turn < GRACE.turns && left().length > 0; turn++) await pause(GRACE.ms)
    const leaks = left()
    // All else ends with the thread.
    for (const { type, resource } of leaks) if (type === 'PROCESSWRAP') resource.kill?.(SIGTERM)
    return [...new Set(leaks.map(({ type, trace }) => NAMES.get(type) + placeOf(framesOf(trace.stack), root)))]
  }
}
