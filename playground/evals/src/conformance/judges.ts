import assert from 'node:assert/strict'
import type { Extension } from 'virtual:plugins'

/** `expected` is a right answer in the judge's domain. */
interface Fixture {
  readonly expected?: string
}

export function passesTheExpectedAnswer({ judge }: Extension<'judges'>, { expected = '42' }: Fixture = {}): void {
  assert.equal(judge(expected, expected, {}).pass, true)
}

export function failsAnEmptyAnswer({ judge }: Extension<'judges'>, { expected = '42' }: Fixture = {}): void {
  assert.equal(judge('', expected, {}).pass, false)
}
