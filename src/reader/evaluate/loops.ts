import type { DoWhileStatement, ForInStatement, ForOfStatement, ForStatement, Node, WhileStatement } from 'oxc-parser'
import { declaredNames } from '../../syntax/declarations.ts'
import { attempt, Exit, exitOf, type Outcome } from '../doubt/exit.ts'
import { fork, isChoice, repeat, settle } from '../doubt/paths.ts'
import { Obj } from '../heap/object.ts'
import { type Binding, Scope, UNSET } from '../heap/scope.ts'
import { Unknown } from '../heap/unknown.ts'
import { isNullish, type Value } from '../heap/value.ts'
import { noted } from '../noted.ts'
import { callUnknown } from '../operations/call.ts'
import { toObject } from '../operations/convert.ts'
import { iterate } from '../operations/iterate.ts'
import { enumerableNames, getOwn } from '../operations/own.ts'
import { get, has } from '../operations/properties.ts'
import { writeBinding } from '../operations/variables.ts'
import type { Realm } from '../realm.ts'
import { awaitValue } from './async.ts'
import { disposingAfter, isUsing, takeResource } from './disposal.ts'
import { evaluate, test } from './expressions.ts'
import { bindPattern } from './patterns.ts'
import { declareVariables, execute } from './statements.ts'

type Loop = ForStatement | WhileStatement | DoWhileStatement | ForInStatement | ForOfStatement
type Body = (scope: Scope) => Exit | undefined

/** A loop that may have ended at this many points is taken to run any number of times. */
const MOST_EXITS = 100

const LOOPS = new Set(['ForStatement', 'ForInStatement', 'ForOfStatement', 'WhileStatement', 'DoWhileStatement'])

export const isLoop = (node: Node): node is Loop => LOOPS.has(node.type)

/** Runs `work`, and takes back the paths that leave it by a jump that `isOurs`. */
function untilJump(realm: Realm, isOurs: (exit: Exit) => boolean, work: () => Outcome): Exit | undefined {
  const since = realm.journal.doubts.pending.length
  const left = attempt(work)
  return left === undefined && realm.journal.doubts.pending.length === since ? left : rejoin(realm, since, left, isOurs)
}

function rejoin(realm: Realm, since: number, left: Outcome, isOurs: (exit: Exit) => boolean): Exit | undefined {
  const accepts = (outcome: Outcome): boolean => !(outcome instanceof Exit) || isOurs(outcome)
  const outcome = settle(realm, since, left, accepts)
  return accepts(outcome) ? undefined : (outcome as Exit)
}

export function untilBreak(
  realm: Realm,
  scope: Scope,
  label: string | undefined,
  work: () => Outcome,
): Exit | undefined {
  return untilJump(realm, (exit) => exit.type === 'break' && exit.frame === scope.frame && exit.label === label, work)
}

export function executeLoop(realm: Realm, node: Loop, outer: Scope, labels: readonly string[]): Exit | undefined {
  const isContinue = ({ type, frame, label }: Exit): boolean =>
    type === 'continue' && frame === outer.frame && (label === undefined || labels.includes(label))
  const body: Body = (scope) => {
    realm.node = node
    realm.spend(2)
    return untilJump(realm, isContinue, () => execute(realm, node.body, scope))
  }
  return untilBreak(realm, outer, undefined, () => {
    if (node.type === 'ForStatement' && isUsing(node.init))
      return disposingAfter(realm, node.init, outer, () => loopWhile(realm, node, outer, body))
    if (node.type !== 'ForInStatement' && node.type !== 'ForOfStatement') return loopWhile(realm, node, outer, body)
    const subject = evaluate(realm, node.right, outer)
    const loop = (value: Value): Outcome => {
      realm.node = node.right
      if (isChoice(value))
        return fork(
          realm,
          value,
          value.options!.map((option) => () => loop(option)),
        )
      return loopOver(realm, node, value, outer, body)
    }
    return loop(subject)
  })
}

/** The scope for the variables that a loop's head declares. */
function headScope(realm: Realm, head: Node | null | undefined, outer: Scope): Scope {
  if (head?.type !== 'VariableDeclaration' || head.kind === 'var') return outer
  const scope = new Scope(outer, outer.frame)
  const kind = head.kind === 'let' ? 'variable' : 'constant'
  const names = noted<Node, string[]>(declaredNames, head)
  for (let index = 0; index < names.length; index++)
    scope.bindings.set(names[index]!, realm.binding(names[index]!, kind, UNSET))
  return scope
}

/** Each round of a `for` has its own copy of the variables, for the closures that it makes. */
function nextRound(realm: Realm, previous: Scope): Scope {
  const scope = new Scope(previous.parent, previous.frame)
  for (const { name, kind, value, escaped } of previous.bindings.values() as Iterable<Binding>) {
    scope.bindings.set(name, realm.binding(name, kind, escaped ?? value))
  }
  return scope
}

function loopWhile(realm: Realm, node: Exclude<Loop, { right: Node }>, outer: Scope, body: Body): Exit | undefined {
  const { init, update } = node.type === 'ForStatement' ? node : { init: null, update: null }
  let scope = headScope(realm, init, outer)
  if (init?.type === 'VariableDeclaration') declareVariables(realm, init, scope)
  else if (init) evaluate(realm, init, scope)
  const check = (): boolean | Unknown => !node.test || test(realm, node.test, scope)
  const advance = (): boolean | Unknown => {
    if (update) evaluate(realm, update, scope)
    return check()
  }
  const { pending } = realm.journal.doubts
  const since = pending.length
  if (scope !== outer) scope = nextRound(realm, scope)
  for (let goesOn = node.type === 'DoWhileStatement' || check(); goesOn; goesOn = advance()) {
    const doubt = pending.length - since > MOST_EXITS ? pending.at(-1)!.cause : goesOn
    if (doubt instanceof Unknown) {
      realm.node = node.test ?? node
      // One scope stands for every further round, so a closure mustn't find the value of any one round in it.
      if (scope !== outer) for (const name of scope.bindings.keys()) blurVariable(realm, scope.own(name)!, doubt)
      return repeat(realm, doubt, () => body(scope) ?? void advance())
    }
    const exit = body(scope)
    if (exit) return exit
    if (scope !== outer) scope = nextRound(realm, scope)
  }
  return undefined
}

function blurVariable(realm: Realm, binding: Binding, cause: Unknown): void {
  if (binding.kind === 'variable') writeBinding(realm, binding, cause.madeFrom([binding.value]))
}

function loopOver(
  realm: Realm,
  node: ForInStatement | ForOfStatement,
  subject: Value,
  outer: Scope,
  body: Body,
): Outcome {
  const { left } = node
  const isAsync = node.type === 'ForOfStatement' && node.await
  const visit = (item: Value): Exit | undefined => {
    const scope = headScope(realm, left, outer)
    const pattern = left.type === 'VariableDeclaration' ? left.declarations[0]!.id : left
    bindPattern(
      realm,
      pattern,
      isAsync ? awaitValue(realm, item, outer) : item,
      scope,
      scope === outer ? 'assign' : 'declare',
    )
    if (!isUsing(left)) return body(scope)
    takeResource(realm, item)
    return disposingAfter(realm, left, scope, () => body(scope))
  }
  if (isAsync) awaitValue(realm, undefined, outer)
  const own = isAsync ? get(realm, subject, Symbol.asyncIterator) : undefined
  const end = !isNullish(own)
    ? callUnknown(realm, own instanceof Unknown ? own : realm.unknown("an async iterator isn't followed"), [subject])
    : (node.type === 'ForInStatement' ? visitKeys : iterate)(realm, subject, visit)
  return end instanceof Unknown ? repeat(realm, end, () => visit(end)) : end
}

/** As `iterate` does, for the keys of `for…in`. */
function visitKeys(realm: Realm, subject: Value, visit: (key: Value) => Exit | undefined): Exit | Unknown | undefined {
  if (isNullish(subject)) return undefined
  const object = subject instanceof Unknown ? subject : toObject(realm, subject)
  const keys: string[] = []
  const passed: Obj[] = []
  let holder: Value = object
  for (; holder instanceof Obj; holder = holder.proto) {
    const names = enumerableNames(realm, holder)
    if (names instanceof Unknown) return names.derive({ type: 'string' })
    for (const name of names) if (!passed.some((nearer) => getOwn(realm, nearer, name))) keys.push(name)
    passed.push(holder)
  }
  if (holder instanceof Unknown) return holder.derive({ type: 'string' })
  for (const key of keys) {
    // A key that has been deleted meanwhile is skipped.
    const isThere = has(realm, object, key)
    const arms = [() => visit(key), () => undefined]
    const exit = isThere instanceof Unknown ? exitOf(fork(realm, isThere, arms)) : isThere ? visit(key) : undefined
    if (exit) return exit
  }
  return undefined
}
