/** Something that must end within `limit` ms. */
export interface Wait {
  readonly limit: number
  readonly expire: () => void
  /** 0 until the next tick sets it. */
  deadline: number
  /** Its index in `waits`, or -1. */
  slot: number
}

// One timer serves every wait. Most waits end before it first ticks, so they cost neither a timer nor a look at the clock.
const LONGEST_DELAY = 2 ** 31 - 1
const waits: Wait[] = []
let timer: NodeJS.Timeout | undefined
let ticksSoon = false

function arm(delay: number): void {
  clearTimeout(timer)
  ticksSoon = !delay
  if (waits.length) timer = setTimeout(tick, Math.min(delay, LONGEST_DELAY))
}

function tick(): void {
  const now = performance.now()
  let delay = Infinity
  const overdue = waits.filter((wait) => {
    const left = (wait.deadline ||= now + wait.limit) - now
    if (left > 0) delay = Math.min(delay, left)
    return left <= 0
  })
  arm(delay)
  for (const wait of overdue) {
    unwatch(wait)
    wait.expire()
  }
}

/** Starts a wait's time, or starts it again. */
export function watch(wait: Wait): void {
  wait.deadline = 0
  if (wait.slot < 0) {
    wait.slot = waits.push(wait) - 1
    if (ticksSoon) timer!.ref?.()
  }
  if (!ticksSoon) arm(0)
}

/** With `expectsMore`, a timer that is about to tick is kept for the next wait, though it holds no process open. */
export function unwatch(wait: Wait, expectsMore?: boolean): void {
  if (wait.slot < 0) return
  const last = waits.pop()!
  if (last !== wait) waits[(last.slot = wait.slot)] = last
  wait.slot = -1
  if (waits.length) return
  if (expectsMore && ticksSoon) timer!.unref?.()
  else arm(Infinity)
}

/** Settles as `work` does, or rejects with what `timedOut` gives. */
export function within<T>(limit: number, work: Promise<T>, timedOut: () => Error): Promise<T> {
  let wait: Wait
  return new Promise<T>((resolve, reject) => {
    watch((wait = { limit, deadline: 0, slot: -1, expire: () => reject(timedOut()) }))
    work.then(resolve, reject)
  }).finally(() => unwatch(wait))
}
