import { isFunction, Obj, slotOf } from '../heap/object.ts'
import type { NativeCall } from '../heap/slot.ts'
import { Unknown } from '../heap/unknown.ts'
import { isNullish, type Value } from '../heap/value.ts'
import { call } from '../operations/call.ts'
import { known, natively, toText } from '../operations/convert.ts'
import { createIterator } from '../operations/iterate.ts'
import type { Realm } from '../realm.ts'
import { compile, groupsOf, matchOf, withRegExp } from './regexp.ts'
import { giveUp, integer, type Methods, text } from './table.ts'

// The methods of strings that take a string or a regular expression.

function withPattern<T>(
  realm: Realm,
  self: Value,
  pattern: Value,
  work: (real: RegExp | string, input: string) => T,
): T {
  if (isNullish(self)) realm.fail('TypeError', `a method of strings is called on ${self}`)
  const input = toText(realm, self)
  if (typeof input === 'string') realm.spend(input.length >> 3)
  const run = (real: RegExp | string, subject: string): T => natively(realm, () => work(real, subject))
  if (slotOf(pattern, 'RegExp')) return withRegExp(realm, pattern, input, run)
  if (pattern instanceof Obj) giveUp(realm, "an object that acts as a pattern isn't followed")
  return run(text(realm, known(pattern)), known(input))
}

function replacing(method: 'replace' | 'replaceAll'): NativeCall {
  return (realm, self, [pattern, replacement]) =>
    withPattern(realm, self, pattern, (real, input) => {
      let length = input.length
      const grow = (added: number): void => {
        realm.spend(1)
        if (added > 0) realm.allowString((length += added), added)
      }
      if (replacement instanceof Unknown) known(replacement)
      if (isFunction(replacement)) {
        return input[method](real, (...found: (string | number | Record<string, string> | undefined)[]) => {
          const args = found.map((part) => (typeof part === 'object' ? groupsOf(realm, part) : part))
          const result = text(realm, call(realm, replacement, undefined, args))
          grow(result.length)
          return result
        })
      }
      // A first pass finds how long the result could be. Each `$` may stand for as much as the whole input.
      const template = text(realm, replacement)
      const dollars = template.split('$').length - 1
      const reach = /\$[`']/.test(template) || /\(\?<?=/.test(String(real)) ? input.length : 0
      const copy = typeof real === 'string' ? real : Object.assign(new RegExp(real), { lastIndex: real.lastIndex })
      input[method](copy, (match) => {
        grow(template.length + dollars * Math.max(reach, match.length))
        return ''
      })
      return input[method](real, template)
    })
}

const asRegExp = (realm: Realm, pattern: Value, flags = ''): Value =>
  pattern instanceof Obj ? pattern : compile(realm, [pattern, flags])

export const patternMethods: Methods = {
  replace: replacing('replace'),
  replaceAll: replacing('replaceAll'),
  search: (realm, self, [pattern]) =>
    withPattern(realm, self, asRegExp(realm, pattern), (real, input) => input.search(real)),
  match: (realm, self, [pattern]) =>
    matchOf(
      realm,
      withPattern(realm, self, asRegExp(realm, pattern), (real, input) => input.match(real)),
    ),
  matchAll(realm, self, [pattern]) {
    const matches = withPattern(realm, self, asRegExp(realm, pattern, 'g'), (real, input) =>
      Array.from(input.matchAll(real as RegExp), (match) => matchOf(realm, match)),
    )
    return createIterator(realm, realm.array(matches), 'values')
  },
  split(realm, self, [separator, limit]) {
    const most = limit === undefined ? undefined : integer(realm, limit)
    if (separator === undefined) return realm.array([text(realm, self)].slice(0, most === 0 ? 0 : 1))
    return realm.array(withPattern(realm, self, separator, (real, input) => input.split(real, most)))
  },
}
