import type {
  IfStatement,
  LabeledStatement,
  Node,
  SwitchStatement,
  TryStatement,
  VariableDeclaration,
} from 'oxc-parser'
import { boundNames } from '../../syntax/declarations.ts'
import { isTypeOnly } from '../../syntax/tree.ts'
import { escape } from '../doubt/escape.ts'
import { attempt, Exit, exitOf, type Outcome } from '../doubt/exit.ts'
import { catching, fork, mayExit, onEveryPath } from '../doubt/paths.ts'
import { Scope, UNSET } from '../heap/scope.ts'
import { Unknown } from '../heap/unknown.ts'
import { executeModuleStatement } from '../modules/esm.ts'
import { noted } from '../noted.ts'
import { strictlyEqual } from '../operations/operators.ts'
import { writeBinding } from '../operations/variables.ts'
import type { Realm } from '../realm.ts'
import { evaluateClass } from './classes.ts'
import { disposingAfter, isUsing, takeResource } from './disposal.ts'
import { evaluate, giveUpOn, test } from './expressions.ts'
import { declarationsOf, enterBlock } from './hoisting.ts'
import { executeLoop, isLoop, untilBreak } from './loops.ts'
import { bindPattern } from './patterns.ts'
import { executeTypeScript } from './typescript.ts'

export function executeAll(realm: Realm, statements: readonly Node[], scope: Scope): Exit | undefined {
  for (let index = 0; index < statements.length; index++) {
    const node = statements[index]!
    if (isUsing(node)) return executeUsing(realm, node, statements.slice(index + 1), scope)
    const exit = execute(realm, node, scope)
    if (exit) return exit
  }
  return undefined
}

const executeUsing = (realm: Realm, node: VariableDeclaration, rest: readonly Node[], scope: Scope): Exit | undefined =>
  disposingAfter(realm, node, scope, () => declareVariables(realm, node, scope) ?? executeAll(realm, rest, scope))

function executeForEffect(realm: Realm, node: Node, scope: Scope): undefined {
  realm.discarded = node
  const result = evaluate(realm, node, scope)
  if (result instanceof Unknown && node.type !== 'AssignmentExpression') realm.modules.noteChangeTo(result)
}

export function execute(realm: Realm, node: Node, scope: Scope, labels?: readonly string[]): Exit | undefined {
  realm.steps++
  switch (node.type) {
    case 'ExpressionStatement':
      return executeForEffect(realm, node.expression, scope)
    case 'VariableDeclaration':
      return node.declare ? undefined : declareVariables(realm, node, scope)
    case 'ReturnStatement':
      return new Exit('return', scope.frame, node.argument ? evaluate(realm, node.argument, scope) : undefined)
    case 'IfStatement':
      return executeIf(realm, node, scope)
    case 'BlockStatement':
      return executeAll(realm, node.body, enterBlock(realm, noted(declarationsOf, node.body), scope))
    case 'FunctionDeclaration': {
      const outer = node.id && scope.frame.blockFunctions?.get(node.id.name)
      const inner = outer && scope.own(outer.name)
      if (outer && inner !== outer) writeBinding(realm, outer, inner?.value ?? giveUpOn(realm, node, scope))
      return undefined
    }
    case 'ClassDeclaration':
      if (node.declare) return undefined
      return writeBinding(realm, scope.own(node.id!.name)!, evaluateClass(realm, node, scope))
    case 'ThrowStatement': {
      const value = evaluate(realm, node.argument, scope)
      realm.node = node
      return realm.throwing(value)
    }
    case 'BreakStatement':
    case 'ContinueStatement':
      return new Exit(node.type === 'BreakStatement' ? 'break' : 'continue', scope.frame, undefined, node.label?.name)
    case 'LabeledStatement':
      return executeLabeled(realm, node, scope, labels)
    case 'SwitchStatement':
      return executeSwitch(realm, node, scope)
    case 'TryStatement':
      return executeTry(realm, node, scope)
    case 'ImportDeclaration':
    case 'ExportAllDeclaration':
    case 'EmptyStatement':
    case 'DebuggerStatement':
      return undefined
    case 'ExportNamedDeclaration':
    case 'ExportDefaultDeclaration':
      return executeModuleStatement(realm, node, scope)
    case 'WithStatement': {
      const cause = giveUpOn(realm, node, scope, '`with` hides what each name means')
      escape(realm, [evaluate(realm, node.object, scope)], cause)
      return mayExit(realm, cause, new Exit('return', scope.frame, cause))
    }
    default:
      if (isLoop(node)) return executeLoop(realm, node, scope, labels ?? [])
      return isTypeOnly(node) ? undefined : executeTypeScript(realm, node, scope)
  }
}

export function declareVariables(realm: Realm, { kind, declarations }: VariableDeclaration, scope: Scope): undefined {
  for (let index = 0; index < declarations.length; index++) {
    const { id, init } = declarations[index]!
    if (!init && kind === 'var') continue
    const value = init ? evaluate(realm, init, scope, id.type === 'Identifier' ? id.name : undefined) : undefined
    if (kind === 'using' || kind === 'await using') takeResource(realm, value)
    bindPattern(realm, id, value, scope, kind === 'var' ? 'assign' : 'declare')
  }
}

function executeLabeled(
  realm: Realm,
  { label, body }: LabeledStatement,
  scope: Scope,
  labels: readonly string[] = [],
): Exit | undefined {
  return untilBreak(realm, scope, label.name, () => execute(realm, body, scope, [...labels, label.name]))
}

function executeIf(realm: Realm, node: IfStatement, scope: Scope): Exit | undefined {
  const condition = test(realm, node.test, scope)
  if (typeof condition !== 'boolean') return executeBothArms(realm, node, scope, condition)
  const arm = condition ? node.consequent : node.alternate
  return arm ? execute(realm, arm, scope) : undefined
}

function executeBothArms(realm: Realm, node: IfStatement, scope: Scope, condition: Unknown): Exit | undefined {
  realm.node = node.test
  const arms = [node.consequent, node.alternate].map((arm) => () => (arm ? execute(realm, arm, scope) : undefined))
  return exitOf(fork(realm, condition, arms))
}

const declarationsOfCases = ({ cases }: SwitchStatement) => declarationsOf(cases.flatMap((one) => one.consequent))

const executeSwitch = (realm: Realm, node: SwitchStatement, scope: Scope): Exit | undefined =>
  untilBreak(realm, scope, undefined, () => runCases(realm, node, scope))

function runCases(realm: Realm, node: SwitchStatement, outer: Scope): Outcome {
  const { cases } = node
  const subject = evaluate(realm, node.discriminant, outer)
  const scope = enterBlock(realm, noted(declarationsOfCases, node), outer)
  const runFrom = (start: number): Exit | undefined => {
    for (let index = start; index >= 0 && index < cases.length; index++) {
      const exit = executeAll(realm, cases[index]!.consequent, scope)
      if (exit) return exit
    }
    return undefined
  }
  const matchFrom = (start: number): Outcome => {
    for (let index = start; index < cases.length; index++) {
      const { test: candidate } = cases[index]!
      const isMatch = candidate !== null && strictlyEqual(subject, evaluate(realm, candidate, scope))
      if (isMatch === true) return runFrom(index)
      realm.node = node.discriminant
      if (isMatch) return fork(realm, isMatch, [() => runFrom(index), () => matchFrom(index + 1)])
    }
    return runFrom(cases.findIndex((one) => !one.test))
  }
  return matchFrom(0)
}

function executeTry(realm: Realm, node: TryStatement, scope: Scope): Exit | undefined {
  const { block, handler, finalizer } = node

  const since = realm.journal.doubts.pending.length
  const run = () => execute(realm, block, scope)
  let outcome = handler ? catching(realm, run) : attempt(run)
  if (handler) {
    const isCaught = (one: Outcome): one is Exit =>
      one instanceof Exit && one.type === 'throw' && !one.passing?.includes(scope.frame)
    const recover = (left: Outcome): Outcome => {
      if (!isCaught(left)) return left
      const inner = new Scope(scope, scope.frame)
      for (const name of boundNames(handler.param)) inner.bindings.set(name, realm.binding(name, 'variable', UNSET))
      if (handler.param) bindPattern(realm, handler.param, left.value, inner, 'declare')
      return execute(realm, handler.body, inner)
    }
    realm.node = handler
    outcome = attempt(() => onEveryPath(realm, since, outcome, recover))
  }
  if (!finalizer) return exitOf(outcome)
  // The rest of a suspended call, this block included, has been allowed for.
  const finish = (left: Outcome): Outcome =>
    exitOf(left)?.type === 'suspend' ? left : (execute(realm, finalizer, scope) ?? left)
  return exitOf(onEveryPath(realm, since, outcome, finish))
}
