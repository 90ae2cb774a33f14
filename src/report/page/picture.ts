import { around, columnsOf, type Graph, islandsOf, type Relation } from './layout.ts'

/** More than this can't be taken in at a glance. A search brings up the others. */
const MOST_PLUGINS = 48
const LONGEST_NAME = 28
const REASONS_SHOWN = 8
const BOX = { height: 32, perLetter: 7.8, padding: 24, gapX: 104, gapY: 16 }
/** Between two arrows at one box. */
const LANE = 9

interface Box {
  readonly x: number
  readonly y: number
  readonly width: number
}

function element(
  name: string,
  attributes: Record<string, string | number>,
  ...children: (Node | string)[]
): SVGElement {
  const made = document.createElementNS('http://www.w3.org/2000/svg', name)
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value))
  made.append(...children)
  return made
}

const labelOf = (name: string): string => (name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 1)}…` : name)

const summaryOf = (reasons: readonly string[]): string =>
  [
    ...reasons.slice(0, REASONS_SHOWN),
    ...(reasons.length > REASONS_SHOWN ? [`and ${reasons.length - REASONS_SHOWN} more`] : []),
  ].join('\n')

/** Where an arrow meets a box. Those on one side are spread out, in the order of their other ends. */
function portOf(
  name: string,
  relation: Relation,
  { relations }: Graph,
  boxes: ReadonlyMap<string, Box>,
): [x: number, y: number] {
  const box = boxes.get(name)!
  const otherEnd = ({ from, to }: Relation): Box => boxes.get(from === name ? to : from)!
  const isRight = (each: Relation): boolean => otherEnd(each).x > box.x
  const beside = relations
    .filter((each) => (each.from === name || each.to === name) && isRight(each) === isRight(relation))
    .sort((a, b) => otherEnd(a).y - otherEnd(b).y)
  const lane = Math.min(LANE, (BOX.height - 2) / beside.length)
  return [
    isRight(relation) ? box.x + box.width : box.x,
    box.y + (beside.indexOf(relation) - (beside.length - 1) / 2) * lane,
  ]
}

function arrow(relation: Relation, island: Graph, boxes: ReadonlyMap<string, Box>): SVGElement {
  const { from, to, type, reasons } = relation
  const [x1, y1] = portOf(from, relation, island, boxes)
  const [x2, y2] = portOf(to, relation, island, boxes)
  const way = Math.sign(x2 - x1)
  // An arrow past other columns bows, or it would seem to end at each box on its way.
  const bow =
    Math.abs(x2 - x1) > BOX.gapX * 1.5 && Math.abs(y2 - y1) < BOX.height * 2 ? (y1 < y2 ? -1 : 1) * BOX.height * 1.3 : 0
  const [end, reach] = [x2 - way * 8, (way * BOX.gapX) / 2]
  return element(
    'g',
    { class: `edge ${type}` },
    element('title', {}, summaryOf(reasons)),
    element('path', { d: `M${x1} ${y1}C${x1 + reach} ${y1 + bow} ${end - reach} ${y2 + bow} ${end} ${y2}` }),
    element('polygon', { points: `${x2},${y2} ${end},${y2 - 4} ${end},${y2 + 4}` }),
  )
}

function draw(island: Graph, matches: ReadonlySet<string>, choose: (name: string) => void): SVGElement {
  const columns = columnsOf(island)
  const pitch = BOX.height + BOX.gapY
  const height = Math.max(...columns.map(({ length }) => length)) * pitch
  const boxes = new Map<string, Box>()
  let x = 0
  for (const column of columns) {
    const width = Math.max(...column.map((name) => labelOf(name).length)) * BOX.perLetter + BOX.padding
    column.forEach((name, index) =>
      boxes.set(name, { x, width, y: height / 2 + (index - (column.length - 1) / 2) * pitch }),
    )
    x += width + BOX.gapX
  }

  const arrows = new Map(island.relations.map((each) => [each, arrow(each, island, boxes)]))
  const nodes = new Map<string, SVGElement>()
  const relationsOf = (name: string): Relation[] =>
    island.relations.filter(({ from, to }) => from === name || to === name)
  function highlight(name?: string): void {
    const own = name === undefined ? island.relations : relationsOf(name)
    for (const [relation, drawn] of arrows) drawn.classList.toggle('faded', !own.includes(relation))
    for (const [each, drawn] of nodes)
      drawn.classList.toggle('faded', own.length > 0 && !own.some(({ from, to }) => from === each || to === each))
  }

  for (const [name, box] of boxes) {
    const node = element(
      'g',
      { class: matches.has(name) ? 'node match' : 'node', role: 'button', tabindex: 0, 'aria-label': name },
      element('title', {}, summaryOf(relationsOf(name).flatMap(({ reasons }) => reasons))),
      element('rect', { x: box.x, y: box.y - BOX.height / 2, width: box.width, height: BOX.height, rx: 7 }),
      element('text', { x: box.x + box.width / 2, y: box.y }, labelOf(name)),
    )
    for (const type of ['pointerenter', 'focus']) node.addEventListener(type, () => highlight(name))
    for (const type of ['pointerleave', 'blur']) node.addEventListener(type, () => highlight())
    node.addEventListener('click', () => choose(name))
    node.addEventListener('keyup', ({ key }) => (key === 'Enter' || key === ' ') && choose(name))
    nodes.set(name, node)
  }
  return element('svg', { width: x - BOX.gapX, height, role: 'group' }, ...arrows.values(), ...nodes.values())
}

/** Gives the function that draws the plugins whose names have all of some words, with their neighbours. */
export function createPicture(
  section: HTMLElement,
  searchFor: (text: string) => void,
): (words: readonly string[]) => void {
  const canvas = section.querySelector<HTMLElement>('.graph')!
  const status = section.querySelector('.status span')!
  const graph: Graph = JSON.parse(canvas.dataset.graph!)

  function choose(name: string): void {
    searchFor(name)
    // The picture is drawn anew, and the focus would be lost with the old one.
    canvas.querySelector<SVGElement>(`[aria-label="${CSS.escape(name)}"]`)?.focus()
  }

  return (words) => {
    const wanted = graph.names.filter((name) => words.every((word) => name.toLowerCase().includes(word)))
    const part = around(graph, wanted, graph.names.length <= MOST_PLUGINS ? Infinity : MOST_PLUGINS)
    const matches = new Set(words.length > 0 ? wanted : [])
    canvas.replaceChildren(...islandsOf(part).map((island) => draw(island, matches, choose)))
    canvas.hidden = wanted.length === 0
    const isWhole = part.names.length === graph.names.length
    const share = `Showing ${part.names.length} of ${graph.names.length} related plugins. Search for one, or pick it, to see its neighbours.`
    status.textContent = canvas.hidden ? 'No related plugin has such a name.' : isWhole ? '' : share
  }
}
