import { failedIn, timedOut } from './host/errors.ts'
import type { Life } from './host/life.ts'
import type { Session } from './host/session.ts'
import { isObject } from './same.ts'
import { memberOf } from './source.ts'
import { unwatch, watch } from './timer.ts'

export interface EventInfo {
  readonly isGate: boolean
  /** The key of the input that `match` is compared with. */
  readonly subject?: string
}

export interface Hook {
  readonly plugin: string
  readonly name: string
  /** An index into its plugin's sources. */
  readonly slice: number
  /** `code` may be run for as long as this life is up. */
  life?: Life
  code?: any
}

interface Result {
  decision: 'allow' | 'block'
  reason?: string
  by?: string
  input: any
  readonly context: string[]
}

const isText = (value: unknown): boolean => value === undefined || typeof value === 'string'

async function wake(session: Session, hook: Hook): Promise<void> {
  const source = session.plugins.get(hook.plugin)!.sources[hook.slice]!
  await session.use(source)
  hook.code = memberOf(source, 'hooks', hook.name)
  hook.life = session.lifeOf(hook.plugin)
}

/** Folds a gate hook's answer into the result, or throws if any of it is malformed. */
function fold(result: Result, answer: any, by: string): void {
  const { decision = 'allow', reason, input = result.input, context, ...unknown } = answer ?? {}
  const isWellFormed =
    isObject(answer) &&
    Object.keys(unknown).length === 0 &&
    (decision === 'allow' || decision === 'block') &&
    isText(reason) &&
    isText(context) &&
    (isObject(input) || !isObject(result.input))
  if (!isWellFormed) throw new TypeError('it must return nothing, or { decision?, reason?, input?, context? }')
  result.input = input
  if (context !== undefined) result.context.push(context)
  if (decision === 'block') Object.assign(result, { decision, reason, by })
}

/**
 * One call of an event. It never rejects. Hosts put gates on their hottest paths, so this is no async function, which
 * would cost a promise and a timer for each hook: synchronous hooks run in a plain loop, and the rest share one wait.
 */
export function dispatch(
  session: Session,
  event: EventInfo,
  hooks: readonly Hook[],
  input: unknown,
  subject: string,
): Promise<unknown> {
  const { isGate, subject: key } = event
  const result: Result = { decision: 'allow', input, context: [] }
  const wait = { limit: session.timeouts.hooks, deadline: 0, slot: -1, expire }
  let next = 0
  let hook: Hook | undefined
  let hasExpired = false
  let resolve: (result: unknown) => void

  function fail(error: Error): void {
    if (isGate) Object.assign(result, { decision: 'block', reason: error.message, by: hook!.plugin })
    session.report(error)
  }

  function accept(answer: unknown): void {
    if (!isGate) return
    const before = result.input
    if (answer !== undefined) fold(result, answer, hook!.plugin)
    // The hooks were chosen by the subject, so with another one the wrong hooks would have checked the input.
    if (key !== undefined && result.input[key] !== subject) {
      result.input = before
      throw new TypeError(`it changed "${key}"`)
    }
  }

  function onAnswer(answer: unknown): void {
    if (hasExpired) return
    try {
      accept(answer)
    } catch (cause) {
      return onThrow(cause)
    }
    proceed()
  }

  function onThrow(cause: unknown): void {
    if (hasExpired) return
    fail(failedIn(hook!.plugin, `hooks.${hook!.name}`, cause))
    proceed()
  }

  function expire(): void {
    hasExpired = true
    fail(timedOut(hook!.plugin, `hooks.${hook!.name}`, wait.limit))
    // The late answer must not be taken for the next hook's, so an event goes on as another call.
    resolve(isGate ? result : dispatch(session, event, hooks.slice(next), input, subject))
  }

  function proceed(): void {
    while (result.decision === 'allow' && (hook = hooks[next++])) {
      if (!hook.life?.isUp) {
        // Loading and setting up have limits of their own.
        unwatch(wait)
        return void wake(session, hook)
          .then(() => next--, fail)
          .then(proceed)
      }
      try {
        const answer = hook.code.run(result.input, hook.life.context)
        if (typeof answer?.then === 'function') {
          Promise.resolve(answer).then(onAnswer, onThrow)
          return watch(wait)
        }
        accept(answer)
      } catch (cause) {
        fail(failedIn(hook.plugin, `hooks.${hook.name}`, cause))
      }
    }
    unwatch(wait, true)
    resolve(isGate ? result : undefined)
  }

  return new Promise((settle) => {
    resolve = settle
    proceed()
  })
}
