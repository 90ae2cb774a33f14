import type { Cell, CellState } from '../heap/cell.ts'
import { Unknown, unreadOf } from '../heap/unknown.ts'
import type { Value } from '../heap/value.ts'
import type { Realm } from '../realm.ts'
import { either } from './either.ts'
import { attempt, Exit, type Outcome, valueOf } from './exit.ts'
import { Join } from './join.ts'
import { type Path, restore } from './journal.ts'

/** Tells which outcomes carry on from a meeting point. The others pass it by. */
type Accepts = (outcome: Outcome) => boolean

const isNormal: Accepts = (outcome) => !(outcome instanceof Exit)
const isThrow: Accepts = (outcome) => outcome instanceof Exit && outcome.type === 'throw'

/** The path that the run is on, as it stands. */
function currentPath(realm: Realm, outcome: Outcome, cause: Unknown, fork = 0, arm = 0): Path {
  const { mark, serial: now } = realm.journal
  const missed = (serial: number): boolean => serial > now || (serial > fork && serial <= arm)
  return { mark, changes: new Map(), outcome, cause, missed }
}

/** Runs each arm from the same state, since `cause` hides which one really runs, and goes on from what they agree on. */
export function fork(realm: Realm, cause: Unknown, arms: readonly (() => Outcome)[]): Outcome {
  const { journal, file, node } = realm
  const { doubts, mark, serial } = journal
  const since = doubts.pending.length
  const paths: Path[] = []
  realm.spend(15 * arms.length)
  doubts.branches++
  for (let index = 0; index < arms.length; index++) {
    const before = journal.serial
    journal.beginEra(cause)
    const path = currentPath(realm, attempt(arms[index]!), cause, serial, before)
    paths.push(path)
    if (journal.mark > mark) journal.rewind(mark, [path].concat(doubts.pending.slice(since)))
    realm.file = file
    realm.node = node
  }
  doubts.branches--
  return meet(realm, paths, isNormal)
}

export const forkValue = (realm: Realm, cause: Unknown, arms: readonly (() => Value)[]): Value =>
  valueOf(fork(realm, cause, arms))

/** Does `work` for each value that a choice may be. */
export function forEachOption(realm: Realm, choice: Unknown, work: (option: Value) => Value): Value {
  return forkValue(
    realm,
    choice,
    choice.options!.map((option) => () => work(option)),
  )
}

/** The run may leave here, by `exit`, or go on. */
export function mayExit(realm: Realm, cause: Unknown, exit: Exit): undefined {
  const path = currentPath(realm, exit, cause)
  realm.journal.beginEra(cause)
  realm.journal.doubts.pending.push(path)
}

/** Whatever is done with an unknown value may throw. */
export function mayThrow(realm: Realm, cause: Unknown): undefined {
  if (realm.journal.doubts.catchers > 0) return mayExit(realm, cause, new Exit('throw', undefined, cause.part()))
  // Whoever loads this module may do so inside a `try`. A published one is taken to load, unless it says otherwise.
  const { module } = realm.era
  if (!module.mayThrow && cause.unread.length === 0 && !module.isInstalled) module.mayThrow = cause
}

/**
 * The end of a loop, a function or a `try`: joins the paths that have left for this point since `pending` had `since`
 * entries. Gives the outcome to go on with, which `accepts` only refuses if no path gets here.
 */
export function settle(realm: Realm, since: number, outcome: Outcome, accepts: Accepts): Outcome {
  const { pending } = realm.journal.doubts
  if (pending.length === since) return outcome
  realm.spend(pending.length - since)
  const first = pending.find((path, index) => index >= since && accepts(path.outcome))
  if (!first) return outcome
  return meet(realm, [...takePending(realm, since, outcome, first.cause)], accepts)
}

/** Sets the current path aside, and goes back to where it and the pending ones parted. */
function takePending(realm: Realm, since: number, outcome: Outcome, cause: Unknown): Path[] {
  const paths = [...realm.journal.doubts.pending.splice(since), currentPath(realm, outcome, cause)]
  const mark = paths.reduce((least, path) => Math.min(least, path.mark), Infinity)
  realm.journal.rewind(mark, paths)
  return paths
}

/** Runs `work` at the end of the current path and of each pending one, as `finally` does. It may change their outcomes. */
export function onEveryPath(realm: Realm, since: number, outcome: Outcome, work: (left: Outcome) => Outcome): Outcome {
  const { pending } = realm.journal.doubts
  if (pending.length === since) return work(outcome)
  const { cause } = pending[since]!
  const paths = takePending(realm, since, outcome, cause)
  // There may be many that throw, and what follows can't tell them apart.
  const thrown = paths.filter(({ outcome: left }) => isThrow(left) && !(left as Exit).passing)
  const groups = [...paths.filter((path) => !thrown.includes(path)).map((path) => [path]), thrown]
  const arms = groups
    .filter((group) => group.length > 0)
    .map((group) => () => {
      resume(realm, group)
      return work(joinOutcomes(realm, group))
    })
  return fork(realm, causeOf(realm, paths), arms)
}

/** The paths all start from the current state. One group of them goes on, and the rest wait. */
function meet(realm: Realm, paths: readonly Path[], accepts: Accepts): Outcome {
  const { journal } = realm
  let going = paths.filter((path) => accepts(path.outcome))
  if (going.length === 0) going = [paths.findLast((path) => !isThrow(path.outcome)) ?? paths.at(-1)!]
  if (going.length < paths.length) setAside(realm, paths, new Set(going))
  journal.beginEra()
  resume(realm, going)
  const outcome = joinOutcomes(realm, going)
  journal.continueAfterJoin()
  return outcome
}

function setAside({ journal: { doubts }, era }: Realm, paths: readonly Path[], except: ReadonlySet<Path>): void {
  for (const path of paths) {
    if (except.has(path)) continue
    if (doubts.catchers > 0 || !isThrow(path.outcome)) doubts.pending.push(path)
    else if (path.cause.unread.length === 0) era.module.mayThrow ??= path.cause
  }
}

function causeOf(realm: Realm, paths: readonly Path[]): Unknown {
  const { cause } = paths[0]!
  const others = paths.map((path) => path.cause)
  return cause.derive({ unread: unreadOf(others) }).via('what happens here depends on it', realm.here())
}

const changesNothing = ({ changes }: Path): boolean => changes.size === 0

function resume(realm: Realm, paths: readonly Path[]): void {
  if (paths.every(changesNothing)) return
  const cells = new Set<Cell>()
  for (const { changes } of paths) changes.forEach((_, cell) => cells.add(cell))
  const join = new Join(realm, causeOf(realm, paths))
  cells.forEach((cell) => resumeCell(realm, cell, paths, join))
  join.finish()
}

function resumeCell(realm: Realm, cell: Cell, paths: readonly Path[], join: Join): void {
  const { journal } = realm
  const { isTentative, serial } = cell.born
  realm.spend(paths.length)
  const untouched = journal.save(cell)
  const states: CellState[] = []
  for (let index = 0; index < paths.length; index++) {
    const { changes, missed } = paths[index]!
    const state = changes.get(cell) ?? (isTentative && missed(serial) ? undefined : untouched)
    // Paths that are next to each other mostly agree.
    if (state && state !== states.at(-1)) states.push(state)
  }
  journal.touch(cell)
  restore(cell, states[0]!)
  if (states.length > 1) join.cell(cell, states.slice(1))
}

function joinOutcomes(realm: Realm, paths: readonly Path[]): Outcome {
  const { outcome } = paths[0]!
  if (paths.every((path) => Object.is(path.outcome, outcome))) return outcome
  const values = paths.map((path) => (path.outcome instanceof Exit ? path.outcome.value : path.outcome))
  const cause = causeOf(realm, paths)
  const value = values.reduce((left, right) => either(left, right, cause))
  return outcome instanceof Exit ? new Exit(outcome.type, outcome.frame, value, outcome.label) : value
}

const ROUNDS_BEFORE_WIDENING = 3

/**
 * Runs `round` an unknown number of times, none included: again and again, until the state after it holds nothing
 * that the state before it didn't allow for.
 */
export function repeat(realm: Realm, cause: Unknown, round: () => Outcome): undefined {
  const { journal } = realm
  const { doubts } = journal
  for (let count = 0, isStable = false; !isStable; count++) {
    const since = doubts.pending.length
    const before = currentPath(realm, undefined, cause)
    doubts.branches++
    journal.beginEra(cause)
    const after = currentPath(realm, attempt(round), cause)
    journal.rewind(before.mark, [after, ...doubts.pending.slice(since)])
    doubts.branches--
    const { losses } = journal
    journal.isRepeating = true

    journal.isWidening = count >= ROUNDS_BEFORE_WIDENING
    meet(realm, [before, after], isNormal)
    journal.isRepeating = journal.isWidening = false
    isStable = journal.losses === losses
  }
}

/** Runs `work` where a throw is caught, so that the paths which throw are kept. */
export function catching(realm: Realm, work: () => Outcome): Outcome {
  const { doubts } = realm.journal
  doubts.catchers++
  const outcome = attempt(work)
  doubts.catchers--
  return outcome
}

export const isChoice = (value: Value): value is Unknown & { readonly options: readonly Value[] } =>
  value instanceof Unknown && value.options !== undefined
