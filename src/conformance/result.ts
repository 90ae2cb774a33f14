/** One check that was run. */
export interface CheckResult {
  readonly name: string
  readonly ok: boolean
  /** What held, or what went wrong. */
  readonly message: string
}

export const verdict = (name: string, fault: string | false | undefined, held: string): CheckResult => ({
  name,
  ok: !fault,
  message: fault || held,
})
