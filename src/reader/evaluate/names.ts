import type { Node } from 'oxc-parser'
import { parse } from '../../syntax/parse.ts'
import { mayThrow } from '../doubt/paths.ts'
import { dottedName } from '../doubt/uses.ts'
import { Obj } from '../heap/object.ts'
import { CONFIGURABLE, HIDDEN, PLAIN } from '../heap/property.ts'
import { type Context, Scope } from '../heap/scope.ts'
import type { FunctionLike } from '../heap/slot.ts'
import { Unknown } from '../heap/unknown.ts'
import type { Range, Value } from '../heap/value.ts'
import { set, setOrThrow } from '../operations/assign.ts'
import { get, valueOfProperty } from '../operations/properties.ts'
import { assignBinding, findVariable, readBinding } from '../operations/variables.ts'
import type { Realm } from '../realm.ts'
import { evaluate } from './expressions.ts'

type Name = Range & { readonly name: string }

export const NOT_DEFINED = Symbol('not defined')

/** `isAskedAbout`: it follows `typeof`, where a missing global doesn't throw. */
export function readName(realm: Realm, node: Name, scope: Scope, isAskedAbout = false): Value {
  const { name } = node
  const found = findVariable(scope, name)
  realm.node = node
  if (found) return found instanceof Obj ? get(realm, found, name) : readBinding(realm, found)
  if (name === 'undefined') return undefined
  if (name === 'arguments' && scope.frame.context.args) return createArguments(realm, scope)
  const defined = realm.definedNames.has(name) ? readDefined(realm, node as Node, scope) : NOT_DEFINED
  if (defined !== NOT_DEFINED) return defined
  const property = realm.intrinsic('globalThis').properties.get(name)
  const value = property
    ? valueOfProperty(realm, property, undefined)
    : realm.unknown(`the global \`${name}\` is only known at run time`)
  if (value === undefined && !isAskedAbout) realm.fail('ReferenceError', `there is no \`${name}\``)
  if (value instanceof Unknown && !isAskedAbout) mayThrow(realm, value)
  return value
}

export function writeName(realm: Realm, node: Name, scope: Scope, value: Value): void {
  const found = findVariable(scope, node.name)
  realm.node = node
  if (!found) set(realm, realm.intrinsic('globalThis'), node.name, value)
  else if (found instanceof Obj) setOrThrow(realm, found, node.name, value)
  else assignBinding(realm, found, value, scope.frame.isStrict)
}

/** The name under which `define` would replace this expression. */
export function definedName(realm: Realm, node: Node, scope: Scope): string | undefined {
  const names = dottedName(node)
  if (!names || findVariable(scope, names[0]!)) return undefined
  const name = names.join('.')
  return Object.hasOwn(realm.options.define, name) ? name : undefined
}

/** What the bundler will put in place of a global, or of a member of one. */
export function readDefined(realm: Realm, node: Node, scope: Scope): Value {
  const name = definedName(realm, node, scope)
  if (name === undefined) return NOT_DEFINED
  realm.node = node
  if (realm.modules.overwritten.includes(name)) return realm.unknown(`\`${name}\` is assigned to`)
  const parsed = parse('define.js', `(${realm.options.define[name]}\n)`)
  const statement = parsed.problem ? undefined : parsed.program.body[0]
  if (statement?.type !== 'ExpressionStatement' || dottedName(statement.expression)?.join('.') === name) {
    return realm.unknown(`what \`define\` gives for \`${name}\` can't be read`)
  }
  return evaluate(realm, relocated(statement.expression, node), new Scope(undefined, scope.frame))
}

/** Moves every node of a tree to one place, since its own text is in no file. */
function relocated<Tree>(tree: Tree, { start, end }: Range): Tree {
  if (typeof tree !== 'object' || tree === null) return tree
  for (const child of Object.values(tree)) relocated(child, { start, end })
  return 'start' in tree ? Object.assign(tree, { start, end }) : tree
}

/** Made on first use. Outside strict mode its items are the parameters themselves. */
function createArguments(realm: Realm, scope: Scope): Obj {
  const { context } = scope.frame
  if (context.argumentsObject) return context.argumentsObject
  const { self, args = [], parameters } = context as Context
  const object = new Obj(self.born, realm.file, realm.node, realm.objectPrototype, { type: 'Arguments' })
  const properties = object.toChange()
  const { params } = (context.fn!.slot as { node: FunctionLike }).node
  const isMapped = !parameters!.frame.isStrict && params.every(({ type }) => type === 'Identifier')
  realm.spend(10 + args.length * 4)
  args.forEach((value, index) => {
    const parameter = isMapped ? (params[index] as Name | undefined) : undefined
    properties.set(String(index), { value, flags: PLAIN, binding: parameter && parameters!.own(parameter.name) })
  })
  properties.set('length', { value: args.length, flags: HIDDEN })
  properties.set(Symbol.iterator, { value: get(realm, realm.arrayPrototype, 'values'), flags: HIDDEN })
  const callee = isMapped ? context.fn : realm.unknown("`arguments.callee` isn't followed")
  properties.set('callee', { value: callee, flags: CONFIGURABLE })
  return (context.argumentsObject = object)
}
