import { once } from 'node:events'
import { Worker } from 'node:worker_threads'
import { messageOf } from '../shared/text.ts'
import { createBridge, createEnds } from './bridge.ts'
import type { Outcome, Reply, Task, Trial, WorkerData } from './protocol.ts'

/** Runs tasks away from the caller. After one fails, the next starts on a new thread, and so from a clean state. */
export interface Sandbox {
  run(task: Task): Promise<Outcome>
  /** Ends the thread. A later task starts another. */
  close(): Promise<void>
}

/** For our own start, which says nothing about the plugin. */
const START_MS = 60_000
const END_MS = 2000
const LONGEST_DELAY = 2 ** 31 - 1
const OUTPUT_KEPT = 2000

function startThread(trial: Trial, fixture: unknown, timeout: number): Sandbox {
  const [near, far] = createEnds()
  const bridge = createBridge(near, timeout)
  const workerData: WorkerData = { trial, bridge: far, fixture: bridge.send(fixture) }
  const worker = new Worker(new URL('conformance-worker.js', import.meta.url), {
    workerData,
    transferList: [far.port],
    execArgv: [],
    stdout: true,
    stderr: true,
  })

  let output = ''
  let step = 'Starting'
  let timer: NodeJS.Timeout | undefined
  let settle: (outcome: Outcome) => void
  /** The thread may also end between two tasks. */
  let ending: string | undefined

  function end(fault: string): void {
    ending ??= `${step} ${fault}`
    settle({ fault: ending })
  }

  function allow(limit: number): void {
    clearTimeout(timer)
    timer = setTimeout(() => end(`did not finish within ${limit} ms.`), Math.min(limit, LONGEST_DELAY))
  }

  for (const stream of [worker.stdout, worker.stderr])
    stream.on('data', (text) => (output = (output + text).slice(-OUTPUT_KEPT)))
  worker.on('error', (error) => end(`left an error that nothing caught: ${messageOf(error)}`))
  worker.on('exit', (code) => end(`called process.exit(${code}).`))
  worker.on('message', (reply: Reply) => {
    if (ending !== undefined) return
    if ('outcome' in reply) return settle(reply.outcome)
    step = reply.step
    allow(timeout)
  })

  return {
    async run(task) {
      if (ending !== undefined) return { fault: ending }
      const outcome = await new Promise<Outcome>((resolve) => {
        settle = resolve
        allow(START_MS)
        worker.postMessage(task)
      })
      clearTimeout(timer)
      return outcome.fault !== undefined && output.trim()
        ? { fault: `${outcome.fault}\nIt printed:\n${output.trimEnd()}` }
        : outcome
    },
    async close() {
      ending ??= 'The thread is closed.'
      bridge.close()
      // The next thread may need a port that this one holds. One that is stuck in native code never ends.
      await Promise.race([worker.terminate(), once(AbortSignal.timeout(END_MS), 'abort')])
    },
  }
}

export function createSandbox(trial: Trial, fixture: unknown, timeout: number): Sandbox {
  let thread: Sandbox | undefined
  async function close(): Promise<void> {
    await thread?.close()
    thread = undefined
  }
  return {
    async run(task) {
      const outcome = await (thread ??= startThread(trial, fixture, timeout)).run(task)
      if (outcome.fault !== undefined) await close()
      return outcome
    },
    close,
  }
}
