import type { Cell, CellState, Era } from '../heap/cell.ts'
import type { Unknown } from '../heap/unknown.ts'
import type { Module } from '../modules/module.ts'
import type { Realm } from '../realm.ts'
import type { Outcome } from './exit.ts'

/** One way that the run may have gone, set aside until it meets the others again. */
export interface Path {
  /** Its state is the state at this point of the journal, with `changes` on top. */
  mark: number
  readonly changes: Map<Cell, CellState>
  readonly outcome: Outcome
  /** The condition that would have to be known to tell whether it is taken. */
  readonly cause: Unknown
  /** It has never seen a cell that was born in an era for which this is true. */
  readonly missed: (serial: number) => boolean
}

/** The branching of one module's run. */
export class Doubts {
  /** Paths that left early, and wait for the end of their loop, function or `try`. */
  readonly pending: Path[] = []
  /** How many branches on unknown conditions the run is inside. */
  branches = 0
  /** How many `catch` clauses could take an exception. With none, a path that throws ends the module, and is dropped. */
  catchers = 0
  /** Where the journal stood when the run last stopped being certain. */
  start = 0
  /** And its serial, and the count of steps. */
  serialAtStart = 0
  stepsAtStart = 0
  /** The count of steps when the cost of the doubt was last put down to its cause. */
  stepsWeighed = 0
  /** The condition of the first branch, and of the latest. */
  firstCause: Unknown | undefined
  cause: Unknown | undefined
  /** For each function that is running in doubt, how deep in doubt each of its calls began. */
  calls: Map<object, number[]> | undefined
}

/** Saves cells before they change, so that a branch, or what one read did to shared modules, can be undone. */
export class Journal {
  doubts = new Doubts()
  /** The modules that another has changed. */
  readonly dirty = new Set<Module>()
  /** The steps that have been taken in doubt, by the place of its cause. */
  readonly costs = new Map<string, number>()
  /** Counts each time that joining two paths loses knowledge. */
  losses = 0
  /** Whether the join is of one round of a loop with those before it. */
  isRepeating = false
  /** Whether a join lets objects escape instead of tracking them, so that a loop's state stops growing. */
  isWidening = false
  readonly #realm: Realm
  readonly #entries: { readonly cell: Cell; readonly state: CellState }[] = []
  #serial = 0

  constructor(realm: Realm) {
    this.#realm = realm
  }

  get mark(): number {
    return this.#entries.length
  }

  get serial(): number {
    return this.#serial
  }

  /** If what happens now may not really happen, the serial of the era in which that doubt began. */
  get doubtedSince(): number | undefined {
    const { isTentative, module } = this.#realm.era
    return isTentative ? this.doubts.serialAtStart : module.doubtedSince
  }

  /** Call before a change that the program can't observe, such as a new watch. */
  touch(cell: Cell): void {
    const { era } = this.#realm
    if (cell.era === era) return
    cell.era = era
    const isForeign = cell.born.module !== era.module
    if (isForeign) era.module.isSelfContained = false
    if (isForeign || era.isTentative) this.#entries.push({ cell, state: this.save(cell) })
  }

  /** Call before any other change. A change that only an unread package might make isn't held against other reads. */
  write(cell: Cell, cause?: Unknown): void {
    this.touch(cell)
    const { module } = this.#realm.era
    if (cell.born.module === module) return
    this.dirty.add(cell.born.module)
    cell.born.module.changedIn = this.#serial
    if (cause?.unread.length) return
    module.wrote?.add(cell)
    module.writes ??= new Map()
    if (!module.writes.has(cell)) module.writes.set(cell, this.#realm.here())
  }

  save(cell: Cell): CellState {
    this.#realm.spend(20 + cell.size * 2)
    return cell.save()
  }

  /** From here on, every change can be undone. */
  beginEra(cause = this.doubts.cause): void {
    const { era, steps } = this.#realm
    const { doubts } = this
    doubts.cause = cause
    if (!era.isTentative) {
      doubts.start = this.mark
      doubts.serialAtStart = this.#serial + 1
      doubts.stepsAtStart = steps
      doubts.firstCause = cause
    }
    this.#realm.era = { module: era.module, isTentative: true, serial: ++this.#serial } satisfies Era
  }

  /** Stops saving the module's own cells if no other path is left. */
  continueAfterJoin(): void {
    const { branches, pending, start } = this.doubts
    if (branches > 0 || pending.length > 0) return this.beginEra()
    const { module } = this.#realm.era
    for (const entry of this.#entries.splice(start)) if (entry.cell.born.module !== module) this.#entries.push(entry)
    this.#realm.era = module.era
  }

  /** Goes back to `mark`. The paths keep their meaning, since each notes what it would lose. */
  rewind(mark: number, paths: readonly Path[]): void {
    const later = paths.filter((path) => path.mark > mark)
    this.#realm.steps += paths.length + (this.mark - mark) * later.length
    while (this.mark > mark) {
      const { cell, state } = this.#entries.pop()!
      let current: CellState | undefined
      for (let index = 0; index < later.length; index++) {
        const path = later[index]!
        if (path.mark > this.mark && !path.changes.has(cell)) path.changes.set(cell, (current ??= this.save(cell)))
      }
      restore(cell, state)
      cell.era = cell.born.module.era
    }
    for (const path of later) path.mark = mark
  }

  /** Whether all that has changed since `mark` belongs to these modules. */
  isConfinedTo(modules: ReadonlySet<Module>, mark: number): boolean {
    return this.#entries.slice(mark).every(({ cell }) => modules.has(cell.born.module))
  }

  /** Makes the changes since `mark` final. Gives the modules that they were made to. */
  commit(mark: number): Set<Module> {
    const owners = new Set<Module>()
    for (const { cell } of this.#entries.splice(mark)) {
      cell.era = cell.born.module.era
      owners.add(cell.born.module)
      this.dirty.delete(cell.born.module)
    }
    return owners
  }

  /** Puts back all that a read changed outside the modules that it ran. */
  reset(): void {
    if (this.mark > 0) this.rewind(0, [])
    if (this.costs.size > 0) this.costs.clear()
    if (this.dirty.size > 0) this.dirty.clear()
    this.doubts = new Doubts()
    this.isRepeating = this.isWidening = false
  }
}

/** A state only ever goes back to the cell that it came from. */
export const restore = (cell: Cell, state: CellState): void => cell.restore(state as never)
