import type { ArrayExpression, JSXElement, JSXFragment, Node, ObjectExpression, ObjectProperty } from 'oxc-parser'
import type { ObjectMethodProperty, RegExpLiteral, TemplateLiteral } from 'oxc-parser'
import { Obj } from '../heap/object.ts'
import { ENUMERABLE, PLAIN, WRITABLE } from '../heap/property.ts'
import type { Scope } from '../heap/scope.ts'
import type { FunctionLike } from '../heap/slot.ts'
import { Unknown } from '../heap/unknown.ts'
import type { Key, Value } from '../heap/value.ts'
import { toText } from '../operations/convert.ts'
import { defineAccessor } from '../operations/define.ts'
import { arrayOf, collect, type Collected } from '../operations/iterate.ts'
import { binary } from '../operations/operators.ts'
import { createOwn } from '../operations/own.ts'
import { spreadInto } from '../operations/properties.ts'
import type { Realm } from '../realm.ts'
import { evaluate } from './expressions.ts'
import { createFunction } from './functions.ts'
import { evaluateKey } from './members.ts'
import { readName } from './names.ts'

export function evaluateRegExp(realm: Realm, node: RegExpLiteral): Obj {
  realm.node = node
  return createRegExp(realm, node.regex.pattern, node.regex.flags)
}

export function createRegExp(realm: Realm, source: string, flags: string, proto?: Obj | Unknown): Obj {
  const slot = { type: 'RegExp', source, flags: flags.split('').sort().join('') } as const
  const regExp = realm.object(proto ?? realm.intrinsic('RegExp.prototype'), slot)
  regExp.fill = addLastIndex
  return regExp
}

const addLastIndex: Obj['fill'] = (_, properties) => properties.set('lastIndex', { value: 0, flags: WRITABLE })

export function evaluateTemplate(realm: Realm, node: TemplateLiteral, scope: Scope): Value {
  let text: Value = node.quasis[0]!.value.cooked
  for (const [index, expression] of node.expressions.entries()) {
    const part = toText(realm, evaluate(realm, expression, scope))
    realm.node = node
    text = binary(realm, '+', binary(realm, '+', text, part), node.quasis[index + 1]!.value.cooked)
  }
  return text
}

/** The items of an array literal, or the arguments of a call. */
export function evaluateList(realm: Realm, nodes: readonly (Node | null)[], scope: Scope): Collected {
  const items: Value[] = []
  let rest: Unknown | undefined
  for (let index = 0; index < nodes.length; index++) {
    const node = nodes[index]
    if (!node) items.length++
    else if (node.type !== 'SpreadElement') items.push(evaluate(realm, node, scope))
    else {
      const iterable = evaluate(realm, node.argument, scope)
      realm.node = node
      const spread = collect(realm, iterable)
      realm.allowList(items.length + spread.items.length)
      for (const item of spread.items) items.push(item)
      if (spread.rest) rest = rest?.madeFrom([spread.rest]) ?? spread.rest.via('it is spread here', realm.here(node))
    }
  }
  return { items, rest }
}

export function evaluateArray(realm: Realm, node: ArrayExpression, scope: Scope): Obj {
  const list = evaluateList(realm, node.elements, scope)
  realm.node = node
  return arrayOf(realm, list)
}

export function nameOfKey(key: Key | Unknown): string | undefined {
  if (typeof key !== 'symbol') return typeof key === 'string' ? key : undefined
  return key.description?.startsWith('#') ? key.description : `[${key.description}]`
}

export function evaluateObject(realm: Realm, node: ObjectExpression, scope: Scope): Obj {
  realm.node = node
  const object = realm.object()
  for (let index = 0; index < node.properties.length; index++) {
    const member = node.properties[index]!
    if (member.type === 'Property') addProperty(realm, object, member, scope)
    else {
      const source = evaluate(realm, member.argument, scope)
      realm.node = member
      spreadInto(realm, object, source)
    }
  }
  return object
}

function addProperty(realm: Realm, object: Obj, member: ObjectProperty | ObjectMethodProperty, scope: Scope): void {
  const { key: keyNode, value: valueNode, computed, kind } = member
  const key = keyNode.type === 'Identifier' && !computed ? keyNode.name : evaluateKey(realm, keyNode, computed, scope)
  const name = typeof key === 'string' ? key : nameOfKey(key)
  const isMethod = member.method || kind !== 'init'
  const value = isMethod
    ? createFunction(realm, valueNode as FunctionLike, scope, name, object)
    : evaluate(realm, valueNode, scope, name)
  const place = { file: realm.file, key: keyNode, value: valueNode }
  realm.node = member
  if (kind !== 'init') defineAccessor(realm, object, key, kind, value, ENUMERABLE, place)
  else if (key === '__proto__' && !computed && !member.shorthand && !isMethod) {
    realm.journal.write(object)
    if (value === null || value instanceof Obj || value instanceof Unknown) object.proto = value
  } else if (typeof key === 'string' && object.era === realm.era && !realm.era.isTentative && !object.more) {
    // Nothing else has seen the object yet, so nothing needs to hear of the write.
    object.toChange().set(key, { value, flags: PLAIN, place })
  } else createOwn(realm, object, key, value, place)
}

/** An element only keeps what it is given. Its component runs when it is rendered, which is after loading. */
export function evaluateJsx(realm: Realm, node: JSXElement | JSXFragment, scope: Scope): Unknown {
  const holds: Value[] = []
  const add = (part: Node | null): void => {
    if (part?.type === 'JSXElement' || part?.type === 'JSXFragment') holds.push(evaluateJsx(realm, part, scope))
    else if (part?.type === 'JSXAttribute') add(part.value)
    else if (part?.type === 'JSXSpreadAttribute') holds.push(evaluate(realm, part.argument, scope))
    else if (part?.type === 'JSXMemberExpression') add(part.object)
    else if (part?.type === 'JSXIdentifier') holds.push(readName(realm, part, scope))
    else if (part && 'expression' in part && typeof part.expression === 'object') {
      if (part.expression.type !== 'JSXEmptyExpression') holds.push(evaluate(realm, part.expression, scope))
    }
  }
  if (node.type === 'JSXElement') [node.openingElement.name, ...node.openingElement.attributes].forEach(add)
  node.children.forEach(add)
  realm.node = node
  return realm.unknown('JSX is code').madeFrom(holds).with({ code: 'jsx', unread: [] })
}
