import { folderOf, isInside, isScript, nameOf } from '../../shared/paths.ts'
import { leadsToObjects, Unknown } from '../heap/unknown.ts'
import type { Value } from '../heap/value.ts'
import type { Realm } from '../realm.ts'
import type { ReadRequest } from '../seen.ts'
import { link, type Source } from './link.ts'
import { Module, type Target } from './module.ts'
import { isHeavy, mayImport, packageFolderOf, packageNameAt } from './packages.ts'

/** Starts the read again, now that it has learnt something that it needed from the start. */
export class Restart {}

/** Characters of functions that may be searched for effects on account of one unread package. */
const GUESS_BUDGET = 50_000

/** Which modules a read has loaded, which it can take over from earlier reads, and which it leaves unread. */
export class Registry {
  /** The modules of this attempt at this read. */
  readonly loaded = new Map<string, Module>()
  readonly sources = new Map<string, Source>()
  /** The imports that TypeScript erases, by file. */
  readonly erased = new Map<string, Set<string>>()
  /** The names under `define` that have been assigned to. */
  readonly overwritten = new Set<string>()
  /** Work for once the entry has run. */
  readonly later: (() => void)[] = []
  /** The names of the cells whose value hangs on the order of loading, by the file that owns them. */
  contested = new Map<string, Map<string, Unknown>>()
  /** Whether unknown code may have changed the disk. */
  isDiskInDoubt = false
  /** Whether an import has waited, which lets the next ones overtake it. */
  hasWaited = false

  readonly #realm: Realm
  /** Finished, self-contained modules. A read gets them as they were, since the journal undoes what it does to them. */
  readonly #kept = new Map<string, Module>()
  /** The packages that some value has depended on, and with them those that are read because they can reach these. */
  readonly #needed = new Set<string>()
  readonly #wanted = new Set<string>()
  readonly #guesses = new Map<string, number>()
  #entry = ''
  #home: string | undefined

  constructor(realm: Realm) {
    this.#realm = realm
  }

  beginRead({ file }: ReadRequest): void {
    this.#entry = file
    this.#home = packageFolderOf(file)
    this.contested = new Map()
  }

  beginAttempt(): void {
    for (const collection of [this.loaded, this.overwritten, this.#guesses]) collection.clear()
    this.later.length = 0
    this.isDiskInDoubt = this.hasWaited = false
  }

  /** Lets go of what no other plugin is likely to import: the entry, and the folder that it is the index of. */
  endRead(): void {
    const entry = this.#entry
    const folder = nameOf(entry).startsWith('index.') && !this.#home ? folderOf(entry) : undefined
    for (const file of this.loaded.keys()) {
      if (file !== entry && !(folder && isInside(folder, file))) continue
      this.sources.delete(file)
      this.#kept.delete(file)
    }
    this.loaded.clear()
  }

  /** `isForEffect`: nothing is taken from it, so it is there for what its run does. */
  find(specifier: string, importer: string, by: 'import' | 'require', isForEffect = false): Target {
    const realm = this.#realm
    const found = realm.files.resolve(specifier, importer, by)
    if (found.type === 'builtin') {
      const known = realm.findIntrinsic(`node:${found.name}`)
      return known ?? realm.unknown(`\`node:${found.name}\` is only known at run time`)
    }
    if (found.type === 'missing') {
      const at = realm.here()
      const failure = { type: 'file', message: `${JSON.stringify(specifier)} can't be found.`, at } as const
      return new Unknown({ reason: `${JSON.stringify(specifier)} can't be found`, at, failure })
    }
    const { file, suffix } = found
    if (suffix || !(isScript(file) || file.endsWith('.json'))) {
      return realm.unknown('only the bundler knows what this file gives').with({ code: 'asset' })
    }
    const folder = file.endsWith('.json') ? undefined : packageFolderOf(file)
    if (!folder || folder === this.#home || folder === packageFolderOf(importer)) return this.open(file)
    if (isForEffect) this.need([folder])
    if (this.#wanted.has(folder)) return this.open(file)
    realm.era.module.skipped.set(folder, file)
    return realm.unknown(`the package \`${packageNameAt(folder)}\` isn't read`).with({ unread: [folder] })
  }

  /** The module of a file, ready to run if it hasn't. */
  open(file: string): Module | Unknown {
    const module = this.loaded.get(file) ?? this.#reuse(file) ?? link(this.#realm, file)
    if (module instanceof Module) this.#realm.era.module.dependencies.add(module)
    return module
  }

  #reuse(file: string): Module | undefined {
    const kept = this.#kept.get(file)
    if (!kept || this.contested.size > 0 || this.#realm.journal.dirty.has(this.#realm.world)) return undefined
    const all = this.#withDependencies(kept)
    for (const module of all) {
      if ((this.loaded.get(module.file) ?? this.#kept.get(module.file)) !== module) return undefined
      if (this.#realm.journal.dirty.has(module)) return undefined
      for (const folder of module.skipped.keys())
        if (this.#wanted.has(folder) || folder === this.#home) return undefined
    }
    for (const module of all) {
      if (this.loaded.has(module.file)) continue
      this.loaded.set(module.file, module)
      for (const inputs of module.inputs) this.#realm.files.dependOn(inputs)
    }
    return kept
  }

  #withDependencies(module: Module): Set<Module> {
    const all = new Set([module])
    for (const { dependencies } of all) for (const dependency of dependencies) all.add(dependency)
    return all
  }

  /** Keeps a module whose run has ended, if any other read would have got the same from running it. */
  finish(module: Module): void {
    const { journal, world } = this.#realm
    module.isSelfContained &&=
      !module.thrown && [...module.dependencies].every((one) => one.status === 'done' && one.isSelfContained)
    if (module.isSelfContained && journal.dirty.size > 0) {
      module.isSelfContained = [world, ...this.#withDependencies(module)].every((one) => !journal.dirty.has(one))
    }
    if (module.isSelfContained && this.contested.size === 0) this.#kept.set(module.file, module)
  }

  overwrite(name: string): void {
    this.overwritten.add(name)
    this.#realm.journal.write(this.#realm.intrinsic('globalThis'))
  }

  noteWait(): void {
    if (this.#realm.era.module.file !== this.#entry) this.hasWaited = true
  }

  /** From now on these packages are read. If one has been left unread already, the read starts again. */
  need(folders: readonly string[]): void {
    const added = folders.filter((folder) => !this.#wanted.has(folder))
    for (const folder of folders) for (const set of [this.#needed, this.#wanted]) set.add(folder)
    if (added.some((folder) => this.#skippedFile(folder))) throw new Restart()
  }

  #skippedFile(folder: string): string | undefined {
    for (const { skipped } of [this.#realm.era.module, ...this.loaded.values()]) {
      if (skipped.has(folder)) return skipped.get(folder)
    }
    return undefined
  }

  #lightOnes(folders: readonly string[]): string[] {
    return folders.filter((folder) => {
      const file = this.#wanted.has(folder) ? undefined : this.#skippedFile(folder)
      return file !== undefined && !isHeavy(this.#realm.files, file)
    })
  }

  /** Reads the packages that a result is unknown for, and then those that can reach the ones that were needed. */
  needFor(unread: ReadonlySet<string>): void {
    // A heavy package may well turn out to be no longer needed once the light ones are read.
    this.need(this.#lightOnes([...unread]))
    this.need([...unread])
    const own = [...this.loaded.values()].filter(
      ({ file, skipped }) => skipped.size > 0 && packageFolderOf(file) === this.#home,
    )
    if (own.length === 0) return
    const { files } = this.#realm
    const used = new Set([...this.loaded.keys()].map(packageFolderOf))
    const names = new Set([...this.#needed].filter((folder) => used.has(folder)).map(packageNameAt))
    for (const file of this.loaded.keys()) {
      const name = packageFolderOf(file) === this.#home ? files.packageOf(file)?.manifest.name : undefined
      if (typeof name === 'string') names.add(name)
    }
    const skipped = new Set(own.flatMap((module) => [...module.skipped.keys()]))
    const reaching = [...skipped].filter((folder) => !this.#wanted.has(folder) && mayImport(files, folder, names))
    for (const folder of reaching) this.#wanted.add(folder)
    if (reaching.length > 0) throw new Restart()
  }

  /** Published code hands its objects to another package to build its exports, so that one is read without delay. */
  weighCall(callee: Unknown, given: readonly Value[]): void {
    if (callee.unread.length === 0 || !packageFolderOf(this.#realm.file) || !given.some(leadsToObjects)) return
    this.need(this.#lightOnes(callee.unread))
  }

  /** Past some point, reading a package is cheaper than working out the worst that it could do. */
  weighGuess(cause: Unknown, characters: number): void {
    for (const folder of cause.unread) {
      const before = this.#guesses.get(folder) ?? 0
      this.#guesses.set(folder, before + characters)
      if (before <= GUESS_BUDGET && before + characters > GUESS_BUDGET) this.need(this.#lightOnes([folder]))
    }
  }
}
