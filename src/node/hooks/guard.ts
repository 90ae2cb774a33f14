/** Gives what `work` gives, or nothing if other work is under way. */
export type Guard = <T>(work: () => T) => T | undefined

/** The hooks load their own tools when they first need them, and must keep out of those loads. */
export function createGuard(): Guard {
  let isBusy = false
  return (work) => {
    if (isBusy) return undefined
    isBusy = true
    try {
      return work()
    } finally {
      isBusy = false
    }
  }
}
