import type { Alias, Config, Transpiler } from '../compiler/config.ts'
import type { Model } from '../compiler/model.ts'
import type { Side } from '../contract/events.ts'
import type { Diagnostic } from '../diagnostics/diagnostic.ts'
import type { Problem } from '../diagnostics/problem.ts'
import type { Resolution } from '../shared/files.ts'
import type { Standing } from './trust/index.ts'

/** What the bundler or tool that runs us knows. */
export interface Surroundings {
  readonly root: string
  /** A bundler does as its own settings say, so they win over the config's. A tool's are only defaults. */
  readonly isBundler?: boolean
  /** `both` is for tools that show everything. Without a side, a contract that uses `only` is refused. */
  readonly side?: Side | 'both'
  readonly define?: Readonly<Record<string, string>>
  readonly alias?: readonly Alias[]
  /** Export conditions, less `import` and `require`. By default those of the side. */
  readonly conditions?: readonly string[]
  /** Fields of package.json that name an entry, in order. By default those of the side. */
  readonly mainFields?: readonly string[]
  /** The endings to try on an import that has none, in order. */
  readonly extensions?: readonly string[]
  /** The endings to try in place of one that is written. */
  readonly extensionAlias?: Readonly<Record<string, string[]>>
  /** What compiles its TypeScript. Any other is taken to do as `tsc` does. */
  readonly transpiler?: Transpiler
  /** Whether to follow each plugin's imports to fill its `files`. A client build never does. */
  readonly listsSources?: boolean
}

export interface Findings {
  /** Sorted by file, line and column. */
  readonly diagnostics: readonly Diagnostic[]
  /** The diagnostics of one severity, or all, as text with code frames. */
  render(options?: { readonly color?: boolean; readonly severity?: Diagnostic['severity'] }): string
}

interface BuildBase extends Findings {
  /** What diagnostics' files are relative to. */
  readonly root: string
  readonly problems: readonly Problem[]
  /** The installed packages and marked folders that plugins came in, each held against the lock. */
  readonly standings: readonly Standing[]
  watched(): WatchList
  importsByName(): ImportByName[]
}

/** An import of a package or an alias, whose target was read or could not be found. */
export interface ImportByName {
  /** Of its question in the record. */
  readonly key: string
  readonly specifier: string
  readonly importer: string
  /** Whether it is the table's own `import()` of an installed plugin. */
  readonly isPlugin: boolean
  readonly by: 'import' | 'require'
  readonly file: string | undefined
  readonly isDetour: boolean
}

/** Where a bundler said that an import leads, against our own resolver. */
export type Detour = Exclude<Resolution, { type: 'builtin' }>

/** What a bundler makes of an import. */
export type Destination =
  /** `id` is a file's path, or anything else for a module that is made up. */
  | { readonly type: 'bundled'; readonly id: string }
  /** The bundle will import or require `id` when it runs. */
  | { readonly type: 'external'; readonly id: string; readonly by: 'import' | 'require' }

/** Gives nothing where the bundler can't say. `hasStandIn` is whether only the config has an alias for it. */
export type AskBundler = (question: ImportByName, hasStandIn: boolean) => Promise<Destination | undefined>

/** What may change a build. */
export interface WatchList {
  readonly files: readonly string[]
  /** Their entries matter, and nothing deeper. */
  readonly folders: readonly string[]
  /** Files and folders that would matter if they appeared. */
  readonly missing: readonly string[]
}

export interface GoodBuild extends BuildBase {
  readonly ok: true
  readonly config: Config
  readonly model: Model
  /** The model with nothing left out for its side. */
  bothSides(): Model
  /** The text of the d.ts, which is the same for both sides. */
  types(): Promise<string>
}

export interface FailedBuild extends BuildBase {
  readonly ok: false
  /** Nothing if the config itself is at fault. */
  readonly config?: Config
  /** With stubs for broken plugins: fit to explain, never to emit. */
  readonly model?: Model
}

export type Build = GoodBuild | FailedBuild

/** Compiles one registry for one side, again and again, reading only what changed. */
export interface Builder {
  /** The config alone, for who must know the `id` before the first build. Nothing if it is at fault. */
  config(): Promise<Config | undefined>
  /**
   * Gives the same `Build` as last time where nothing changed. Calls run one at a time. A watcher that has seen every
   * change passes the paths, which spares looking at the rest of the disk.
   */
  build(changed?: Iterable<string>): Promise<Build>
  /** The last build, made again if it read other files than the bundler resolves. */
  confirm(ask: AskBundler): Promise<Build>
  /** Whether the bundler resolves these imports as an earlier build took them. */
  agrees(ask: AskBundler, imports: readonly ImportByName[]): Promise<boolean>
  /** Writes the cache, under `savesLate`. Call it before `remember`. */
  save(): Promise<void>
  /** What an earlier process made of its build, if a build would now be the same. Ask just before the first one. */
  recall(request: Request): Promise<Buffer | undefined>
  /** Keeps what was made of the first build, where the record and the config are all that it depends on. */
  remember(request: Request, answer: Uint8Array): void
}

/** One answer is kept for each name. `details` is all else that it depends on, as JSON. */
export interface Request {
  readonly name: string
  readonly details?: unknown
}

export interface BuilderSettings {
  /** Whether a good build writes the d.ts. */
  readonly writesTypes?: boolean
  /** Whether a good build leaves writing the cache to `save`, for a caller that will have time to spare. */
  readonly savesLate?: boolean
  /** Whether an inline config may stand beside a config file, which is then ignored. */
  readonly ignoresConfigFile?: boolean
  /** In place of a config: a host's contract, and the plugins to hold against it, by default the package's own. */
  readonly contract?: { readonly specifier: string; readonly plugins?: readonly string[] }
  readonly onProgress?: (done: number, total: number) => void
}
