/** A stretch of one file. The path is absolute, with forward slashes; the offsets count UTF-16 units of `Files.read`. */
export interface Span {
  readonly file: string
  readonly start: number
  readonly end: number
}

export type FileText =
  | { readonly type: 'text'; readonly text: string }
  | { readonly type: 'missing' }
  | { readonly type: 'too-large'; readonly bytes: number; readonly limit: number }
  | { readonly type: 'failed'; readonly reason: string }

export type Resolution =
  /** `file` is a real path. `suffix` is the specifier's `?query` or `#fragment`, or `''`. */
  | { readonly type: 'file'; readonly file: string; readonly suffix: string }
  /** `name` has no `node:` prefix. */
  | { readonly type: 'builtin'; readonly name: string }
  | { readonly type: 'missing'; readonly reason: string }

export interface FolderEntry {
  readonly name: string
  /** Of the target, for a link. A link that leads nowhere, or in a circle, is `broken`. */
  readonly type: 'file' | 'folder' | 'broken'
  readonly isLink: boolean
}

/** A package.json and the folder that holds it. */
export interface Package {
  readonly folder: string
  readonly manifest: Readonly<Record<string, unknown>>
}

/** What a tsconfig changes about the way that a file runs. */
export interface TypeScriptRules {
  /** Whether a class's fields are defined, as in JavaScript. If not, they are assigned. */
  readonly definesFields: boolean
  readonly keepsUnusedImports: boolean
}

/**
 * The only way to the disk for the reader and the compiler. It remembers each answer for one compile, so asking twice
 * is cheap, and it records each question, which makes the cache key and the watch list.
 */
export interface Files {
  /** The text has no byte order mark. */
  read(file: string): FileText
  /** Sorted by code point. Nothing if the path is no folder. */
  list(folder: string): readonly FolderEntry[] | undefined
  /** Nothing if the path leads nowhere. */
  realPath(path: string): string | undefined
  /** As the bundler will: aliases, tsconfig paths, export conditions, `.js` for `.ts`. */
  resolve(specifier: string, importer: string, by: 'import' | 'require'): Resolution
  typeScriptRulesOf(file: string): TypeScriptRules
  /** The nearest package.json at or above a file's folder that parses. */
  packageOf(file: string): Package | undefined
  /**
   * Runs `work`, and gives the questions that it asked. Whoever keeps a result for another caller passes these to
   * `dependOn` at each reuse, or that caller's cache entry would miss a change.
   */
  track<T>(work: () => T): Tracked<T>
  dependOn(inputs: Inputs): void
}

/** The keys of questions put to `Files`. */
export type Inputs = ReadonlySet<string>

/** A result, and all that it was learnt from. */
export interface Tracked<T> {
  readonly value: T
  readonly inputs: Inputs
}

/** Does the work once for each path, and makes every caller depend on what it asked. */
export function perFile<T>(files: Pick<Files, 'track' | 'dependOn'>, work: (path: string) => T): (path: string) => T {
  const done = new Map<string, Tracked<T>>()
  return (path) => {
    let result = done.get(path)
    if (result) files.dependOn(result.inputs)
    else done.set(path, (result = files.track(() => work(path))))
    return result.value
  }
}
