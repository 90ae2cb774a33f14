import * as report from '../../diagnostics/catalogue/check.ts'
import type { Member } from '../../reader/seen.ts'
import type { Hook } from '../model.ts'
import type { Checking } from './checking.ts'
import { isText, present } from './inspector.ts'

/** Anything more would be a pattern, which could not be indexed, and as a mere name would never match. */
const SUBJECT = /^[\p{L}\p{N}_.:/@-]+$/u

const isMatch = (value: unknown): value is string =>
  value === '*' || (typeof value === 'string' && value.split('|').every((name) => SUBJECT.test(name)))

export function checkHook(name: string, member: Member, { inspector, contract }: Checking): Hook | undefined {
  const keys = ['hooks', name]
  const hook = inspector.object(member, keys)
  if (!hook) return undefined
  if (!hook.isInstance) inspector.knownKeys(hook, keys, ['on', 'match', 'run'])
  const needed = (field: string): Member | undefined =>
    present(hook, field) ?? inspector.add(report.missingField({ keys, field }, member.keyAt))

  const run = needed('run')
  if (run) inspector.callable(run, [...keys, 'run'])

  const onMember = needed('on')
  const on = onMember && inspector.primitive(onMember, [...keys, 'on'], "an event's name", isText)
  const event = on === undefined ? undefined : contract.events.get(on)
  if (on !== undefined && !event)
    inspector.add(report.unknownEvent({ hook: name, on, known: [...contract.events.keys()] }, onMember?.valueAt))

  const matchMember = present(hook, 'match')
  const match =
    (matchMember && inspector.primitive(matchMember, [...keys, 'match'], '"*", or names joined by "|"', isMatch)) ?? '*'
  if (event && event.subject === undefined && match !== '*') {
    inspector.add(report.matchWithoutSubject({ hook: name, on: event.name }, matchMember?.valueAt))
  }
  return (
    event && {
      name,
      at: member.keyAt,
      on: event.name,
      match: match === '*' ? undefined : [...new Set(match.toLowerCase().split('|'))],
    }
  )
}
