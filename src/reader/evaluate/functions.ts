import type { Node } from 'oxc-parser'
import { Obj } from '../heap/object.ts'
import { CONFIGURABLE, HIDDEN, type Property, WRITABLE } from '../heap/property.ts'
import { Scope } from '../heap/scope.ts'
import type { Closure, FunctionLike } from '../heap/slot.ts'
import { Unknown } from '../heap/unknown.ts'
import type { Key, Value } from '../heap/value.ts'
import type { Realm } from '../realm.ts'

/** Nothing here looks at the function's body, which costs nothing until it is called. */
export function createFunction(realm: Realm, node: FunctionLike, scope: Scope, name = '', home?: Obj): Obj {
  realm.node = node
  const closure: Closure = {
    type: 'closure',
    node,
    scope,
    name,
    home,
    blueprint: undefined,
    objectPrototype: realm.objectPrototype,
  }
  const fn = realm.object(
    node.async || node.generator ? realm.intrinsic('Coroutine.prototype') : realm.functionPrototype,
    closure,
  )
  // A method is named by its key, which a minifier leaves alone.
  fn.fill = realm.options.mayRename && !home ? fillBundled : fillNamed
  return fn
}

export function evaluateFunction(realm: Realm, node: FunctionLike, outer: Scope, name?: string): Obj {
  if (!node.id) return createFunction(realm, node, outer, name)
  const scope = new Scope(outer, outer.frame)
  const fn = createFunction(realm, node, scope, node.id.name)
  scope.bindings.set(node.id.name, realm.binding(node.id.name, 'fixed', fn))
  return fn
}

/** In TypeScript, a first parameter named `this` is a type. */
export function parametersOf({ params }: FunctionLike): readonly Node[] {
  const first = params[0]
  return first?.type === 'Identifier' && first.name === 'this' ? params.slice(1) : params
}

export function isConstructor({ node, home, blueprint }: Closure): boolean {
  if (blueprint) return true
  const { async, generator, type } = node as FunctionLike
  return !home && !async && !generator && type !== 'ArrowFunctionExpression'
}

function lengthOf(node: FunctionLike | undefined): number {
  const parameters = node ? parametersOf(node).map((one) => ('parameter' in one ? one.parameter : one)) : []
  const optional = parameters.findIndex(({ type }) => type === 'AssignmentPattern' || type === 'RestElement')
  return optional < 0 ? parameters.length : optional
}

export function addLengthAndName(properties: Map<Key, Property>, node: FunctionLike | undefined, name: Value): void {
  // Counting the parameters builds the whole function's tree, so it waits until the length is read.
  const length = {
    flags: CONFIGURABLE,
    get value() {
      return lengthOf(node)
    },
  }
  properties.set('length', length).set('name', { value: name, flags: CONFIGURABLE })
}

export const bundledName = ({ file, node: { start, end } }: Obj): Unknown =>
  new Unknown(
    { reason: 'a bundler may rename a function or a class, so write its name out', at: { file, start, end } },
    { type: 'string' },
  )

const fillNamed: Obj['fill'] = (fn, properties) => fillFunction(fn, properties, (fn.slot as Closure).name)

const fillBundled: Obj['fill'] = (fn, properties) => fillFunction(fn, properties, bundledName(fn))

function fillFunction(fn: Obj, properties: Map<Key, Property>, name: Value): void {
  const closure = fn.slot as Closure
  addLengthAndName(properties, closure.node as FunctionLike, name)
  if (!isConstructor(closure)) return
  const prototype = new Obj(fn.born, fn.file, fn.node, closure.objectPrototype)
  prototype.toChange().set('constructor', { value: fn, flags: HIDDEN })
  properties.set('prototype', { value: prototype, flags: WRITABLE })
}
