import type { Registry } from '../registry.ts'

/** Runs the changes to one host one at a time, and tells its subscribers. */
export interface Turns {
  /** A change that has none to wait for begins at once, so that the caller's next line sees it. */
  take(change: () => Promise<void>): Promise<void>
  readonly subscribe: (listener: () => void) => () => void
  notify(report: (error: unknown) => void): void
}

export function createTurns(registry: Registry): Turns {
  const subscriptions = new Set<{ readonly listener: () => void }>()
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
      const subscription = { listener }
      subscriptions.add(subscription)
      return () => void subscriptions.delete(subscription)
    },
    notify(report) {
      registry.notified = (registry.notified ?? 0) + 1
      // A listener may subscribe again, and would be reached by this same loop.
      for (const subscription of Array.from(subscriptions)) {
        try {
          if (subscriptions.has(subscription)) subscription.listener()
        } catch (error) {
          report(error)
        }
      }
    },
  }
}
