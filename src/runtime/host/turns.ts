import type { Registry } from '../registry.ts'
import type { Session } from './session.ts'

/** Runs the changes to one host one at a time, and tells its subscribers. */
export interface Turns {
  /** A change that has none to wait for begins at once, so that the caller's next line sees it. */
  take(change: () => Promise<void>): Promise<void>
  readonly subscribe: (listener: () => void) => () => void
  readonly notify: (session?: Session) => void
}

export function createTurns(registry: Registry): Turns {
  const listeners = new Set<() => void>()
  let last: Promise<void> | undefined

  return {
    async take(change) {
      const before = last
      let finish!: () => void
      const mine = (last = new Promise((resolve) => (finish = resolve)))
      try {
        if (before) await before
        await change()
      } finally {
        if (last === mine) last = undefined
        finish()
      }
    },
    subscribe(listener) {
      listeners.add(listener)
      return () => void listeners.delete(listener)
    },
    notify(session) {
      registry.edition = {}
      // A copy, as a listener may subscribe another.
      for (const listener of new Set(listeners))
        (async () => listeners.has(listener) && listener())().catch(session?.report ?? console.error)
    },
  }
}
