import type { ConditionalExpression, LogicalExpression, Node, UnaryExpression } from 'oxc-parser'
import { isWrapper } from '../../syntax/tree.ts'
import { either } from '../doubt/either.ts'
import { forkValue } from '../doubt/paths.ts'
import { loosenScope } from '../doubt/watch.ts'
import { slotOf } from '../heap/object.ts'
import type { Scope } from '../heap/scope.ts'
import { Unknown } from '../heap/unknown.ts'
import { isNullish, type Primitive, type Value } from '../heap/value.ts'
import { importMeta } from '../modules/commonjs.ts'
import { importDynamically } from '../modules/esm.ts'
import { toBoolean } from '../operations/convert.ts'
import { arithmetic, binary, isNullOrUndefined, not, typeofValue } from '../operations/operators.ts'
import { readBinding } from '../operations/variables.ts'
import type { Realm } from '../realm.ts'
import { evaluateAssignment, evaluateDelete, evaluateUpdate } from './assignments.ts'
import { evaluateAwait } from './async.ts'
import { evaluateCall, evaluateNew, evaluateTag } from './calls.ts'
import { evaluateClass } from './classes.ts'
import { evaluateFunction } from './functions.ts'
import { evaluateYield } from './generators.ts'
import {
  evaluateArray,
  evaluateJsx,
  evaluateList,
  evaluateObject,
  evaluateRegExp,
  evaluateTemplate,
} from './literals.ts'
import { evaluateChain, evaluateMember, hasPrivate } from './members.ts'
import { readName } from './names.ts'

/** `name` is what a function or a class with no name of its own is called here. */
export function evaluate(realm: Realm, node: Node, scope: Scope, name?: string): Value {
  realm.steps++
  switch (node.type) {
    case 'Literal':
      return typeof node.value === 'object' && 'regex' in node ? evaluateRegExp(realm, node) : (node.value as Primitive)
    case 'Identifier':
      return readName(realm, node, scope)
    case 'MemberExpression':
      return evaluateMember(realm, node, scope)
    case 'ObjectExpression':
      return evaluateObject(realm, node, scope)
    case 'CallExpression':
      return evaluateCall(realm, node, scope)
    case 'ArrayExpression':
      return evaluateArray(realm, node, scope)
    case 'FunctionExpression':
    case 'ArrowFunctionExpression':
      return evaluateFunction(realm, node, scope, name)
    case 'AssignmentExpression':
      return evaluateAssignment(realm, node, scope)
    case 'BinaryExpression': {
      if (node.left.type === 'PrivateIdentifier') return hasPrivate(realm, node.left, node.right, scope)
      const left = evaluate(realm, node.left, scope)
      const right = evaluate(realm, node.right, scope)
      realm.node = node
      return binary(realm, node.operator, left, right)
    }
    case 'LogicalExpression':
      return evaluateLogical(realm, node, scope)
    case 'UnaryExpression':
      return evaluateUnary(realm, node, scope)
    case 'ConditionalExpression':
      return evaluateConditional(realm, node, scope)
    case 'ThisExpression':
      return readBinding(realm, scope.frame.context.self)
    case 'UpdateExpression':
      return evaluateUpdate(realm, node, scope)
    case 'TemplateLiteral':
      return evaluateTemplate(realm, node, scope)
    case 'SequenceExpression':
      return evaluateList(realm, node.expressions, scope).items.at(-1)
    case 'NewExpression':
      return evaluateNew(realm, node, scope)
    case 'ChainExpression':
      return evaluateChain(realm, scope, later(realm, node.expression, scope))
    case 'ClassExpression':
      return evaluateClass(realm, node, scope, name)
    case 'TaggedTemplateExpression':
      return evaluateTag(realm, node, scope)
    case 'AwaitExpression':
      return evaluateAwait(realm, node, scope)
    case 'YieldExpression':
      return evaluateYield(realm, node, scope)
    case 'ImportExpression':
      return importDynamically(realm, node, scope, isGathered(scope))
    case 'MetaProperty':
      realm.node = node
      return node.meta.name === 'new' ? scope.frame.context.newTarget : importMeta(realm, scope.frame.module)
    case 'JSXElement':
    case 'JSXFragment':
      return evaluateJsx(realm, node, scope)
    default:
      return isWrapper(node) ? evaluate(realm, node.expression, scope, name) : giveUpOn(realm, node, scope)
  }
}

/** A function that holds a closure pays for it each time that it runs, so those that run most get theirs from here. */
const later = (realm: Realm, node: Node, scope: Scope) => (): Value => evaluate(realm, node, scope)

/** Whether this is among the promises that are about to be awaited together, or in a callback that makes one. */
const isGathered = ({ frame }: Scope): boolean =>
  frame.isGathering === true || slotOf(frame.fn, 'closure')?.scope.frame.isGathering === true

/** Code that isn't followed could do anything to the variables that it can see. */
export function giveUpOn(realm: Realm, node: Node, scope: Scope, reason = "this syntax isn't followed"): Unknown {
  realm.node = node
  const cause = realm.unknown(reason)
  loosenScope(realm, scope, cause)
  return cause
}

/** Evaluates a condition. `unknown && false` has no known value, but is known to be false. */
export function test(realm: Realm, node: Node, scope: Scope): boolean | Unknown {
  if (node.type !== 'LogicalExpression' || node.operator === '??') return toBoolean(evaluate(realm, node, scope))
  const decisive = node.operator === '||'
  const left = test(realm, node.left, scope)
  if (!(left instanceof Unknown)) return left === decisive ? left : test(realm, node.right, scope)
  return testInDoubt(realm, left, decisive, node.right, scope)
}

const testInDoubt = (realm: Realm, left: Unknown, decisive: boolean, right: Node, scope: Scope): boolean | Unknown =>
  toBoolean(forkValue(realm, left, [() => decisive, () => test(realm, right, scope)]))

function evaluateConditional(realm: Realm, node: ConditionalExpression, scope: Scope): Value {
  const condition = test(realm, node.test, scope)
  if (!(condition instanceof Unknown)) return evaluate(realm, condition ? node.consequent : node.alternate, scope)
  realm.node = node
  return forkValue(realm, condition, [later(realm, node.consequent, scope), later(realm, node.alternate, scope)])
}

function evaluateLogical(realm: Realm, node: LogicalExpression, scope: Scope): Value {
  const left = evaluate(realm, node.left, scope)
  realm.node = node
  const condition = goesOn(node.operator, left)
  if (typeof condition === 'boolean') return condition ? evaluate(realm, node.right, scope) : left
  return shortCircuit(realm, node.operator, left, later(realm, node.right, scope))
}

const goesOn = (operator: string, left: Value): boolean | Unknown =>
  operator === '??' ? isNullOrUndefined(left) : operator === '&&' ? toBoolean(left) : not(toBoolean(left))

/** `left && right()`, `left || right()` or `left ?? right()`. */
export function shortCircuit(realm: Realm, operator: string, left: Value, right: () => Value): Value {
  const condition = goesOn(operator, left)
  if (!(condition instanceof Unknown)) return condition ? right() : left
  const kept = () => narrow(left, (option) => !goesOn(operator, option))
  // What stops an `&&` is falsy, and so no object.
  const isFalsy = operator === '&&' && left instanceof Unknown && !left.options && !left.isPrimitive
  return forkValue(realm, condition, [isFalsy ? () => left.derive({ type: 'primitive' }) : kept, right])
}

/** Drops the options of a choice that a test has ruled out. */
export function narrow(value: Value, keep: (option: Value) => boolean = (option) => !isNullish(option)): Value {
  if (!(value instanceof Unknown) || !value.options?.some(keep)) return value
  return value.options.filter(keep).reduce((left, right) => either(left, right, value))
}

function evaluateUnary(realm: Realm, node: UnaryExpression, scope: Scope): Value {
  const { operator, argument } = node
  if (operator === 'delete') return evaluateDelete(realm, argument, scope)
  if (operator === '!') return not(test(realm, argument, scope))
  const isAskedAbout = operator === 'typeof' && argument.type === 'Identifier'
  const value = isAskedAbout ? readName(realm, argument, scope, true) : evaluate(realm, argument, scope)
  realm.node = node
  if (operator === 'void') return undefined
  return operator === 'typeof' ? typeofValue(value) : arithmetic(realm, operator, value)
}
