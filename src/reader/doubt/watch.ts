import type { Cell } from '../heap/cell.ts'
import { Obj, slotOf } from '../heap/object.ts'
import { ACCESSOR, type Property } from '../heap/property.ts'
import type { Binding, Context, Scope } from '../heap/scope.ts'
import { UNSET } from '../heap/scope.ts'
import { leadsToObjects, Unknown } from '../heap/unknown.ts'
import { indexOf, type Value } from '../heap/value.ts'
import { GUESS } from '../modules/packages.ts'
import { mayLoad } from '../modules/run.ts'
import { noted } from '../noted.ts'
import { findVariable } from '../operations/variables.ts'
import type { Realm } from '../realm.ts'
import { contentsOf, escape, loosenProperty, loosenVariable } from './escape.ts'
import { definesAny } from './held.ts'
import { type Use, usesOf } from './uses.ts'

// A function that unknown code can call spoils only what its text could change or give away.

const CONVERSIONS = ['toString', 'valueOf', Symbol.toPrimitive]
const RUNS: Use = { name: '', keys: [], type: 'read' }
const PASSED: Use = { name: '', keys: [], type: 'passed' }
const CONTENTS_PASSED: Use = { name: '', keys: [undefined], type: 'passed' }

/** Whether the watch is new. */
function watch(realm: Realm, cell: Cell, use: Use, depth: number, cause: Unknown, heir?: Obj): boolean {
  realm.spend(1 + ((cell.watches?.length ?? 0) >> 3))
  if (cell.watches?.some((old) => old.use === use && old.depth === depth && old.heir === heir)) return false
  realm.journal.touch(cell)
  cell.watches = [...(cell.watches ?? []), { use, depth, cause, heir }]
  return true
}

export function weighSearch(realm: Realm, functions: readonly Obj[], { origin, unread }: Unknown): void {
  if (!origin.isUnread) return
  const characters = functions.reduce((sum, { node }) => sum + node.end - node.start, 0)
  realm.modules.packages.weighGuess(unread, characters * GUESS.character)
}

/** The function may be called at any time, with arguments that have escaped. */
export function mayRun(realm: Realm, fn: Obj, cause: Unknown): void {
  const closure = slotOf(fn, 'closure')
  if (!closure || !watch(realm, fn, RUNS, 0, cause)) return
  const { node, scope, home } = closure
  weighSearch(realm, [fn], cause)
  const { variables, context, loads, isOpaque } = noted(usesOf, node)
  realm.spend(variables.length)
  // If a package that isn't read were to call it, it would be a component that loads its code when it is shown.
  if (cause.unread.length === 0) for (const load of loads) mayLoad(realm, scope.frame.module, load, cause)
  if (isOpaque) return loosenScope(realm, scope, cause)
  for (const use of variables) useVariable(realm, scope, use, cause)
  for (const use of context) {
    if (use.name === 'super' && home) escape(realm, [home.proto], cause)
    if (node.type === 'ArrowFunctionExpression' || closure.blueprint) useContext(realm, scope, use, cause)
  }
}

/** A call has stopped halfway, and may go on at any time. */
export function mayResume(realm: Realm, scope: Scope, cause: Unknown): void {
  const { frame } = scope
  for (let inner: Scope | undefined = scope; inner?.frame === frame; inner = inner.parent) {
    for (const name of inner.bindings.keys()) leakVariable(realm, inner.own(name)!, cause, true)
  }
  if (frame.context.fn === frame.fn) leakContext(realm, frame.context, cause)
  mayRun(realm, frame.fn!, cause)
}

/** Code that can use any variable in scope, as `eval` can. */
export function loosenScope(realm: Realm, scope: Scope, cause: Unknown): void {
  for (let outer: Scope | undefined = scope; outer; outer = outer.parent) {
    for (const name of outer.bindings.keys()) leakVariable(realm, outer.own(name)!, cause, true)
  }
  leakContext(realm, scope.frame.context, cause)
}

function leakContext(realm: Realm, { self, args = [], argumentsObject, newTarget }: Context, cause: Unknown): void {
  leakVariable(realm, self, cause, false)
  escape(realm, [...args, argumentsObject, newTarget], cause)
}

export function leakVariable(realm: Realm, binding: Binding, cause: Unknown, mayAssign: boolean): void {
  if (mayAssign) loosenVariable(realm, binding, cause)
  useBinding(realm, binding, PASSED, cause)
}

function useContext(realm: Realm, scope: Scope, use: Use, cause: Unknown): void {
  const { context } = scope.frame
  if (use.name === 'this') useBinding(realm, context.self, use, cause)
  else leakContext(realm, context, cause)
  if (use.name === 'super') escape(realm, [context.home], cause)
}

function useVariable(realm: Realm, scope: Scope, use: Use, cause: Unknown): void {
  if (use.callee && isInspector(realm, scope, use.callee)) use = noted(asRead, use)
  const found = findVariable(scope, use.name)
  if (found instanceof Obj) escape(realm, [found], cause)
  else if (!found) return
  else if (use.type === 'written' && use.keys.length === 0) loosenVariable(realm, found, cause)
  else useBinding(realm, found, use, cause)
}

const asRead = (use: Use): Use => ({ ...use, type: 'read' })

/** Whether a name such as `console.log` is a built-in that only looks at its arguments. */
function isInspector(realm: Realm, scope: Scope, [name, ...keys]: readonly string[]): boolean {
  let value: Value = findVariable(scope, name!) ? undefined : realm.findIntrinsic(name!)
  for (const key of keys) value = value instanceof Obj ? value.properties.get(key)?.value : undefined
  return slotOf(value, 'native')?.effect === 'inspects'
}

function useBinding(realm: Realm, binding: Binding, use: Use, cause: Unknown): void {
  const isFinal =
    (binding.kind !== 'variable' && binding.value !== UNSET) || (use.type === 'read' && use.keys.length === 0)
  if (isFinal || watch(realm, binding, use, 0, cause)) useValue(realm, binding.value, use, 0, cause)
}

export function reapplyWatches(realm: Realm, cell: Cell): void {
  for (const { use, depth, cause, heir } of cell.watches ?? []) {
    if (!(cell instanceof Obj)) useValue(realm, cell.value, use, depth, cause)
    else if (use !== RUNS) useMembers(realm, heir ?? cell, use, depth, cause)
  }
}

function useValue(realm: Realm, value: Value, use: Use, depth: number, cause: Unknown, receiver?: Obj): void {
  const isLast = depth === use.keys.length
  if (value instanceof Unknown && use.type !== 'read') escape(realm, [value, isLast ? receiver : undefined], cause)
  if (!leadsToObjects(value) || !(value instanceof Obj)) return
  if (value.slot?.type === 'Proxy') escape(realm, [value], cause)
  else if (!isLast) {
    const isSettled = value.escaped || value.born.module === realm.world
    if (!isSettled && watch(realm, value, use, depth, cause)) useMembers(realm, value, use, depth, cause)
  } else if (use.type === 'called') useCall(realm, value, receiver, use, cause)
  else if (use.type !== 'read' || hasOwnConversion(realm, value)) escape(realm, [value], cause)
}

/** Whether turning it into a primitive runs code of the plugin's. */
export const hasOwnConversion = (realm: Realm, object: Obj): boolean => definesAny(realm, object, CONVERSIONS)

function useMembers(realm: Realm, object: Obj, use: Use, depth: number, cause: Unknown): void {
  const key = use.keys[depth]
  const isLast = depth === use.keys.length - 1
  const isItem = key === undefined || (object.items && (key === 'length' || indexOf(key) >= 0))
  // A private name is keyed by a symbol of its class, which the text doesn't give.
  const isHidden = key === '__proto__' || key?.startsWith('#')
  if (isHidden || (isLast && (use.type === 'written' ? isItem : use.type === 'called' && key === undefined))) {
    return escape(realm, [object], cause)
  }
  const next = (value: Value): void => useValue(realm, value, use, depth + 1, cause, object)
  if (isItem && key !== 'length') contentsOf(object).forEach(next)
  if (object.more && (isItem || !(object.items || object.table))) next(object.more)
  for (let holder: Value = object; holder !== null; holder = holder.proto) {
    if (!(holder instanceof Obj)) return next(holder)
    const isBuiltIn = holder.born.module === realm.world
    if (key === undefined && isBuiltIn) break
    if (holder !== object && !isBuiltIn) watch(realm, holder, use, depth, cause, object)
    const properties = key === undefined ? [...holder.properties.values()] : [holder.properties.get(key)]
    for (const property of properties) if (property) useProperty(realm, object, property, use, depth, cause)
    if (key !== undefined && properties[0] && !properties[0].doubt) break
  }
  if (isLast && use.type === 'written') loosenProperty(realm, object, key!, cause)
}

function useProperty(realm: Realm, object: Obj, property: Property, use: Use, depth: number, cause: Unknown): void {
  if (property.binding) leakVariable(realm, property.binding, cause, object.slot?.type !== 'Module')
  else if (property.flags & ACCESSOR) {
    for (const fn of [property.getter, property.setter]) if (fn instanceof Obj) useCall(realm, fn, object, use, cause)
  } else useValue(realm, property.value, use, depth + 1, cause, object)
}

function useCall(realm: Realm, fn: Obj, receiver: Obj | undefined, use: Use, cause: Unknown): void {
  const closure = slotOf(fn, 'closure')
  const effect = slotOf(fn, 'native')?.effect
  if (closure && !closure.blueprint) {
    mayRun(realm, fn, cause)
    if (closure.node.type === 'ArrowFunctionExpression') return
    const { context } = noted(usesOf, closure.node)
    for (const inner of context) useValue(realm, receiver, inner.name === 'this' ? inner : PASSED, 0, cause)
  } else if (/[gy]/.test(slotOf(receiver, 'RegExp')?.flags ?? '')) escape(realm, [receiver], cause)
  else if (effect === 'reads' || (effect === 'visits' && !use.mayLeakReceiver)) {
    useValue(realm, receiver, CONTENTS_PASSED, 0, cause)
  } else if (effect !== 'inspects') escape(realm, [fn, receiver], cause)
}
