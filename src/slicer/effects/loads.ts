import { installedFolderOf, isScript } from '../../shared/paths.ts'
import type { Import } from '../../syntax/imports.ts'
import type { Link } from '../outline.ts'
import type { Library } from './library.ts'

/** Stands for whatever an import that can't be resolved leads to. */
const UNRESOLVED = '\0'
/** Stands for all of Node's own modules. They import nothing of the project, but hold state, such as the environment. */
const BUILTIN = '\0node'

const DATA = /\.(?:json|svg|png|jpe?g|gif|webp|avif|ico|woff2?|txt)$/

export const isStyle = (name: string): boolean => /\.(?:css|less|s[ac]ss|styl)$/.test(name)

const runsNoCode = (file: string): boolean => isStyle(file) || DATA.test(file)

/** What the imports of the module being cut lead to: files of the project, and installed packages, each by its folder. */
export class Loads {
  private readonly library: Library
  private readonly certain = new Map<string, Set<string>>()
  private readonly possible = new Map<string, Set<string>>()

  constructor(library: Library) {
    this.library = library
  }

  /** The file itself, or its package. */
  placeOf(file: string): string {
    return this.packageOf(file) ?? file
  }

  packageOf(file: string): string | undefined {
    return installedFolderOf(this.library.project.root, file)
  }

  /** What has run once the link has. */
  surelyBy(link: Link): ReadonlySet<string> {
    return this.from(this.targetOf(link.source.value, this.library.entry.file, 'import'), false)
  }

  /** The same, with what that code may load later. */
  possiblyBy(link: Link): ReadonlySet<string> {
    return this.from(this.targetOf(link.source.value, this.library.entry.file, 'import'), true)
  }

  /** What the module being cut may load through `import()`. */
  later(): string[] {
    const { entry, project } = this.library
    const late = project.importsOf(entry.file).filter(({ isDynamic }) => isDynamic)
    const targets = late.flatMap(({ specifier, by }) => (specifier ? this.targetOf(specifier, entry.file, by) : []))
    return targets.flatMap((target) => [...this.from(target, true)])
  }

  from(start: string, takesLate: boolean): ReadonlySet<string> {
    return (takesLate ? this.possible : this.certain).getOrInsertComputed(start, () => {
      const places = new Set([start])
      for (const place of places) {
        for (const { specifier, by, isDynamic } of this.isSource(place) ? this.library.project.importsOf(place) : []) {
          if (specifier !== undefined && (takesLate || !isDynamic)) places.add(this.targetOf(specifier, place, by))
        }
      }
      return places
    })
  }

  isSource(place: string): boolean {
    return isScript(place) && !this.packageOf(place)
  }

  /** Whether it is code, such as a component's file, that may import anything of the project. */
  isOpaque(place: string): boolean {
    return place !== BUILTIN && !isScript(place) && !runsNoCode(place) && !this.packageOf(place)
  }

  /** Whether its own statements give the same whenever they run, and change nothing. */
  isTimeless(place: string): boolean {
    if (!this.isSource(place)) return runsNoCode(place) && !this.packageOf(place)
    const module = this.library.moduleAt(place)
    return module?.outline.items.every((item) => module.effectOf(item) === 'none') ?? false
  }

  private targetOf(specifier: string, importer: string, by: Import['by']): string {
    const target = this.library.project.files.resolve(specifier, importer, by)
    if (target.type === 'builtin') return BUILTIN
    return target.type === 'file' ? this.placeOf(target.file) : UNRESOLVED
  }
}
