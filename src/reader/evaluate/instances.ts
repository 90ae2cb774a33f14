import { isTypeScript } from '../../shared/paths.ts'
import { boundIdentifiers } from '../../syntax/declarations.ts'
import { escape } from '../doubt/escape.ts'
import { forEachOption, isChoice } from '../doubt/paths.ts'
import { Obj, slotOf } from '../heap/object.ts'
import { PLAIN, PRIVATE } from '../heap/property.ts'
import { Scope } from '../heap/scope.ts'
import type { Blueprint, Closure, Field } from '../heap/slot.ts'
import { Unknown } from '../heap/unknown.ts'
import type { Value } from '../heap/value.ts'
import { setOrThrow } from '../operations/assign.ts'
import { putOwn } from '../operations/own.ts'
import { get } from '../operations/properties.ts'
import { readBinding } from '../operations/variables.ts'
import type { Realm } from '../realm.ts'
import { evaluate } from './expressions.ts'
import { inFrame } from './invoke.ts'
import { nameOfKey } from './literals.ts'

/** The prototype of what `new` makes. `fallback` names the built-in class to use if the constructor has none. */
export function prototypeFor(realm: Realm, newTarget: Obj, fallback: string): Obj | Unknown {
  const prototype = get(realm, newTarget, 'prototype')
  return prototype instanceof Obj || prototype instanceof Unknown ? prototype : realm.intrinsic(`${fallback}.prototype`)
}

/** The scope of a field's value or of a static block, in which `this` is `self`. */
export function memberScope(realm: Realm, outer: Scope, self: Value, home: Obj | undefined): Scope {
  const context = {
    self: realm.binding('this', 'constant', self),
    fn: undefined,
    home,
    newTarget: undefined,
    args: undefined,
  }
  return new Scope(outer, { module: outer.frame.module, context, fn: undefined, isStrict: true, isAwaited: false })
}

/** TypeScript assigned fields before JavaScript had them, and still does for an old `target`. */
const definesFields = ({ files, file }: Realm): boolean =>
  !isTypeScript(file) || files.typeScriptRulesOf(file).definesFields

export function addField(realm: Realm, self: Value, field: Field, scope: Scope): void {
  const { key, initializer, property } = field
  const isDefined = property.flags & PRIVATE || definesFields(realm)
  if (!isDefined && !initializer) return
  const value = initializer ? evaluate(realm, initializer, scope, nameOfKey(key)) : property.value
  if (!isDefined) setOrThrow(realm, self, key, value, property.place)
  else if (self instanceof Obj) putOwn(realm, self, key, { ...property, value })
  else escape(realm, [self, value], self as Unknown)
}

/** The fields that TypeScript makes of a constructor's parameters. */
function parameterFieldsOf({ file }: Realm, { body }: Blueprint): (Field & { readonly key: string })[] {
  return (body?.params ?? [])
    .filter(({ type }) => type === 'TSParameterProperty')
    .map((parameter) => {
      const id = boundIdentifiers(parameter)[0]!
      const place = { file, key: id, value: id }
      return { key: id.name, initializer: null, property: { value: undefined, flags: PLAIN, place } }
    })
}

export function initializeInstance(realm: Realm, fn: Obj, self: Value, parameters: Scope | undefined): undefined {
  const { blueprint, scope: outer, home } = slotOf(fn, 'closure') as Closure
  if (!blueprint) return
  if (isChoice(self)) return void forEachOption(realm, self, (one) => initializeInstance(realm, fn, one, parameters))
  const scope = memberScope(realm, outer, self, home)
  inFrame(realm, scope, () => {
    const given = parameterFieldsOf(realm, blueprint)
    function assignGiven(): void {
      for (const { key, property } of given)
        setOrThrow(realm, self, key, readBinding(realm, parameters!.own(key)!), property.place)
    }
    const areAssignedFirst = given.length > 0 && !definesFields(realm)
    if (areAssignedFirst) assignGiven()
    for (const field of [...given, ...blueprint.fields]) addField(realm, self, field, scope)
    if (!areAssignedFirst) assignGiven()
  })
}
