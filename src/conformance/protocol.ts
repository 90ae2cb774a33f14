import type { Plan } from '../node/plan.ts'
import type { BridgeEnd, Wired } from './bridge.ts'

/** One of the plugin's extensions, which another may have overridden. */
export interface Place {
  readonly kind: string
  readonly id: string
  /** How many times to follow `overridden` from the table's entry. */
  readonly depth: number
}

/** What a thread is told of the plugin that it tries. */
export interface Trial {
  readonly name: string
  readonly file: string
  readonly root: string
  readonly places: readonly Place[]
  /** The plugins that `start` sets up: this one, and what it depends on. */
  readonly started: readonly string[]
  /** The registry as the host will have it. */
  readonly real: Plan
  /** The same without setups, so that loading, data and options can be tried on their own. */
  readonly inert: Plan
  /** A module whose default export is the fixture. */
  readonly fixtureFile?: string
}

export interface WorkerData {
  readonly trial: Trial
  readonly bridge: BridgeEnd
  readonly fixture: Wired
}

export type Task =
  | {
      readonly type:
        | 'fixture'
        | 'load'
        | 'data'
        | 'options'
        | 'setup'
        | 'teardown'
        | 'restart'
        | 'leaks'
        | 'health'
        | 'finish'
    }
  /** Gives the names of the checks in a kind's module. */
  | { readonly type: 'list'; readonly file: string }
  | { readonly type: 'kind'; readonly file: string; readonly check: string; readonly place: Place }

export type Outcome = { readonly fault: string } | { readonly fault?: undefined; readonly names?: readonly string[] }

/** `step` says what a task is at, and starts its time anew. */
export type Reply = { readonly step: string } | { readonly outcome: Outcome }
