import picomatch from 'picomatch'
import type { Files, Package } from '../../shared/files.ts'
import { fromRoot, installedFolderOf, isScript } from '../../shared/paths.ts'
import type { Import } from '../../syntax/imports.ts'
import { parse } from '../../syntax/parse.ts'
import { type Binding, type Link, type Outline, outlineOf } from '../outline.ts'
import { exposuresByImporters } from './importers.ts'
import { Module } from './modules.ts'
import { ESCAPE, type Exposure } from './values.ts'

/** Outlines by file, which one compile's plugins share. Nothing for a file that is no ES module. */
export type Outlines = Map<string, Outline | undefined>

export interface Project {
  readonly root: string
  readonly files: Files
  readonly outlines: Outlines
  readonly importsOf: (file: string) => readonly Import[]
  /** Packages are large, so they are opened only for a question that is worth it. */
  readonly opensPackages?: boolean
}

/** The project's modules, opened as far as the one being cut depends on them. */
export class Library {
  /** How deep evaluation is, over all modules. */
  depth = 0
  /** The module that is being cut. */
  readonly entry: Module
  readonly project: Project
  private exposures: Map<Binding, Exposure[]> | undefined
  private wider: Library | undefined
  private readonly modules = new Map<string, Module | undefined>()
  private readonly quiet = new Map<string, boolean>()

  constructor(project: Project, file: string, text: string, outline: Outline) {
    this.entry = new Module(file, text, outline, this)
    this.project = project
  }

  /** The entry again, in a library that looks into packages too. */
  entryWithPackages(): Module {
    const { file, text, outline } = this.entry
    return (this.wider ??= new Library({ ...this.project, opensPackages: true }, file, text, outline)).entry
  }

  /** Nothing for a package, an asset or CommonJS. */
  open(link: Link, importer: string): Module | undefined {
    const file = this.scriptBehind(link, importer)
    return file ? this.moduleAt(file) : undefined
  }

  moduleAt(file: string): Module | undefined {
    return this.modules.getOrInsertComputed(file, () => this.load(file))
  }

  /** Far cheaper than opening the module. */
  importsAnything(link: Link, importer: string): boolean {
    const file = this.scriptBehind(link, importer)
    return file !== undefined && this.project.importsOf(file).length > 0
  }

  /** What other modules may do to a binding. Whoever imports the entry gets it only once all of it has run. */
  importersExposures(owner: Module, binding: Binding): readonly Exposure[] {
    if (owner === this.entry) return []
    // Finding out would take every module of every package.
    if (this.project.opensPackages) return [ESCAPE]
    this.exposures ??= exposuresByImporters(this.entry)
    return this.exposures.get(binding) ?? []
  }

  /** Whether loading a module is known to do nothing, so that it can't matter when that happens. */
  isQuiet(link: Link, importer: string): boolean {
    if (this.isSaidToBeQuiet(link, importer)) return true
    const file = this.scriptBehind(link, importer)
    if (!file) return false
    if (!this.quiet.has(file)) {
      this.quiet.set(file, false)
      const module = this.open(link, importer)
      const isQuiet =
        module?.outline.items.every((item) => module.effectOf(item) === 'none') &&
        module.outline.links.every((next) => this.isQuiet(next, file))
      this.quiet.set(file, isQuiet ?? false)
    }
    return this.quiet.get(file)!
  }

  /** The part of `isQuiet` that needs no look inside. */
  isSaidToBeQuiet(link: Link, importer: string): boolean {
    const { files } = this.project
    const target = files.resolve(link.source.value, importer, 'import')
    if (target.type !== 'file') return target.type === 'builtin'
    return target.file.endsWith('.json') || deniesEffects(target.file, files.packageOf(target.file))
  }

  private scriptBehind({ source }: Link, importer: string): string | undefined {
    const target = this.project.files.resolve(source.value, importer, 'import')
    if (target.type !== 'file' || target.suffix || !isScript(target.file)) return undefined
    return !this.project.opensPackages && installedFolderOf(this.project.root, target.file) ? undefined : target.file
  }

  private load(file: string): Module | undefined {
    const content = this.project.files.read(file)
    if (content.type !== 'text') return undefined
    if (!this.project.outlines.has(file)) {
      const parsed = parse(file, content.text)
      this.project.outlines.set(
        file,
        !parsed.problem && parsed.hasModuleSyntax ? outlineOf(parsed.program.body) : undefined,
      )
    }
    const outline = this.project.outlines.get(file)
    return outline && new Module(file, content.text, outline, this)
  }
}

/** As bundlers read `sideEffects`: it lists the files that have some, and a pattern with no slash is a file's name. */
function deniesEffects(file: string, owner: Package | undefined): boolean {
  const listed = owner?.manifest.sideEffects
  if (!Array.isArray(listed)) return listed === false
  const patterns = listed
    .filter(Boolean)
    .map(String)
    .map((glob) => (glob.includes('/') ? glob : `**/${glob}`))
  return !picomatch(patterns, { dot: true })(fromRoot(owner!.folder, file))
}
