import type { Files } from '../../shared/files.ts'
import { installedFolderOf, isInside, packageNameAt } from '../../shared/paths.ts'
import { Obj } from '../heap/object.ts'
import { Unknown } from '../heap/unknown.ts'
import type { Value } from '../heap/value.ts'
import type { Interest, PackageUse } from '../seen.ts'
import { Expense } from './expense.ts'
import { DIRECT, Interests, NEEDED, REACHING } from './interests.ts'
import type { Module } from './module.ts'
import { Reach } from './reach.ts'

/** Starts the read again, now that it has learnt something that it needed from the start. */
export class Restart {}

/** In characters of the file that is imported. */
const HEAVY = 400_000
/** In steps. */
const GUESS_BUDGET = 600_000
/** What each sort of guess is taken to cost, in steps. */
export const GUESS = { character: 2, step: 0.25, key: 5000, export: 150_000 } as const

/** The folder of the installed package that holds a file. */
export const packageFolderOf = (file: string): string | undefined =>
  file.includes('/node_modules/') ? installedFolderOf('', file) : undefined

/** A package's JSON is always read. */
const skippableFolderOf = (file: string): string | undefined =>
  file.endsWith('.json') ? undefined : packageFolderOf(file)

/** The unread packages that the first few levels of plain data wait for. */
export function unreadInside(value: Value, depth = 3): readonly string[] {
  if (value instanceof Unknown) return value.origin.isUnread ? value.unread : []
  if (!(value instanceof Obj) || value.slot || depth === 0) return []
  return [...value.properties.values()].flatMap((property) => unreadInside(property.value, depth - 1))
}

/** An import of a package that was left unread. */
export interface Skip {
  readonly folder: string
  readonly file: string
  readonly importer: string
  /** Whether the plugin's own code has a statement that changes the package, such as `library.use(extra)`. */
  readonly isChanged?: true
}

/**
 * Decides which installed packages are read. One that isn't gives an unknown value that names it, and so does all that
 * is made from that value or handed to it. If the result turns out to have such a value, the read starts again.
 */
export class Packages {
  readonly #files: Files
  readonly #reach: Reach
  readonly #progress: { readonly steps: number }
  #interests = new Interests()
  #entry = ''
  /** The package of the entry, which is always read. */
  #home: string | undefined

  // These are about one attempt.
  readonly #skips = new Map<string, Skip>()
  readonly #used = new Set<string>()
  readonly #changed = new Set<string>()
  #ownFiles: string[] = []
  readonly #guesses = new Map<string, number>()
  #stepsAtStart = 0
  expense: Expense

  constructor(files: Files, progress: { readonly steps: number }) {
    this.#files = files
    this.#progress = progress
    this.#reach = new Reach(files)
    this.expense = new Expense(progress)
  }

  beginRead(entry: string, claimed: ReadonlyMap<string, Interest> | undefined): void {
    this.#entry = entry
    this.#home = packageFolderOf(entry)
    this.#interests = new Interests(claimed)
  }

  /** Another read's claim isn't worth much work. A package that is still loading may yet be kept, so it is let be. */
  weighClaims(running: Module): void {
    const isLoading = running.isInstalled && running.file !== this.#entry
    if (!isLoading && !this.expense.isCheap && this.#interests.giveUpClaims(this.#used)) throw new Restart()
  }

  /** For a read that has ended. What was costly here would be for others too, so it isn't claimed. */
  get use(): PackageUse | undefined {
    if (this.#skips.size + this.#used.size === 0) return undefined
    const skipped = [...this.#skips.keys()].filter((folder) => this.#isLeftUnread(folder))
    return this.#interests.useOf(this.#used, skipped, this.#changed, this.expense.isCheap)
  }

  beginAttempt(): void {
    this.#ownFiles = []
    this.#stepsAtStart = this.#progress.steps
    this.expense = new Expense(this.#progress)
    if (this.#skips.size + this.#used.size > 0)
      for (const all of [this.#skips, this.#used, this.#changed, this.#guesses]) all.clear()
  }

  get isEntryInstalled(): boolean {
    return this.#home !== undefined
  }

  /** Nothing if the file is to be read. `isForEffect`: nothing is taken from it, so it is there for what it does. */
  skip(file: string, importer: string, isForEffect: boolean): Skip | undefined {
    const folder = skippableFolderOf(file)
    if (!folder || folder === packageFolderOf(importer)) return undefined
    if (isForEffect) this.#need([folder])
    if (this.#interests.reaches(folder, NEEDED) && packageFolderOf(importer) === this.#home)
      this.#interests.raise(folder, DIRECT)
    const skip = { folder, file, importer }
    // Where it is already clear that it has to be read, that spares an attempt.
    if (this.#home && !this.#skips.has(folder)) this.#wantReaching([skip])
    return this.isStillSkipped(skip) ? this.note(skip) : undefined
  }

  isStillSkipped({ folder }: Skip): boolean {
    return this.#isLeftUnread(folder)
  }

  #isLeftUnread(folder: string): boolean {
    return folder !== this.#home && !this.#interests.reaches(folder, REACHING)
  }

  wouldSkip(file: string): boolean {
    const folder = skippableFolderOf(file)
    return folder !== undefined && this.#isLeftUnread(folder)
  }

  note(skip: Skip): Skip {
    if (!this.#skips.has(skip.folder) || packageFolderOf(skip.importer) === this.#home)
      this.#skips.set(skip.folder, skip)
    if (skip.isChanged) this.#changed.add(skip.folder)
    return skip
  }

  /** Gives what a module has to remember of it, for the reads that take that module over. */
  noteChange(folder: string, by: string): Skip | undefined {
    const skip = this.#skips.get(folder)
    return skip && packageFolderOf(by) === this.#home ? this.note({ ...skip, isChanged: true }) : undefined
  }

  noteLoaded(file: string): void {
    const folder = packageFolderOf(file)
    if (!folder) return void this.#ownFiles.push(file)
    this.#used.add(folder)
  }

  /** Reads the packages that a result is unknown for. A heavy one may not be needed once the light ones are read. */
  needFor(unread: readonly string[]): void {
    if (this.#skips.size === 0) return
    this.needLight(unread)
    this.#need(unread)
    if (this.#wantReaching()) throw new Restart()
    // This comes last, so that what the read claims for its own sake doesn't depend on others.
    const changed = [...this.#changed].filter((folder) => this.#isLeftUnread(folder))
    if (this.#interests.followSources(changed, this.expense.isCheap)) throw new Restart()
  }

  needLight(folders: readonly string[]): void {
    this.#need(folders.filter((folder) => this.#isLight(folder)))
  }

  /** A published module whose whole export is a call to another package: its importers will need that package. */
  weighExport(exported: Value): void {
    if (exported instanceof Unknown && !exported.options) this.needLight(exported.unread)
    else this.weighGuess([...new Set(unreadInside(exported, 2))], GUESS.export)
  }

  /**
   * Past some point, reading a package is cheaper than allowing for all that it could do. That point moves with the work
   * that starting again would throw away. `cost` is in steps.
   */
  weighGuess(unread: readonly string[], cost: number): void {
    for (const folder of unread) {
      const total = (this.#guesses.get(folder) ?? 0) + cost
      const isOver = total > Math.max(GUESS_BUDGET, this.#progress.steps - this.#stepsAtStart)
      this.#guesses.set(folder, isOver ? -Infinity : total)
      if (isOver) this.needLight([folder])
    }
  }

  #isLight(folder: string): boolean {
    const skip = this.#skips.get(folder)
    const content = skip && this.#files.read(skip.file)
    return content?.type === 'text' && content.text.length <= HEAVY
  }

  #need(folders: readonly string[]): void {
    const isLate = folders.some((folder) => !this.#interests.reaches(folder, REACHING) && this.#skips.has(folder))
    for (const folder of folders) {
      const importer = this.#skips.get(folder)?.importer
      this.#interests.raise(folder, importer && packageFolderOf(importer) === this.#home ? DIRECT : NEEDED)
      this.#used.add(folder)
    }
    if (!isLate) return
    this.#wantReaching()
    throw new Restart()
  }

  /** Reads the unread packages that can reach one that values came from. Gives whether there were any. */
  #wantReaching(candidates = [...this.#skips.values()]): boolean {
    const reaching = candidates.filter((skip) => this.isStillSkipped(skip) && this.#mayReachSource(skip))
    for (const { folder } of reaching) this.#interests.raise(folder, REACHING)
    return reaching.length > 0
  }

  /**
   * Published code leans on helpers of helpers, and nearly all that it imports can reach one of those. So for its
   * imports, a package that the plugin took no values from itself counts only where it is declared. For a plugin that
   * is itself published, only its own imports do, by what they declare.
   */
  #mayReachSource(skip: Skip): boolean {
    const importer = packageFolderOf(skip.importer)
    if (this.#home && importer !== this.#home) return false
    const sources = [...this.#used].filter((folder) => this.#interests.reaches(folder, importer ? DIRECT : NEEDED))
    const names = sources.map(packageNameAt)
    if (this.#home)
      return this.#reach.directly(skip.folder).some((name) => [packageNameAt(this.#home!), ...names].includes(name))
    if (importer && this.#declaresNeeded(skip)) return true
    const reached = this.#reach.atAnyDepth(skip.folder)
    const isUsed = (folder: string): boolean => this.#ownFiles.some((file) => isInside(folder, file))
    return (
      names.some((name) => reached.names.has(name)) || [...reached.linked].some(isUsed) || this.#mentions(skip, sources)
    )
  }

  #declaresNeeded({ folder }: Skip): boolean {
    const declared = this.#reach.directly(folder)
    return [...this.#used].some(
      (used) => this.#interests.reaches(used, NEEDED) && declared.includes(packageNameAt(used)),
    )
  }

  /** A package can import one that it doesn't declare, where the installer has hoisted that. */
  #mentions({ file }: Skip, folders: readonly string[]): boolean {
    const content = folders.length > 0 ? this.#files.read(file) : undefined
    const isImported = (text: string, name: string): boolean =>
      [`'${name}'`, `"${name}"`].some((one) => text.includes(one))
    return content?.type === 'text' && folders.some((folder) => isImported(content.text, packageNameAt(folder)))
  }
}
