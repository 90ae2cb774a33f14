import type { AssignmentExpression, MemberExpression, Node, UpdateExpression } from 'oxc-parser'
import { isWrapper } from '../../syntax/tree.ts'
import type { Scope } from '../heap/scope.ts'
import { Unknown } from '../heap/unknown.ts'
import type { Range, Value } from '../heap/value.ts'
import { requireSuccess, set } from '../operations/assign.ts'
import { toNumber, toPrimitive } from '../operations/convert.ts'
import { deleteProperty } from '../operations/define.ts'
import { binary } from '../operations/operators.ts'
import { get } from '../operations/properties.ts'
import type { Realm } from '../realm.ts'
import { evaluate, giveUpOn, shortCircuit } from './expressions.ts'
import { evaluateChain, referTo } from './members.ts'
import { definedName, readName, writeName } from './names.ts'
import { bindPattern } from './patterns.ts'

/** A variable or a member, ready to be read and written. */
export interface Target {
  read(): Value
  write(value: Value, from: Range): void
}

export function targetOf(realm: Realm, node: Node, scope: Scope): Target {
  while (isWrapper(node)) node = node.expression
  if (node.type === 'MemberExpression') return memberTarget(realm, node, scope)
  if (node.type !== 'Identifier') return { read: () => giveUpOn(realm, node, scope), write: () => undefined }
  return { read: () => readName(realm, node, scope), write: (value) => writeName(realm, node, scope, value) }
}

function memberTarget(realm: Realm, node: MemberExpression, scope: Scope): Target {
  const { target, key, receiver } = referTo(realm, node, scope)
  const defined = realm.definedNames.has(key as string) ? definedName(realm, node, scope) : undefined
  if (defined) realm.modules.overwrite(defined)
  return {
    read: () => get(realm, target, key, receiver),
    write(value, from) {
      realm.node = node
      const worked = set(realm, target, key, value, { file: realm.file, key: node.property, value: from }, receiver)
      if (worked !== true && scope.frame.isStrict) requireSuccess(realm, worked, "the property can't be written to")
    },
  }
}

export function evaluateAssignment(realm: Realm, node: AssignmentExpression, scope: Scope): Value {
  const { left, right } = node
  if (node.operator === '=' && left.type === 'Identifier') {
    const value = evaluate(realm, right, scope, left.name)
    writeName(realm, left, scope, value)
    return value
  }
  const operator = node.operator.slice(0, -1)
  const evaluateRight = () => evaluate(realm, right, scope, left.type === 'Identifier' ? left.name : undefined)
  if (left.type === 'ObjectPattern' || left.type === 'ArrayPattern') {
    const value = evaluateRight()
    bindPattern(realm, left, value, scope, 'assign')
    return value
  }
  const target = targetOf(realm, left, scope)
  const store = (value: Value): Value => {
    target.write(value, right)
    return value
  }
  if (operator === '') return store(evaluateRight())
  const old = target.read()
  if (['&&', '||', '??'].includes(operator)) return shortCircuit(realm, operator, old, () => store(evaluateRight()))
  const operand = evaluateRight()
  realm.node = node
  return store(binary(realm, operator, old, operand))
}

export function evaluateUpdate(realm: Realm, node: UpdateExpression, scope: Scope): Value {
  const target = targetOf(realm, node.argument, scope)
  const primitive = toPrimitive(realm, target.read(), 'number')
  const mayBeBigint = typeof primitive === 'bigint' || (primitive instanceof Unknown && primitive.type === 'primitive')
  const old = mayBeBigint ? primitive : toNumber(realm, primitive)
  const next = binary(realm, node.operator[0]!, old, typeof old === 'bigint' ? 1n : 1)
  target.write(next, node)
  return node.prefix ? next : old
}

export function evaluateDelete(realm: Realm, node: Node, scope: Scope): Value {
  if (node.type === 'ChainExpression') {
    const result = evaluateChain(realm, scope, () => evaluateDelete(realm, node.expression, scope))
    return result instanceof Unknown ? result.derive({ type: 'boolean' }) : (result ?? true)
  }
  if (isWrapper(node)) return evaluateDelete(realm, node.expression, scope)
  if (node.type !== 'MemberExpression') {
    evaluate(realm, node, scope)
    return node.type !== 'Identifier' || realm.unknown("deleting a variable isn't followed", 'boolean')
  }
  const { target, key } = referTo(realm, node, scope)
  const worked = deleteProperty(realm, target, key)
  if (scope.frame.isStrict) requireSuccess(realm, worked, "the property can't be deleted")
  return worked
}
