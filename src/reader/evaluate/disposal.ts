import type { Node, VariableDeclaration } from 'oxc-parser'
import { escape } from '../doubt/escape.ts'
import { attempt, type Exit, exitOf, type Outcome } from '../doubt/exit.ts'
import { mayThrow, onEveryPath } from '../doubt/paths.ts'
import type { Scope } from '../heap/scope.ts'
import type { Value } from '../heap/value.ts'
import type { Realm } from '../realm.ts'
import { awaitValue } from './async.ts'

const REASON = "disposing of it isn't followed"

export const isUsing = (node: Node | null | undefined): node is VariableDeclaration =>
  node?.type === 'VariableDeclaration' && (node.kind === 'using' || node.kind === 'await using')

/** `using` throws for a value that can't be disposed of, and else keeps it for code that we don't follow. */
export function takeResource(realm: Realm, value: Value): void {
  const cause = realm.unknown(REASON)
  escape(realm, [value], cause)
  mayThrow(realm, cause)
}

/** Runs a `using` and the rest of its block. On each way out, disposal may throw, and `await using` waits. */
export function disposingAfter(
  realm: Realm,
  { kind }: VariableDeclaration,
  scope: Scope,
  work: () => Outcome,
): Exit | undefined {
  const since = realm.journal.doubts.pending.length
  function dispose(left: Outcome): Outcome {
    if (exitOf(left)?.type === 'suspend') return left
    mayThrow(realm, realm.unknown(REASON))
    if (kind === 'await using') awaitValue(realm, undefined, scope)
    return left
  }
  return exitOf(onEveryPath(realm, since, attempt(work), dispose))
}
