import { either } from '../doubt/either.ts'
import { escape } from '../doubt/escape.ts'
import { reapplyWatches } from '../doubt/watch.ts'
import type { Obj } from '../heap/object.ts'
import { type Binding, type Scope, UNSET } from '../heap/scope.ts'
import type { Value } from '../heap/value.ts'
import type { Realm } from '../realm.ts'

/** A variable, or the TypeScript namespace that exports the name. Nothing for a global. */
export function findVariable(start: Scope, name: string): Binding | Obj | undefined {
  for (let scope: Scope | undefined = start; scope; scope = scope.parent) {
    const binding = scope.own(name)
    if (binding) return binding
    if (scope.namespace?.properties.has(name)) return scope.namespace
  }
  return undefined
}

export function readBinding(realm: Realm, binding: Binding): Value {
  if (binding.escaped) return binding.escaped
  if (binding.value === UNSET) realm.fail('ReferenceError', `\`${binding.name}\` is used before it is set`)
  if (!binding.live) return binding.value
  const now = binding.live()
  if (Object.is(now, binding.value)) return now
  return either(binding.value, now, realm.unknown('Node and bundlers disagree on a CommonJS export that has changed'))
}

/** Stores a value whatever the variable's kind, as its declaration does. */
export function writeBinding(realm: Realm, binding: Binding, value: Value): undefined {
  realm.journal.write(binding)
  binding.value = value
  if (binding.escaped) escape(realm, [value], binding.escaped)
  if (binding.watches) reapplyWatches(realm, binding)
}

export function assignBinding(realm: Realm, binding: Binding, value: Value, isStrict: boolean): void {
  if (binding.value === UNSET) readBinding(realm, binding)
  if (binding.kind === 'variable') writeBinding(realm, binding, value)
  else if (isStrict || binding.kind === 'constant') realm.fail('TypeError', `\`${binding.name}\` is a constant`)
}
