import { parentPort, workerData } from 'node:worker_threads'
import { install } from '../../node/hooks/install.ts'
import { createBridge } from '../bridge.ts'
import type { Outcome, Reply, Task, WorkerData } from '../protocol.ts'
import { createBench } from './bench.ts'
import { faultOf } from './faults.ts'
import { perform } from './tasks.ts'

/** Answers the tasks of one trial, until it is ended from outside. */
export function serve(): void {
  const { trial, bridge, fixture }: WorkerData = workerData
  const port = parentPort!
  const reply = (message: Reply): void => port.postMessage(message)

  // The first plan is the one that a plugin gets when it imports the registry.
  install(trial.real)
  install(trial.inert)
  const given = createBridge(bridge, Infinity).receive(fixture)
  const bench = createBench(trial, given, (step) => reply({ step }))

  async function outcomeOf(task: Task): Promise<Outcome> {
    try {
      const names = await perform(task, bench)
      // An unhandled rejection or a timer that is due belongs to this task, not to the next.
      await new Promise((resolve) => setTimeout(resolve))
      return { names }
    } catch (error) {
      return { fault: faultOf(error, trial.root) }
    }
  }
  port.on('message', (task: Task) => void outcomeOf(task).then((outcome) => reply({ outcome })))
}
