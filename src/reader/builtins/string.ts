import { Obj } from '../heap/object.ts'
import type { NativeCall } from '../heap/slot.ts'
import { isNullish, type Value } from '../heap/value.ts'
import { toText } from '../operations/convert.ts'
import { createIterator } from '../operations/iterate.ts'
import { get } from '../operations/properties.ts'
import type { Realm } from '../realm.ts'
import { itemsOf } from './lists.ts'
import { boxing, unboxing } from './primitives.ts'
import { patternMethods } from './replace.ts'
import { type Builtins, giveUp, integer, type Methods, pure, text } from './table.ts'

function thisText(realm: Realm, self: Value): string {
  return isNullish(self) ? realm.fail('TypeError', `a method of strings is called on ${self}`) : text(realm, self)
}

const onText = (names: string): Methods => pure(String.prototype, names, thisText)

/** Checks each call before the real method gets it. */
function guarded(names: string, check: (realm: Realm, self: Value, args: readonly Value[]) => void): Methods {
  const guard =
    (method: NativeCall): NativeCall =>
    (realm, self, args) => {
      check(realm, self, args)
      return method(realm, self, args)
    }
  return Object.fromEntries(Object.entries(onText(names)).map(([name, method]) => [name, guard(method)]))
}

const convert = (realm: Realm, args: readonly Value[]): Value =>
  args.length === 0 ? '' : typeof args[0] === 'symbol' ? String(args[0]) : toText(realm, args[0])

const raw: NativeCall = (realm, _, [template, ...values]) => {
  const parts = itemsOf(realm, get(realm, template, 'raw')).map((part) => text(realm, part))
  const between = values.slice(0, Math.max(0, parts.length - 1)).map((value) => text(realm, value))
  realm.allowString([...parts, ...between].reduce((sum, part) => sum + part.length, 0))
  return String.raw({ raw: parts }, ...between)
}

export const strings: Builtins = {
  String: {
    real: () => String,
    effect: 'inspects',
    call: (realm, _, args) => convert(realm, args),
    construct: boxing('String', convert),
    inspects: { ...pure(String, 'fromCharCode fromCodePoint'), raw },
  },
  'String.prototype': {
    real: () => String.prototype,
    inspects: {
      ...onText('at charAt charCodeAt codePointAt concat endsWith includes indexOf lastIndexOf normalize slice'),
      ...onText('isWellFormed toWellFormed'),
      ...onText('startsWith substr substring toLowerCase toUpperCase trim trimEnd trimLeft trimRight trimStart'),
      ...guarded('padStart padEnd', (realm, _, [length]) => realm.allowString(Math.max(0, integer(realm, length)))),
      ...guarded('repeat', (realm, self, [count]) =>
        realm.allowString(thisText(realm, self).length * Math.max(0, integer(realm, count)) || 0),
      ),
      // Only Node on this machine is sure to have this machine's locale.
      ...guarded('localeCompare toLocaleLowerCase toLocaleUpperCase', (realm, _, args) => {
        if (!realm.options.keepsPaths || args.some((arg) => arg instanceof Obj))
          giveUp(realm, 'the locale is only known at run time')
      }),
      ...pure(String.prototype, 'toString valueOf', unboxing('string')),
    },
    reads: {
      [Symbol.iterator]: (realm, self) =>
        createIterator(realm, realm.array(Array.from(thisText(realm, self))), 'values'),
    },
    visits: patternMethods,
  },
}
