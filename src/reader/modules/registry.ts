import { folderOf, isInside, isScript, nameOf, packageNameAt } from '../../shared/paths.ts'
import { Unknown } from '../heap/unknown.ts'
import type { Realm } from '../realm.ts'
import { ByFile } from './by-file.ts'
import { KeptModules } from './kept.ts'
import { link } from './link.ts'
import { Module, type Target, withDependencies } from './module.ts'
import { packageFolderOf, Packages } from './packages.ts'
import type { RequireCache } from './require-cache.ts'
import { Sources } from './sources.ts'

const DISK_WRITERS = new Set(['fs/promises', 'child_process', 'worker_threads'])

/**
 * Finds modules, and knows which ones a read has loaded. What belongs to one read is replaced and never cleared: the
 * engine keeps what a cleared Map held alive until its next full collection.
 */
export class Registry {
  readonly packages: Packages
  readonly kept: KeptModules
  readonly sources: Sources
  /** Where the imports that TypeScript erases start, by file. Compilers differ on some. */
  readonly erased = new Map<string, Map<number, 'always' | 'sometimes'>>()

  // These are about one read.
  entry = ''
  /** The folder that the entry is the index of. */
  #folder: string | undefined
  /** The names of the cells whose value hangs on the order of loading, by the file that owns them. */
  contested: Map<string, Map<string, Unknown>> | undefined

  // These are about one attempt at it.
  loaded = new Map<string, Module>()
  /** The modules that have run, in the order in which they ended. */
  finished: Module[] = []
  /** The names under `define` that have been assigned to. */
  overwritten: string[] = []
  /** Work for once the entry has run. */
  later: (() => void)[] = []
  /** How many modules had ended when an import first waited, and let the next ones overtake it. */
  firstWait: number | undefined
  /** Whether unknown code may have changed the disk. */
  isDiskInDoubt = false
  requireCache: RequireCache | undefined

  readonly #realm: Realm

  constructor(realm: Realm) {
    this.#realm = realm
    this.packages = new Packages(realm.files, realm)
    this.sources = new Sources(realm.files, new ByFile((file) => this.isPrivate(file)))
    this.kept = new KeptModules(realm, new ByFile((file) => this.isPrivate(file)))
  }

  beginRead(entry: string): void {
    this.entry = entry
    this.#folder = nameOf(entry).startsWith('index.') && !packageFolderOf(entry) ? folderOf(entry) : undefined
    this.contested = undefined
    this.sources.forgetPrivate()
    this.kept.modules.forgetPrivate()
  }

  beginAttempt(): void {
    this.loaded = new Map()
    this.finished = []
    this.overwritten = []
    this.later = []
    this.firstWait = undefined
    this.isDiskInDoubt = false
    this.requireCache = undefined
    this.packages.beginAttempt()
  }

  isPrivate(file: string): boolean {
    return file === this.entry || (this.#folder !== undefined && isInside(this.#folder, file))
  }

  find(specifier: string, importer: string, by: 'import' | 'require', isForEffect = false): Target {
    const realm = this.#realm
    const found = realm.files.resolve(specifier, importer, by)
    if (found.type === 'builtin') {
      const { name } = found
      if (DISK_WRITERS.has(name)) this.doubtDisk()
      return realm.findIntrinsic(`node:${name}`) ?? realm.unknown(`\`node:${name}\` is only known at run time`)
    }
    if (found.type === 'missing') {
      const [reason, at] = [`${JSON.stringify(specifier)} can't be found`, realm.here()]
      return new Unknown({ reason, at, failure: { type: 'file', message: `${reason}.`, at, specifier } })
    }
    const { file, suffix } = found
    if (suffix || !(isScript(file) || file.endsWith('.json'))) {
      return realm.unknown('only the bundler knows what this file gives').with({ code: 'asset' })
    }
    const skip = this.packages.skip(file, importer, isForEffect)
    if (!skip) return this.open(file)
    realm.era.module.skips.push(skip)
    const reason = `the package \`${packageNameAt(skip.folder)}\` isn't read`
    return new Unknown({ reason, at: realm.here(), isUnread: true }, { unread: [skip.folder] })
  }

  /** The module of a file, ready to run if it hasn't. */
  open(file: string): Module | Unknown {
    const module = this.loaded.get(file) ?? this.kept.reuse(file) ?? link(this.#realm, file)
    if (!(module instanceof Module)) return module
    const { era, journal } = this.#realm
    era.module.dependencies.add(module)
    // Whoever took the importer over would get a group's writes for certain, though it may never be loaded.
    if (journal.doubtedSince !== undefined && [...withDependencies(module)].some(({ head }) => head))
      era.module.isRestless = true
    return module
  }

  add(module: Module): void {
    this.loaded.set(module.file, module)
    this.packages.noteLoaded(module.file)
  }

  /** The running code is there to change this value, or whatever gave it. */
  noteChangeTo({ unread }: Unknown): void {
    const { skips } = this.#realm.era.module
    for (const folder of unread) {
      if (skips.some((skip) => skip.isChanged && skip.folder === folder)) continue
      const changed = this.packages.noteChange(folder, this.#realm.file)
      if (changed) skips.push(changed)
    }
  }

  doubtDisk(): void {
    this.isDiskInDoubt = true
    this.#realm.era.module.isRestless = true
  }

  overwrite(name: string): void {
    this.overwritten.push(name)
    this.#realm.journal.write(this.#realm.intrinsic('globalThis'))
  }
}
