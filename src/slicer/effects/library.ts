import type { Files } from '../../shared/files.ts'
import { installedFolderOf, isScript } from '../../shared/paths.ts'
import { parse } from '../../syntax/parse.ts'
import { type Binding, type Link, type Outline, outlineOf } from '../outline.ts'
import { exposuresByImporters } from './importers.ts'
import { Module } from './modules.ts'
import type { Exposure } from './values.ts'

/** Outlines by file, which one compile's plugins share. Nothing for a file that is no ES module. */
export type Outlines = Map<string, Outline | undefined>

export interface Project {
  readonly root: string
  readonly files: Files
  readonly outlines: Outlines
}

/** The project's modules, opened as far as the one being cut depends on them. */
export class Library {
  /** How deep evaluation is, over all modules. */
  depth = 0
  /** The module that is being cut. */
  readonly entry: Module
  private exposures: Map<Binding, Exposure[]> | undefined
  private readonly root: string
  private readonly files: Files
  private readonly outlines: Outlines
  private readonly modules = new Map<string, Module | undefined>()
  private readonly quiet = new Map<string, boolean>()

  constructor({ root, files, outlines }: Project, file: string, text: string, outline: Outline) {
    this.entry = new Module(file, text, outline, this)
    this.root = root
    this.files = files
    this.outlines = outlines
  }

  /** Nothing for a package, an asset or CommonJS. */
  open(link: Link, importer: string): Module | undefined {
    const target = this.files.resolve(link.source.value, importer, 'import')
    if (target.type !== 'file' || target.suffix || !isScript(target.file)) return undefined
    if (installedFolderOf(this.root, target.file)) return undefined
    if (!this.modules.has(target.file)) this.modules.set(target.file, this.load(target.file))
    return this.modules.get(target.file)
  }

  /** What other modules may do to a binding. Whoever imports the entry gets it only once all of it has run. */
  importersExposures(owner: Module, binding: Binding): readonly Exposure[] {
    if (owner === this.entry) return []
    this.exposures ??= exposuresByImporters(this.entry)
    return this.exposures.get(binding) ?? []
  }

  /** Whether loading a module is known to do nothing, so that it can't matter when that happens. */
  isQuiet(link: Link, importer: string): boolean {
    const target = this.files.resolve(link.source.value, importer, 'import')
    if (target.type !== 'file') return target.type === 'builtin'
    const { file } = target
    if (file.endsWith('.json') || this.files.packageOf(file)?.manifest.sideEffects === false) return true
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

  private load(file: string): Module | undefined {
    const content = this.files.read(file)
    if (content.type !== 'text') return undefined
    if (!this.outlines.has(file)) {
      const parsed = parse(file, content.text)
      this.outlines.set(file, !parsed.problem && parsed.hasModuleSyntax ? outlineOf(parsed.program.body) : undefined)
    }
    const outline = this.outlines.get(file)
    return outline && new Module(file, content.text, outline, this)
  }
}
