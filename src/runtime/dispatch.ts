import type { GateResult } from '../contract/runtime/hooks.ts'
import { failure } from './error.ts'
import { timedOut, type Life } from './host/life.ts'
import type { Session } from './host/session.ts'
import { isObject } from './same.ts'
import { memberOf } from './source.ts'
import { unwatch, watch, type Wait } from './timer.ts'

export interface EventInfo {
  readonly name: string
  readonly isGate: boolean
  /** The key of the input that `match` is compared with. */
  readonly subject?: string
}

export interface BoundHook {
  readonly plugin: string
  readonly name: string
  readonly slice: number
  /** `code` may be run for as long as this life is up. */
  life: Life | undefined
  code: any
}

const isText = (value: unknown): boolean => value === undefined || typeof value === 'string'

async function wake(session: Session, hook: BoundHook): Promise<void> {
  const source = session.plugins.get(hook.plugin)!.sources[hook.slice]!
  await session.use(source)
  hook.code = memberOf(source, 'hooks', hook.name)
  hook.life = session.lifeOf(hook.plugin)
}

/**
 * One call of an event. Hosts put gates on their hottest paths, so this is no async function, which would cost a
 * promise and a timer for each hook: synchronous hooks run in a plain loop, and the rest share one promise and one wait.
 */
class Call implements Wait {
  deadline = 0
  slot = -1
  readonly limit: number
  readonly #session: Session
  readonly #event: EventInfo
  readonly #hooks: readonly BoundHook[]
  readonly #subject: string
  readonly #result: { -readonly [Key in keyof GateResult]: GateResult<any>[Key] } & { context: string[] }
  /** The hook whose turn it is. */
  #index = 0
  #hasExpired = false
  #promise?: Promise<unknown>
  #resolve?: (result: unknown) => void
  #onAnswer?: (answer: unknown) => void
  #onThrow?: (cause: unknown) => void

  constructor(session: Session, event: EventInfo, hooks: readonly BoundHook[], input: unknown, subject: string) {
    this.limit = session.timeouts.hooks
    this.#session = session
    this.#event = event
    this.#hooks = hooks
    this.#subject = subject
    this.#result = { decision: 'allow', input, context: [] }
  }

  /** Runs hooks until one must be waited for. */
  proceed(): Promise<unknown> {
    for (let hook; (hook = this.#hooks[this.#index]);) {
      if (!hook.life?.isUp) {
        // Loading and setting up have limits of their own.
        unwatch(this)
        void wake(this.#session, hook)
          .catch((error: Error) => this.#fail(error))
          .then(() => this.proceed())
        return this.#suspend()
      }
      try {
        const answer = hook.code.run(this.#result.input, hook.life.context)
        if (typeof answer?.then === 'function') {
          const promise = this.#suspend()
          Promise.resolve(answer).then(this.#onAnswer, this.#onThrow)
          watch(this)
          return promise
        }
        this.#accept(answer)
      } catch (cause) {
        this.#threw(cause)
      }
    }
    const result = this.#event.isGate ? this.#result : undefined
    unwatch(this, true)
    this.#resolve?.(result)
    return this.#promise ?? Promise.resolve(result)
  }

  expire(): void {
    const hook = this.#hooks[this.#index]!
    this.#hasExpired = true
    this.#fail(timedOut(hook.plugin, `hooks.${hook.name}`, this.limit))
    // The late answer must not be taken for the next hook's, so an event goes on as another call.
    const rest = this.#hooks.slice(this.#index)
    const { input } = this.#result
    this.#resolve!(this.#event.isGate ? this.#result : dispatch(this.#session, this.#event, rest, input, this.#subject))
  }

  #suspend(): Promise<unknown> {
    if (this.#promise) return this.#promise
    this.#onThrow = (cause) => {
      if (this.#hasExpired) return
      this.#threw(cause)
      void this.proceed()
    }
    this.#onAnswer = (answer) => {
      if (this.#hasExpired) return
      try {
        this.#accept(answer)
      } catch (cause) {
        this.#threw(cause)
      }
      void this.proceed()
    }
    return (this.#promise = new Promise((resolve) => (this.#resolve = resolve)))
  }

  #accept(answer: unknown): void {
    const { isGate, subject } = this.#event
    const result = this.#result
    if (isGate && answer !== undefined) {
      if (!isObject(answer)) throw new TypeError('it must return an object, or nothing')
      const { decision = 'allow', reason, input = result.input, context, ...rest } = answer
      const fault =
        Object.keys(rest)[0] ??
        ((decision !== 'allow' && decision !== 'block' && 'decision') ||
          (!isText(reason) && 'reason') ||
          (!isText(context) && 'context') ||
          (isObject(result.input) && !isObject(input) && 'input'))
      if (fault !== false) throw new TypeError(`its answer has an invalid "${fault}"`)
      this.#keepSubject(input)
      result.input = input
      if (context !== undefined) result.context.push(context)
      if (decision === 'block') return this.#block(reason)
    } else if (isGate && subject !== undefined) this.#keepSubject(result.input)
    this.#index++
  }

  /** The hooks were chosen by the subject, so with another one the wrong hooks would have checked the input. */
  #keepSubject(input: any): void {
    const { subject } = this.#event
    if (subject !== undefined && input[subject] !== this.#subject) throw new TypeError(`it changed "${subject}"`)
  }

  #threw(cause: unknown): void {
    const { plugin, name } = this.#hooks[this.#index]!
    this.#fail(failure('PLUGIN_FAILED', `failed in hooks.${name}`, { plugin, cause }))
  }

  #fail(error: Error): void {
    if (this.#event.isGate) this.#block(error.message)
    else this.#index++
    this.#session.report(error)
  }

  #block(reason?: string): void {
    Object.assign(this.#result, { decision: 'block', reason, by: this.#hooks[this.#index]!.plugin })
    this.#index = this.#hooks.length
  }
}

/** Never rejects. */
export const dispatch = (...call: ConstructorParameters<typeof Call>): Promise<unknown> => new Call(...call).proceed()
