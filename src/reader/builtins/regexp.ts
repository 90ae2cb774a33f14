import { prototypeFor } from '../evaluate/instances.ts'
import { createRegExp } from '../evaluate/literals.ts'
import { Obj, slotOf } from '../heap/object.ts'
import type { NativeCall } from '../heap/slot.ts'
import { Unknown } from '../heap/unknown.ts'
import type { Value } from '../heap/value.ts'
import { LIMITS } from '../limits.ts'
import { setOrThrow } from '../operations/assign.ts'
import { known, natively, toBoolean, toText } from '../operations/convert.ts'
import { createOwn } from '../operations/own.ts'
import { get } from '../operations/properties.ts'
import type { Realm } from '../realm.ts'
import { matchCost } from './match-cost.ts'
import { type Builtins, giveUp, integer, type Methods, pure, text } from './table.ts'

function slotOfRegExp(realm: Realm, self: Value): { source: string; flags: string } {
  if (self === realm.intrinsic('RegExp.prototype')) giveUp(realm, "`RegExp.prototype` itself isn't followed")
  return slotOf(known(self), 'RegExp') ?? realm.fail('TypeError', 'a regular expression is needed')
}

/** Lends `work` the real counterpart of a regular expression, if no match against `input` could take too long. */
export function withRegExp<T>(
  realm: Realm,
  regExp: Value,
  input: string | Unknown,
  work: (real: RegExp, input: string) => T,
): T {
  const { source, flags } = slotOfRegExp(realm, regExp)
  const { proto, properties } = regExp as Obj
  const isStateful = /[gy]/.test(flags)
  const position = isStateful ? get(realm, regExp, 'lastIndex') : 0
  const cost = typeof input === 'string' ? matchCost(source, flags, input, LIMITS.matchSteps) : 0
  const doubt =
    [input, position].find((value) => value instanceof Unknown) ??
    (cost > LIMITS.matchSteps
      ? realm.unknown('this regular expression could take too long on its input')
      : undefined) ??
    (proto !== realm.intrinsic('RegExp.prototype') || properties.size > 1
      ? realm.unknown("a changed RegExp isn't followed")
      : undefined)
  if (doubt && isStateful) setOrThrow(realm, regExp, 'lastIndex', doubt.derive({ type: 'number' }))
  known(doubt)
  realm.spend(20 + source.length + (cost >> 3))
  const real = natively(realm, () => new RegExp(source, flags))
  real.lastIndex = integer(realm, position)
  const result = work(real, input as string)
  if (isStateful && real.lastIndex !== position) setOrThrow(realm, regExp, 'lastIndex', real.lastIndex)
  return result
}

export function groupsOf(realm: Realm, groups: Record<string, string> | undefined): Value {
  const made = groups && realm.object(null)
  for (const [name, value] of Object.entries(groups ?? {})) createOwn(realm, made!, name, value)
  return made
}

export function matchOf(realm: Realm, match: RegExpMatchArray | null): Value {
  if (!match) return null
  const array = realm.array([...match])
  if (match.index === undefined) return array
  const extras: Record<string, Value> = {
    index: match.index,
    input: match.input,
    groups: groupsOf(realm, match.groups),
  }
  if (match.indices) extras.indices = realm.unknown("a match's `indices` aren't followed")
  for (const [key, value] of Object.entries(extras)) createOwn(realm, array, key, value)
  return array
}

export function compile(realm: Realm, [pattern, flags]: readonly Value[], proto?: Obj | Unknown): Obj {
  const original = slotOf(pattern, 'RegExp')
  const source = original?.source ?? (pattern === undefined ? '' : text(realm, pattern))
  const letters = flags === undefined ? (original?.flags ?? '') : text(realm, flags)
  realm.spend(source.length)
  const real = natively(realm, () => new RegExp(source, letters))
  return createRegExp(realm, real.source, real.flags, proto)
}

const FLAGS = {
  hasIndices: 'd',
  global: 'g',
  ignoreCase: 'i',
  multiline: 'm',
  dotAll: 's',
  unicode: 'u',
  unicodeSets: 'v',
  sticky: 'y',
}

const flagGetters: Methods = Object.fromEntries(
  Object.entries(FLAGS).map(([name, letter]) => [
    name,
    (realm, self) => slotOfRegExp(realm, self).flags.includes(letter),
  ]),
)

const exec: NativeCall = (realm, self, [input]) =>
  matchOf(
    realm,
    withRegExp(realm, self, toText(realm, input), (real, subject) => real.exec(subject)),
  )

const { escape } = pure(RegExp, 'escape')

export const regExps: Builtins = {
  RegExp: {
    real: () => RegExp,
    inspects: {
      escape: (realm, self, [input]) =>
        typeof known(input) === 'string'
          ? escape!(realm, self, [input])
          : realm.fail('TypeError', 'a string is needed'),
    },
    call: (realm, _, args) => (slotOf(args[0], 'RegExp') && args[1] === undefined ? args[0] : compile(realm, args)),
    construct: (realm, args, newTarget) => compile(realm, args, prototypeFor(realm, newTarget, 'RegExp')),
  },
  'RegExp.prototype': {
    real: () => RegExp.prototype,
    getters: {
      ...flagGetters,
      source: (realm, self) => slotOfRegExp(realm, self).source,
      flags: (realm, self) =>
        Object.entries(FLAGS)
          .map(([name, letter]) => (known(toBoolean(get(realm, self, name))) ? letter : ''))
          .join(''),
    },
    inspects: {
      test: (realm, self, [input]) =>
        withRegExp(realm, self, toText(realm, input), (real, subject) => real.test(subject)),
      toString: (realm: Realm, self: Value) =>
        `/${text(realm, get(realm, self, 'source'))}/${text(realm, get(realm, self, 'flags'))}`,
    },
    reads: { exec },
  },
}
