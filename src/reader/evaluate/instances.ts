import { boundIdentifiers } from '../../syntax/declarations.ts'
import { escape } from '../doubt/escape.ts'
import { forEachOption, isChoice } from '../doubt/paths.ts'
import { Obj, slotOf } from '../heap/object.ts'
import { Scope } from '../heap/scope.ts'
import type { Closure, Field } from '../heap/slot.ts'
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

export function addField(realm: Realm, self: Value, field: Field, scope: Scope): void {
  const { key, initializer, property } = field
  const value = initializer ? evaluate(realm, initializer, scope, nameOfKey(key)) : property.value
  if (self instanceof Obj) putOwn(realm, self, key, { ...property, value })
  else escape(realm, [self, value], self as Unknown)
}

/** Adds a class's fields to a new instance, and then the properties that TypeScript makes of parameters. */
export function initializeInstance(realm: Realm, fn: Obj, self: Value, parameters: Scope | undefined): undefined {
  const { blueprint, scope: outer, home } = slotOf(fn, 'closure') as Closure
  if (!blueprint) return
  if (isChoice(self)) return void forEachOption(realm, self, (one) => initializeInstance(realm, fn, one, parameters))
  const scope = memberScope(realm, outer, self, home)
  inFrame(realm, scope, () => {
    for (const field of blueprint.fields) addField(realm, self, field, scope)
    for (const parameter of blueprint.body?.params ?? []) {
      if (parameter.type !== 'TSParameterProperty') continue
      const id = boundIdentifiers(parameter)[0]!
      const place = { file: realm.file, key: id, value: id }
      setOrThrow(realm, self, id.name, readBinding(realm, parameters!.own(id.name)!), place)
    }
  })
}
