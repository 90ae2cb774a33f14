export interface Relation {
  readonly from: string
  readonly type: 'depends' | 'refers' | 'overrides'
  readonly to: string
  readonly reasons: readonly string[]
}

export interface Graph {
  /** The plugins that have a relation, in registry order. */
  readonly names: readonly string[]
  readonly relations: readonly Relation[]
}

function neighboursIn({ names, relations }: Graph): Map<string, Set<string>> {
  const neighbours = new Map(names.map((name) => [name, new Set<string>()]))
  for (const { from, to } of relations) {
    neighbours.get(from)?.add(to)
    neighbours.get(to)?.add(from)
  }
  return neighbours
}

const partOf = ({ relations }: Graph, names: ReadonlySet<string>): Graph => ({
  names: [...names],
  relations: relations.filter(({ from, to }) => names.has(from) && names.has(to)),
})

/** These plugins with their neighbours, for as long as there is room. The best connected come first. */
export function around(graph: Graph, wanted: readonly string[], room: number): Graph {
  const neighbours = neighboursIn(graph)
  const chosen = new Set<string>()
  for (const name of wanted.toSorted((a, b) => neighbours.get(b)!.size - neighbours.get(a)!.size)) {
    if (chosen.size >= room - 1) break
    for (const each of [name, ...neighbours.get(name)!]) if (chosen.size < room) chosen.add(each)
  }
  return partOf(graph, chosen)
}

/** The parts that have nothing to do with each other. */
export function islandsOf(graph: Graph): Graph[] {
  const neighbours = neighboursIn(graph)
  const left = new Set(graph.names)
  const islands: Graph[] = []
  for (const first of left) {
    const island = new Set([first])
    for (const name of island) {
      left.delete(name)
      for (const next of neighbours.get(name)!) island.add(next)
    }
    islands.push(partOf(graph, island))
  }
  return islands
}

/** Columns in which arrows point to the right, but for one of each circle, and cross little. */
export function columnsOf(graph: Graph): string[][] {
  const depths = new Map<string, number>()
  function depthOf(name: string): number {
    if (!depths.has(name)) {
      depths.set(name, -1)
      const below = graph.relations.filter(({ from }) => from === name).map(({ to }) => depthOf(to))
      depths.set(name, Math.max(-1, ...below) + 1)
    }
    return depths.get(name)!
  }
  const columns: string[][] = []
  for (const name of graph.names) (columns[depthOf(name)] ??= []).push(name)

  // Each plugin moves to the mean height of its neighbours, a column at a time, there and back.
  const neighbours = neighboursIn(graph)
  const heightOf = (name: string): number => {
    const column = columns[depthOf(name)]!
    return column.indexOf(name) - (column.length - 1) / 2
  }
  for (const column of [...columns, ...columns.toReversed(), ...columns]) {
    const pull = (name: string): number =>
      [...neighbours.get(name)!].reduce((sum, each) => sum + heightOf(each), 0) / neighbours.get(name)!.size
    const pulls = new Map(column.map((name) => [name, pull(name)]))
    column.sort((a, b) => pulls.get(a)! - pulls.get(b)!)
  }
  return columns.reverse()
}
