import type { Module } from './effects/modules.ts'
import type { Write } from './effects/shared-state.ts'
import { ImportOrder } from './order.ts'
import { isBareImport, type Link } from './outline.ts'
import type { Cell, Partition } from './partition.ts'
import type { Contents } from './sides.ts'
import type { Piece } from './pieces.ts'
import { type Graph, reach, type Unit } from './units.ts'

/** Writes each slice's imports of other modules. */
export class ImportWriter {
  private readonly module: Module
  private readonly partition: Partition
  private readonly reexports: ReadonlySet<Link>
  private readonly positions: ReadonlyMap<Link, number>
  /** The links that no part has a use for. The whole module would have run them, so every part does. */
  private readonly ambient: ReadonlySet<Link>
  /** The links with a name that code refers to. A compiler can't erase them as types. */
  private readonly mentioned: ReadonlySet<Link | undefined>
  private readonly order: ImportOrder
  private readonly loads = new Map<Cell, Set<Link>>()

  constructor(
    module: Module,
    graph: Graph,
    partition: Partition,
    contents: Contents,
    isOneSided: boolean,
    writes: readonly Write[],
  ) {
    this.module = module
    this.partition = partition
    this.reexports = new Set(contents.reexports)
    const { links } = module.outline
    this.positions = new Map(links.map((link, index) => [link, index]))
    this.mentioned = new Set(graph.units.filter(({ declares }) => declares[0]?.uses.length).map(({ link }) => link))
    const used = new Set(partition.cells.flatMap((cell) => [...this.loadedBy(cell)]))
    this.ambient = new Set(isOneSided ? [] : links.filter((link) => !used.has(link)))
    this.order = new ImportOrder(module, isOneSided ? links.filter((link) => used.has(link)) : links, writes)
  }

  /**
   * Whichever slice is loaded first must run its imports in the module's order, and before any statement. So a slice
   * that is loaded from outside also lists the imports of the slices behind it.
   */
  write(cell: Cell, needed: readonly Unit[]): Piece[] {
    const { facade, eager, core } = this.partition
    const specifiers = new Map<Link, Unit[]>()
    for (const unit of needed) if (unit.link) specifiers.set(unit.link, [...(specifiers.get(unit.link) ?? []), unit])
    const isEntry = cell === facade || cell.offers.size > 0
    const takesAmbient = cell === eager ? cell.units.some(({ effect }) => effect === 'acts') : isEntry
    const behind =
      cell === facade ? this.partition.cells : isEntry ? [cell, ...(core && cell !== eager ? [core] : [])] : []
    const used = [
      ...specifiers.keys(),
      ...behind.flatMap((other) => [...this.loadedBy(other)]),
      ...(takesAmbient ? [...this.ambient].filter((link) => cell !== eager || isBareImport(link)) : []),
      ...(cell === facade ? this.reexports : []),
    ]
    const links =
      cell === eager ? this.order.forEager(used, cell.units) : isEntry ? this.order.forPart(used) : new Set(used)
    return [...links]
      .sort((a, b) => this.positions.get(a)! - this.positions.get(b)!)
      .flatMap((link) => this.statement(link, specifiers.get(link), cell === facade))
  }

  private statement(link: Link, specifiers: readonly Unit[] | undefined, isFacade: boolean): Piece[] {
    const source = { start: link.source.start, end: link.end }
    if (specifiers) return [`import ${this.clause(specifiers)} from `, source, '\n']
    if (isBareImport(link) || (isFacade && this.reexports.has(link))) return [link, '\n']
    // What is loaded anyway is harmless to repeat, so it isn't worth opening.
    const { library, file } = this.module
    if (this.ambient.has(link) ? library.isQuiet(link, file) : library.isSaidToBeQuiet(link, file)) return []
    if (link.type !== 'ImportDeclaration' || this.mentioned.has(link)) return ['import ', source, '\n']
    // It is the compiler's to say whether an import that only types use is run. Its names are in no other statement.
    return this.ambient.has(link) ? [link, '\n'] : []
  }

  private clause(specifiers: readonly Unit[]): string {
    const nodes = specifiers.map(({ node }) => node).sort((a, b) => a.start - b.start)
    const textOf = (isNamed: boolean) =>
      nodes
        .filter(({ type }) => (type === 'ImportSpecifier') === isNamed)
        .map(({ start, end }) => this.module.text.slice(start, end))
    const named = textOf(true)
    return [...textOf(false), ...(named.length > 0 ? [`{ ${named.join(', ')} }`] : [])].join(', ')
  }

  /** The links that a cell loads, itself or through other cells. */
  private loadedBy(cell: Cell): Set<Link> {
    if (!this.loads.has(cell)) {
      const { cellOf } = this.partition
      const own = reach([...cell.units, ...cell.offers], (unit) => (cellOf.get(unit) === cell ? unit.needs : []))
      const others = new Set([...own].flatMap((unit) => cellOf.get(unit) ?? []).filter((other) => other !== cell))
      const links = [...own].flatMap(({ link }) => link ?? [])
      this.loads.set(cell, new Set([...links, ...[...others].flatMap((other) => [...this.loadedBy(other)])]))
    }
    return this.loads.get(cell)!
  }
}
