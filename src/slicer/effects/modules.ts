import { nameOf } from '../../syntax/tree.ts'
import { type Binding, DEFAULT, type Item, type Link, type Outline } from '../outline.ts'
import { destructure } from './calls.ts'
import { type Effect, Evaluation } from './evaluate.ts'
import type { Library } from './library.ts'
import { ESCAPE, expose, exposuresOf, FOREIGN, hasAliases, mayChange, OPAQUE, type Value } from './values.ts'

/** A module of the project with one of its bindings, or with none for its namespace, or else a specifier. */
export type Origin = { readonly module: Module; readonly binding?: Binding } | { readonly foreign: string }

function valueAt(origin: Origin | undefined): Value | undefined {
  if (!origin || 'foreign' in origin) return origin && FOREIGN
  const { module, binding } = origin
  return binding ? module.valueOf(binding) : { type: 'namespace', module, exposures: [] }
}

interface Result {
  readonly effect: Effect
  readonly values: ReadonlyMap<string, Value>
}

const UNFINISHED: Result = { effect: 'acts', values: new Map() }

/** What a module's items do, and what its bindings hold. Each is worked out when it is first asked for. */
export class Module {
  readonly file: string
  readonly text: string
  readonly outline: Outline
  readonly library: Library
  private readonly results = new Map<Item, Result>()
  private readonly values = new Map<Binding, Value | undefined>()
  private readonly searches = new Set<string>()

  constructor(file: string, text: string, outline: Outline, library: Library) {
    this.file = file
    this.text = text
    this.outline = outline
    this.library = library
  }

  effectOf(item: Item): Effect {
    return this.resultOf(item).effect
  }

  /** Nothing for a binding that holds different values over time. */
  valueOf(binding: Binding): Value | undefined {
    if (!this.values.has(binding)) {
      this.values.set(binding, undefined)
      const { imported, items, isReassigned, name, uses } = binding
      if (isReassigned || items.length > 1 || this.outline.dynamicScope) return undefined
      const value = imported
        ? valueAt(this.originOf(imported.from, imported.name))
        : (this.resultOf(items[0]!).values.get(name) ?? OPAQUE)
      const byImporters = value?.type === 'object' && !imported ? this.library.importersExposures(this, binding) : []
      this.values.set(binding, value && expose(value, [...exposuresOf(uses), ...byImporters]))
    }
    return this.values.get(binding)
  }

  /** Whether code that shares the binding can affect each other through it. */
  holdsState(binding: Binding): boolean {
    const value = this.valueOf(binding)
    if (!value || mayChange(value) || binding.items[0]?.keyword === 'var') return true
    return value.type === 'function' && binding.uses.some(({ type, keys }) => type !== 'called' || keys.length > 0)
  }

  /** As `valueOf`, and nothing too where there is no such export. */
  exported(name: string): Value | undefined {
    return valueAt(this.exportOrigin(name))
  }

  /** Where a name that is imported through a link comes from. Nothing if it can't be found. */
  originOf(link: Link, name: string): Origin | undefined {
    const module = this.library.open(link, this.file)
    if (!module) return { foreign: link.source.value }
    return name === '*' ? { module } : module.exportOrigin(name)
  }

  /** A module that is re-exported from is given whole. */
  everyExport(): (Origin | undefined)[] {
    const { exports, links } = this.outline
    const passedOn = links.filter(({ type }) => type !== 'ImportDeclaration').map((link) => this.originOf(link, '*'))
    return [...[...exports.keys()].map((name) => this.exportOrigin(name)), ...passedOn]
  }

  exportOrigin(name: string): Origin | undefined {
    const local = this.outline.exports.get(name)
    if (local !== undefined) return { module: this, binding: this.outline.bindings.get(local)! }
    // Modules may re-export each other.
    if (this.searches.has(name)) return undefined
    this.searches.add(name)
    const origin = this.reexportOrigin(name)
    this.searches.delete(name)
    return origin
  }

  private reexportOrigin(name: string): Origin | undefined {
    const stars: Link[] = []
    for (const link of this.outline.links) {
      if (link.type === 'ExportNamedDeclaration') {
        const specifier = link.specifiers.find(({ exported }) => nameOf(exported, false) === name)
        if (specifier) return this.originOf(link, nameOf(specifier.local, false)!)
      } else if (link.type === 'ExportAllDeclaration') {
        if (!link.exported) stars.push(link)
        else if (nameOf(link.exported, false) === name) return this.originOf(link, '*')
      }
    }
    const origins = stars.flatMap((link) => this.originOf(link, name) ?? [])
    return origins.find((origin) => 'module' in origin) ?? origins[0]
  }

  private resultOf(item: Item): Result {
    if (!this.results.has(item)) {
      this.results.set(item, UNFINISHED)
      this.results.set(item, this.evaluate(item))
    }
    return this.results.get(item)!
  }

  private evaluate({ node, order, names, keyword }: Item): Result {
    const run = new Evaluation(this, order)
    const values = new Map<string, Value>()
    if (keyword?.endsWith('using')) run.acts()
    const source = node.type === 'VariableDeclarator' ? node.init : node
    const made = source && run.value(source)
    const isShared = made && (run.hasMadeClosure || hasAliases(made))
    const value = isShared ? expose(made, [ESCAPE]) : (made ?? undefined)
    const store = (name: string, held: Value) => values.set(name, held)
    if (node.type === 'VariableDeclarator') destructure(run, node.id, value, run.top, store)
    else store(names[0] ?? DEFAULT, value!)
    return run.hasActed() ? UNFINISHED : { effect: run.effect, values }
  }
}
