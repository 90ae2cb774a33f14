import type { Span } from '../shared/files.ts'

/** What the reader saw once a module had run: plain data, with places. `at` is where the value was made. */
export type Seen = SeenPrimitive | SeenObject | SeenArray | SeenCode | SeenExotic | SeenCycle | SeenUnknown | Unexamined

export interface SeenPrimitive {
  readonly type: 'primitive'
  readonly value: undefined | null | boolean | number | string | bigint
}

export interface SeenObject {
  readonly type: 'object'
  readonly at: Span
  /** Own enumerable string keys in their order, then the inherited or hidden ones that the demand names. */
  readonly members: ReadonlyMap<string, Member>
  /** Why there may be more keys. */
  readonly more?: SeenUnknown
  /** Whether its prototype is something other than `Object.prototype` or null. */
  readonly isInstance: boolean
}

export interface Member {
  readonly value: Seen
  /** The key, where it was last written. A spread or a copy keeps the place of the original. */
  readonly keyAt: Span
  /** The expression that was written there. */
  readonly valueAt: Span
}

export interface SeenArray {
  readonly type: 'array'
  readonly at: Span
  /** A hole is `undefined`. */
  readonly items: readonly { readonly value: Seen; readonly valueAt: Span }[]
  /** Whether it has properties beside its items, as the result of a match has. */
  readonly hasNames?: boolean
}

export interface SeenCode {
  readonly type: 'code'
  readonly at: Span
  /** An `asset` is an import of a file that is no script, such as a component, a style or an image. */
  readonly form: 'function' | 'class' | 'asset' | 'jsx'
  /** The own properties of a function that the demand's `keys` name. */
  readonly members?: ReadonlyMap<string, Member>
}

/** A known value that JSON has no form for: a RegExp, a Map, a Set, a Date, a URL, a symbol. */
export interface SeenExotic {
  readonly type: 'exotic'
  readonly at: Span
  /** Such as `RegExp`. */
  readonly name: string
  /** An expression that gives an equal value. */
  readonly source?: string
}

/** An object met again inside itself. */
export interface SeenCycle {
  readonly type: 'cycle'
}

export interface SeenUnknown {
  readonly type: 'unknown'
  /** A clause for the user, with no full stop: `the environment is only known at run time`. */
  readonly reason: string
  /** Where knowledge was lost. */
  readonly at: Span
  /** How it got from there to here, at most one step a statement. */
  readonly chain: readonly { readonly message: string; readonly at: Span }[]
  /** It is known to be no function and no object. */
  readonly isPrimitive?: boolean
  /** A limit, a syntax error in another file, or an import that can only fail. */
  readonly failure?: ReadFailure
}

/** A value that is there, and that the demand didn't ask about. */
export interface Unexamined {
  readonly type: 'unexamined'
}

/** How much of a value is needed. What isn't needed is never worked out, and the imports behind it stay unread. */
export type Demand =
  /** All of it. */
  | 'all'
  /** Its `type` alone: an object or an array comes with no members. */
  | 'type'
  /** Nothing: `Unexamined`, unless the value is at hand and is a primitive. */
  | 'nothing'
  /** For an object, these keys, own or inherited, and `rest` for its other keys. For anything else, as `type`. */
  | { readonly keys?: ReadonlyMap<string, Demand>; readonly rest: Demand }

export interface ReadFailure {
  /** `throws`: running the module is certain to throw. `file`: it is missing or can't be opened. */
  readonly type: 'syntax' | 'limit' | 'throws' | 'file' | 'export'
  /** A sentence for the user. */
  readonly message: string
  readonly at: Span
  /** The import that leads to no file, if that is the failure. */
  readonly specifier?: string
}

/** A write, during one read, to state that belongs to a module which other reads may share. Plain data. */
export interface SharedWrite {
  /** The module whose state it is. */
  readonly owner: string
  /** Names the variable or object, alike in every process. */
  readonly target: string
  /** The module whose run made the write. It runs once, so the write is foreign only to a read that doesn't load it. */
  readonly by: string
  readonly at: Span
}

export interface ReadRequest {
  /** A real path. */
  readonly file: string
  readonly demand: Demand
  /** If the export is a function, call it with no arguments and look at its result. */
  readonly callExport?: boolean
  /** What other modules do to shared state. They may load before or after this one, so that state is unknown. */
  readonly foreignWrites?: readonly SharedWrite[]
  /** The installed packages that other reads have claimed, by folder. They are read here too, while that is cheap. */
  readonly claimed?: ReadonlyMap<string, Interest>
}

/** Why a package is read. Each reason is stronger than the last: `modules/interests.ts` names them. */
export type Interest = 1 | 2 | 3

/** How a read dealt with installed packages, by folder. */
export interface PackageUse {
  /** Those that it needed: always as sources, and for all to read if that wasn't costly and nobody had claimed them. */
  readonly claims: readonly (readonly [folder: string, interest: Interest])[]
  /** The claimed ones that it read. */
  readonly read: readonly string[]
  readonly unread: readonly string[]
}

/** `packages` is missing where it met none. */
export type Reading = Finding & { readonly packages?: PackageUse }

export type Finding =
  | { readonly type: 'failed'; readonly failure: ReadFailure }
  | {
      readonly type: 'read'
      /** The default export; `module.exports`, or its `default` under `__esModule`; or else the named exports. */
      readonly value: Seen
      readonly exportForm: 'default' | 'commonjs' | 'commonjs-default' | 'named'
      /** The exporting statement, or the start of the file. */
      readonly exportAt: Span
      /** The module whose run made the exported value. For a re-export it isn't the file that was asked for. */
      readonly origin: string
      /** Whether `callExport` made a call. */
      readonly wasCalled: boolean
      /** The size of `value`, as the limit on it counts. */
      readonly parts: number
      /** The modules that were run, or reused, for this reading. */
      readonly modules: readonly string[]
      readonly sharedWrites: readonly SharedWrite[]
    }

export interface ReaderOptions {
  /** A dotted name to the source text that replaces it, as in esbuild. */
  readonly define: Readonly<Record<string, string>>
  /**
   * Whether Node loads the source in place. Then `__dirname` and `import.meta.url` are its own, and the files beside it
   * and Node's globals are there. A bundle moves the code, so all those are unknown in one.
   */
  readonly keepsPaths: boolean
  /** Whether a bundler will have the code, and may rename its functions and classes. */
  readonly mayRename?: boolean
}

/** Lives for one compile. Each read starts from the state that the module would find if it were loaded first. */
export interface Reader {
  read(request: ReadRequest): Reading
  /** Names the files of the next reads. It changes no result, and saves time. */
  expect(files: readonly string[]): void
}
