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
    !Object.keys(unknown).length &&
    (decision === 'allow' || decision === 'block') &&
    isText(reason) &&
    isText(context) &&
    (isObject(input) || !isObject(result.input))
  if (!isWellFormed) throw new Error('it must return { decision?, reason?, input?, context? }')
  result.input = input
  if (context !== undefined) result.context.push(context)
  if (decision === 'block') Object.assign(result, { decision, reason, by })
}

/** One call of an event, and how far it has come. */
interface Call {
  readonly session: Session
  readonly event: EventInfo
  readonly hooks: readonly Hook[]
  readonly subject: string
  readonly result: Result
  /** The hook whose turn it is. */
  index: number
}

function fail({ event, result, hooks, index, session }: Call, error: Error): void {
  if (event.isGate) Object.assign(result, { decision: 'block', reason: error.message, by: hooks[index]!.plugin })
  session.report(error)
}

function threw(call: Call, cause: unknown): void {
  const { plugin, name } = call.hooks[call.index]!
  fail(call, failedIn(plugin, `hooks.${name}`, cause))
}

function accept(call: Call, answer: unknown): void {
  const { event, result } = call
  const { input } = result
  if (!event.isGate) return
  try {
    if (answer !== undefined) fold(result, answer, call.hooks[call.index]!.plugin)
    // The hooks were chosen by the subject, so with another one the wrong hooks would have checked the input.
    if (event.subject !== undefined && result.input[event.subject] !== call.subject)
      throw new Error(`it changed "${event.subject}"`)
  } catch (cause) {
    result.input = input
    threw(call, cause)
  }
}

/** Runs hooks for as long as they answer at once. Gives the promise of the one that doesn't, or `asleep`. */
function proceed(call: Call): Promise<unknown> | 'asleep' | undefined {
  const { hooks, result } = call
  for (; call.index < hooks.length && result.decision === 'allow'; call.index++) {
    const { life, code } = hooks[call.index]!
    if (!life?.isUp) return 'asleep'
    try {
      const answer = code.run(result.input, life.context)
      if (typeof answer?.then === 'function') return Promise.resolve(answer)
      accept(call, answer)
    } catch (cause) {
      threw(call, cause)
    }
  }
  return undefined
}

const outcomeOf = ({ event, result }: Call): unknown => (event.isGate ? result : undefined)

/** The rest of a call that has to wait. An async function would cost a promise and a timer for each hook. */
const finish = (call: Call, first: ReturnType<typeof proceed>): Promise<unknown> =>
  new Promise((resolve) => {
    const wait = { limit: call.session.timeouts.hooks, deadline: 0, slot: -1, expire }
    const onAnswer = step(accept)
    const onThrow = step(threw)
    let hasExpired = false

    function waitFor(pending: typeof first): void {
      if (pending && pending !== 'asleep') {
        watch(wait)
        return void pending.then(onAnswer, onThrow)
      }
      // Loading and setting up have limits of their own.
      unwatch(wait, true)
      if (!pending) return resolve(outcomeOf(call))
      wake(call.session, call.hooks[call.index]!).then(() => waitFor(proceed(call)), step(fail))
    }
    /** Takes one hook's outcome, and goes on to the next. */
    function step<T>(take: (call: Call, outcome: T) => void): (outcome: T) => void {
      return (outcome) => {
        if (hasExpired) return
        take(call, outcome)
        call.index++
        waitFor(proceed(call))
      }
    }
    function expire(): void {
      const { plugin, name } = call.hooks[call.index]!
      hasExpired = true
      fail(call, timedOut(plugin, `hooks.${name}`, wait.limit))
      call.index++
      // With new handlers, so that the late answer isn't taken for the next hook's.
      resolve(finish(call, proceed(call)))
    }
    waitFor(first)
  })

/** Never rejects. */
export function dispatch(
  session: Session,
  event: EventInfo,
  hooks: readonly Hook[],
  input: unknown,
  subject: string,
): Promise<unknown> {
  const call: Call = { session, event, hooks, subject, result: { decision: 'allow', input, context: [] }, index: 0 }
  const pending = proceed(call)
  return pending ? finish(call, pending) : Promise.resolve(outcomeOf(call))
}
