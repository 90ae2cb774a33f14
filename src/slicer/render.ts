import type { Node, ObjectExpression } from 'oxc-parser'
import { sliceSpecifier } from '../shared/slice-id.ts'
import type { Module } from './effects/modules.ts'
import type { ImportWriter } from './imports.ts'
import type { Layout } from './layout.ts'
import { DEFAULT } from './outline.ts'
import type { Cell, Partition } from './partition.ts'
import type { Contents } from './sides.ts'
import type { Piece } from './pieces.ts'
import type { Graph, Unit } from './units.ts'

export interface Plan {
  readonly module: Module
  readonly layout: Layout
  readonly graph: Graph
  readonly contents: Contents
  readonly partition: Partition
  readonly imports: ImportWriter
  readonly pragmas: readonly string[]
  readonly isFactory: boolean
}

/** The text of each cell, and of the facade. */
export function render(plan: Plan): Map<Cell, Piece[]> {
  const { module, layout, graph, contents, imports } = plan
  const { cells, facade, core, eager, cellOf } = plan.partition
  let prefix = '$part'
  while (module.text.includes(prefix)) prefix += '_'
  const local = (name: string) => (name === DEFAULT ? `${prefix}Default` : name)
  const namesOf = ({ member, declares }: Unit) =>
    member ? [`${prefix}${member.index}`] : declares.map(({ name }) => local(name))
  // A module that exports `then` is taken for a promise by `import()`.
  const alias = (name: string) => (name === 'then' ? `${prefix}Then` : name)
  const renamed = (from: string, to: string) => (from === to ? from : `${from} as ${to}`)
  const specifierOf = ({ name }: Cell) => JSON.stringify(sliceSpecifier(module.file, name))
  // Slices spread this into their default export, or `sideEffects: false` would let a bundler skip the core.
  const coreMark = `${prefix}Core`

  const exportedUnits = [...contents.exports.values()].map((name) => graph.unitOf(module.outline.bindings.get(name)!))
  const needs = new Map<Cell, Unit[]>()
  const offered = new Map<Cell, Set<string>>(cells.map((cell) => [cell, new Set()]))
  for (const cell of [...cells, facade]) {
    const wanted = new Set([
      ...cell.units.flatMap((unit) => [...unit.needs]),
      ...(cell === facade ? exportedUnits : cell.offers),
    ])
    needs.set(
      cell,
      [...wanted].filter((unit) => cellOf.get(unit) !== cell),
    )
    for (const unit of needs.get(cell)!) for (const name of namesOf(unit)) offered.get(cellOf.get(unit)!)?.add(name)
  }

  function sliceImports(cell: Cell, awaitsCore: boolean): string[] {
    const names = new Map<Cell, Set<string>>(awaitsCore ? [[core!, new Set([coreMark])]] : [])
    for (const unit of needs.get(cell)!) {
      const other = cellOf.get(unit)
      if (other && !names.has(other)) names.set(other, new Set())
      for (const name of other ? namesOf(unit) : []) names.get(other!)!.add(renamed(alias(name), name))
    }
    const lines = [...names].map(([other, list]) => `import { ${[...list].join(', ')} } from ${specifierOf(other)}\n`)
    return cell === facade && core ? [`import ${specifierOf(core)}\n`, ...lines] : lines
  }

  const edited = editedLiterals(layout)
  const copy = (node: Node): Piece[] => {
    const literal = edited.get(node)
    if (!literal) return [node]
    const properties = literal.properties.flatMap((property): Piece[] => {
      const member = layout.members.get(property)
      if (!member || member.fate === 'stays') return [...copy(property), ', ']
      return member.fate === 'hoisted' ? [`...${prefix}${member.index}, `] : []
    })
    return [{ start: node.start, end: literal.start }, '{ ', ...properties, '}', { start: literal.end, end: node.end }]
  }

  function statement(unit: Unit): Piece[] {
    // Inside an object of its own, a method or a function keeps the name that its key gives it.
    if (unit.member) return [`const ${namesOf(unit)[0]} = { `, ...copy(unit.node), ' };\n']
    const { keyword, names } = unit.item!
    const start = names[0] === DEFAULT ? `const ${local(DEFAULT)} = ` : keyword ? `${keyword} ` : ''
    return [start, ...copy(unit.node), ';\n']
  }

  function exportsOf(cell: Cell, awaitsCore: boolean): string[] {
    if (cell === facade) {
      return [...contents.exports].map(([exported, name]) => {
        if (exported === DEFAULT && plan.isFactory) return `export default () => ${local(name)}\n`
        return `export { ${renamed(local(name), /^[\w$]+$/.test(exported) ? exported : JSON.stringify(exported))} }\n`
      })
    }
    const names = [...offered.get(cell)!].map((name) => renamed(name, alias(name)))
    const members = [...cell.offers].sort((a, b) => a.member!.index - b.member!.index)
    const entries = members.map((unit) => ({ path: unit.member!.path, text: `...${namesOf(unit)[0]}` }))
    if (awaitsCore) entries.unshift({ path: [], text: `...${coreMark}` })
    return [
      cell === core ? `export const ${coreMark} = {}\n` : '',
      names.length > 0 ? `export { ${names.join(', ')} }\n` : '',
      members.length > 0 ? `export default ${objectText(entries, 0)}\n` : '',
    ]
  }

  const head = [
    ...plan.pragmas.map((pragma) => `${pragma}\n`),
    ...module.outline.directives.flatMap((directive) => [directive, ';\n']),
  ]
  const textOf = (cell: Cell): Piece[] => {
    const awaitsCore = core !== undefined && cell !== core && cell !== eager && cell.offers.size > 0
    return [
      ...head,
      ...imports.write(cell, needs.get(cell)!),
      ...sliceImports(cell, awaitsCore),
      ...cell.units.flatMap(statement),
      ...exportsOf(cell, awaitsCore),
    ]
  }
  return new Map([...cells, facade].map((cell) => [cell, textOf(cell)]))
}

/** The literals that lose a member, or hold one that does, each by the item or the property that it is written in. */
function editedLiterals({ literals, members }: Layout): Map<Node, ObjectExpression> {
  const edited = new Map<Node, ObjectExpression>()
  // A literal is opened after the one around it.
  for (const { node, holder } of literals.toReversed()) {
    const isEdited = node.properties.some(
      (property) => edited.has(property) || (members.get(property)?.fate ?? 'stays') !== 'stays',
    )
    if (isEdited) edited.set(holder, node)
  }
  return edited
}

/** Nested objects come last, since a spread may hold an older value under their key. */
function objectText(entries: readonly { path: readonly string[]; text: string }[], depth: number): string {
  const spreads = entries.filter(({ path }) => path.length === depth).map(({ text }) => text)
  const nested = Map.groupBy(
    entries.filter(({ path }) => path.length > depth),
    ({ path }) => path[depth]!,
  )
  const properties = [...nested].map(([key, inner]) => `${JSON.stringify(key)}: ${objectText(inner, depth + 1)}`)
  return `{ ${[...spreads, ...properties].join(', ')} }`
}
