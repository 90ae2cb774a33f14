import type {
  ExportAllDeclaration,
  ExportNamedDeclaration,
  ImportDeclaration,
  Node,
  Program,
  StringLiteral,
} from 'oxc-parser'
import type { Span } from '../../shared/files.ts'
import type { Exit } from '../doubt/exit.ts'
import type { Cell, Era } from '../heap/cell.ts'
import type { Obj } from '../heap/object.ts'
import type { Binding, Scope } from '../heap/scope.ts'
import type { Unknown } from '../heap/unknown.ts'
import { packageFolderOf, type Skip } from './packages.ts'

/** What a specifier leads to: a module, one of Node's own, or something that isn't read. */
export type Target = Module | Obj | Unknown

/** A statement that loads another module. */
export type Import = (ImportDeclaration | ExportAllDeclaration | ExportNamedDeclaration) & { source: StringLiteral }

/** One run of one file. It owns every cell that is made during that run. */
export class Module {
  readonly file: string
  readonly isInstalled: boolean
  /** The era of its run while nothing is in doubt. */
  readonly era: Era = { module: this, isTentative: false, serial: 0 }
  status: 'new' | 'running' | 'done' = 'new'
  program: Program | undefined
  scope: Scope | undefined
  /** CommonJS's `module`. A JSON file has one too, and an ES module has none. */
  commonJs: Obj | undefined
  readonly imports: Import[] = []
  readonly exports = new Map<string, () => Binding>()
  /** The specifiers of its `export *` statements. */
  readonly stars: string[] = []
  readonly targets = new Map<string, Target>()
  exportAt: Span | undefined
  namespace: Obj | undefined
  markedNamespace: Obj | undefined
  meta: Obj | undefined
  templates: Map<Node, Obj> | undefined

  /** What its run threw. */
  thrown: Exit | undefined
  /** Why its run may throw. */
  mayThrow: Unknown | undefined
  /** The modules that its run loaded. */
  readonly dependencies = new Set<Module>()
  readonly skips: Skip[] = []
  /** The questions that it put to the disk. */
  inputs: Set<string> | undefined
  /** Once it is kept: itself and all that it depends on. */
  closure: ReadonlySet<Module> | undefined
  /** Whether it changed nothing outside itself, and saw nothing that another had changed. */
  isSelfContained = true
  /** Whether its run left a mark on the read itself, such as work for later, which reusing it wouldn't. */
  isRestless = false
  /** If it was loaded on a path that may not be taken, the serial of the era in which that doubt began. */
  doubtedSince: number | undefined
  /** And whether it then imported a module that was still running. */
  isInCycle = false
  /** The latest serial at which another module changed it. */
  changedIn = 0
  /** The module whose run, which changed this one, is kept together with it. */
  head: Module | undefined
  /** The other modules' cells that it changed, each with the first place where. */
  writes: Map<Cell, Span> | undefined
  /** The same, with what its imports changed. It is kept only for a module whose moment of running is in doubt. */
  wrote: Set<Cell> | undefined
  /** Its cells. They are listed only if another read changes some of them. */
  made: Cell[] | undefined

  constructor(file: string) {
    this.file = file
    this.isInstalled = packageFolderOf(file) !== undefined
  }
}

export function withDependencies(module: Module): Set<Module> {
  const all = new Set([module])
  for (const { dependencies } of all) for (const dependency of dependencies) all.add(dependency)
  return all
}
