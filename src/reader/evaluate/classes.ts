import type { Class, MethodDefinition, Node, PropertyDefinition } from 'oxc-parser'
import { isTypeScript } from '../../shared/paths.ts'
import { isTypeOnly } from '../../syntax/tree.ts'
import { valueOf } from '../doubt/exit.ts'
import { isFunction, Obj, type Prototype } from '../heap/object.ts'
import { HIDDEN, PLAIN, PRIVATE, WRITABLE } from '../heap/property.ts'
import { Scope, UNSET } from '../heap/scope.ts'
import type { Field } from '../heap/slot.ts'
import { Unknown } from '../heap/unknown.ts'
import type { Value } from '../heap/value.ts'
import { noted } from '../noted.ts'
import { callUnknown } from '../operations/call.ts'
import { defineAccessor } from '../operations/define.ts'
import { putAnywhere, putOwn } from '../operations/own.ts'
import { get } from '../operations/properties.ts'
import { writeBinding } from '../operations/variables.ts'
import type { Realm } from '../realm.ts'
import { evaluate } from './expressions.ts'
import { addLengthAndName, bundledName, createFunction } from './functions.ts'
import { bodyOf, declareBody } from './hoisting.ts'
import { addField, memberScope } from './instances.ts'
import { nameOfKey } from './literals.ts'
import { evaluateKey } from './members.ts'
import { executeAll } from './statements.ts'

/** A class while its members are added. */
interface Draft {
  readonly fn: Obj
  readonly prototype: Obj
  readonly scope: Scope
  /** Private methods wait here until an instance needs them. */
  readonly privateMethods: Obj
  readonly fields: Field[]
  readonly statics: (Field | (Node & { type: 'StaticBlock' }))[]
  /** Why the class isn't what its text says. */
  doubt?: Unknown
}

export function evaluateClass(realm: Realm, node: Class, outer: Scope, name = ''): Value {
  const members = node.body.body.filter((member) => !isTypeOnly(member))
  const scope = classScope(realm, node, members, outer)
  const [parent, parentPrototype] = heritageOf(realm, node, scope)
  realm.node = node
  const prototype = realm.object(parentPrototype)
  const body = members.find((member) => 'kind' in member && member.kind === 'constructor') as
    | MethodDefinition
    | undefined
  const fields: Field[] = []
  const blueprint = { body: body?.value, isDerived: node.superClass !== null, fields }
  name = node.id?.name ?? name
  const fn = realm.object(parent, {
    type: 'closure',
    node,
    scope,
    name,
    home: prototype,
    blueprint,
    objectPrototype: realm.objectPrototype,
  })
  addLengthAndName(fn.toChange(), body?.value, realm.options.mayRename ? bundledName(fn) : name)
  fn.toChange().set('prototype', { value: prototype, flags: 0 })
  prototype.toChange().set('constructor', { value: fn, flags: HIDDEN })

  const draft: Draft = { fn, prototype, scope, privateMethods: realm.object(), fields, statics: [] }
  for (const member of members) if (member !== body) addMember(realm, draft, member)
  fields.unshift(
    ...Array.from(draft.privateMethods.properties, ([key, property]) => ({ key, property, initializer: null })),
  )
  if (node.id) writeBinding(realm, scope.own(node.id.name)!, fn)

  // Looking at a method's parameters builds its tree, and only TypeScript has decorators there.
  const parameters = isTypeScript(realm.file) && hasAt(realm, node) ? members.flatMap(parametersOfMember) : []
  const decorators = [node, ...members, ...parameters].flatMap(decoratorsOf)
  const given = decorators.map((decorator) => evaluate(realm, decorator.expression, scope))
  realm.node = decorators[0] ?? node
  if (decorators.length > 0) draft.doubt = realm.unknown('a decorator may change or replace its class')
  const result = draft.doubt ? callUnknown(realm, draft.doubt, [fn, ...given]) : fn
  runStatics(realm, draft)
  return result
}

function hasAt({ files, file }: Realm, { start, end }: Class): boolean {
  const content = files.read(file)
  return content.type !== 'text' || content.text.slice(start, end).includes('@')
}

const parametersOfMember = (member: Node): Node[] => (member.type === 'MethodDefinition' ? member.value.params : [])

const decoratorsOf = (node: Node) => ('decorators' in node && node.decorators) || []

/** Holds the class's own name, and a symbol for each private name. Class code is strict. */
function classScope(realm: Realm, node: Class, members: readonly Node[], outer: Scope): Scope {
  const scope = new Scope(outer, outer.frame.isStrict ? outer.frame : { ...outer.frame, isStrict: true })
  if (node.id) scope.bindings.set(node.id.name, realm.binding(node.id.name, 'constant', UNSET))
  for (const member of members) {
    if (!('key' in member) || member.key.type !== 'PrivateIdentifier') continue
    const name = `#${member.key.name}`
    scope.bindings.set(name, realm.binding(name, 'constant', Symbol(name)))
  }
  return scope
}

function heritageOf(realm: Realm, node: Class, scope: Scope): [parent: Prototype, prototype: Prototype] {
  const parent = node.superClass ? evaluate(realm, node.superClass, scope) : undefined
  if (!node.superClass || parent === null) {
    return [realm.functionPrototype, node.superClass ? null : realm.objectPrototype]
  }
  if (!isFunction(parent) && !(parent instanceof Unknown)) realm.fail('TypeError', 'a class extends what is no class')
  const prototype = get(realm, parent, 'prototype')
  if (prototype === null || prototype instanceof Obj || prototype instanceof Unknown) return [parent, prototype]
  return realm.fail('TypeError', 'a class extends what is no class')
}

function addMember(realm: Realm, draft: Draft, node: Node): void {
  if (node.type === 'StaticBlock') return void draft.statics.push(node)
  const member = node as MethodDefinition | PropertyDefinition
  const key = evaluateKey(realm, member.key, member.computed, draft.scope)
  const isPrivate = member.key.type === 'PrivateIdentifier'
  const place = { file: realm.file, key: member.key, value: member.value ?? member.key }
  realm.node = member
  if (key instanceof Unknown && 'kind' in member && member.kind === 'method') {
    const home = member.static ? draft.fn : draft.prototype
    putAnywhere(realm, home, key, createFunction(realm, member.value, draft.scope, '', home))
  } else if (key instanceof Unknown) draft.doubt = key
  else if (node.type === 'AccessorProperty') draft.doubt = realm.unknown("`accessor` isn't followed")
  else if ('kind' in member) {
    const home = member.static ? draft.fn : draft.prototype
    const holder = isPrivate && !member.static ? draft.privateMethods : home
    const value = createFunction(realm, member.value, draft.scope, nameOfKey(key), home)
    if (member.kind === 'get' || member.kind === 'set') {
      defineAccessor(realm, holder, key, member.kind, value, isPrivate ? PRIVATE : 0, place)
    } else putOwn(realm, holder, key, { value, flags: isPrivate ? PRIVATE : HIDDEN, place })
  } else {
    const property = { value: undefined, flags: isPrivate ? PRIVATE | WRITABLE : PLAIN, place }
    const list = member.static ? draft.statics : draft.fields
    list.push({ key, initializer: member.value, property })
  }
}

function runStatics(realm: Realm, { fn, scope: outer, statics }: Draft): void {
  for (const member of statics) {
    const scope = memberScope(realm, outer, fn, fn)
    if ('key' in member) addField(realm, fn, member, scope)
    else {
      declareBody(realm, noted(bodyOf, member.body), scope)
      valueOf(executeAll(realm, member.body, scope))
    }
  }
}
