import { createHook } from 'node:async_hooks'
import { setTimeout as pause } from 'node:timers/promises'
import type { Trial } from '../protocol.ts'
import { type Frame, framesOf, placeOf } from './faults.ts'

interface Resource {
  readonly hasRef?: () => boolean
  readonly fd?: number
  /** Of a timer: its interval, and whether it is over. */
  readonly _repeat?: number | null
  readonly _destroyed?: boolean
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

/** Where something asynchronous began, and what led to it. */
interface Origin {
  readonly stack?: string
  readonly cause?: Origin
}

/** A server gets its handle some ticks after `listen`, when the plugin is no longer on the stack. */
function framesBehind(origin: Origin | undefined): Frame[] {
  for (let step = origin; step; step = step.cause) {
    const frames = framesOf(step.stack)
    if (frames.length > 0) return frames
  }
  return []
}

/** Notes what is opened from now on. Gives the function that tells what is still open, and where each was opened. */
export function watchResources({ root, real }: Trial): () => Promise<string[]> {
  const origins = new Map<number, Origin>()
  const opened: { readonly type: string; readonly resource: Resource; readonly origin: Origin }[] = []
  Error.stackTraceLimit = 30
  const hook = createHook({
    init(id, type, trigger, resource) {
      if (type === 'PROMISE') return
      const origin: Origin = { cause: origins.get(trigger) }
      Error.captureStackTrace(origin)
      origins.set(id, origin)
      if (NAMES.has(type)) opened.push({ type, resource, origin })
    },
  }).enable()

  // Libraries keep timers that hold no process open. An interval of the plugin's own would double at each reload.
  const left = () =>
    opened.filter(({ type, resource, origin }) => {
      if (type === 'FILEHANDLE') return Number(resource.fd) >= 0
      const isOwnInterval = resource._repeat && real.sources.has(framesOf(origin.stack)[0]?.file ?? '')
      return !resource._destroyed && (isOwnInterval || resource.hasRef?.())
    })

  return async () => {
    for (let turn = 0; turn < GRACE.turns && left().length > 0; turn++) await pause(GRACE.ms)
    hook.disable()
    const leaks = left()
    // All else ends with the thread.
    for (const { type, resource } of leaks) if (type === 'PROCESSWRAP') resource.kill?.(SIGTERM)
    return [...new Set(leaks.map(({ type, origin }) => NAMES.get(type) + placeOf(framesBehind(origin), root)))]
  }
}
