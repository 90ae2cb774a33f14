import type { Node } from 'oxc-parser'
import { basename } from 'pathe'
import type { Span } from '../shared/files.ts'
import { parse } from '../syntax/parse.ts'
import { Library, type Project } from './effects/library.ts'
import type { Write } from './effects/shared-state.ts'
import { inlineFactory } from './factory.ts'
import { ImportWriter } from './imports.ts'
import { type KeyLocator, type KeyPath, Layout } from './layout.ts'
import { Obstacle, type Range } from './obstacle.ts'
import { type Outline, outlineOf } from './outline.ts'
import { type Cell, partition } from './partition.ts'
import { Joiner, type Piece } from './pieces.ts'
import { jsxSettingsOf } from './pragmas.ts'
import { type Plan, render } from './render.ts'
import { ownContents, wholeContents } from './sides.ts'
import type { Assembly, Original } from './source-map.ts'
import { buildGraph, reach } from './units.ts'

export interface SliceRequest {
  readonly file: string
  readonly text: string
  /** The parts of the default export, in the groups that are loaded together. A group's name suggests its slice's. */
  readonly groups: readonly { readonly name: string; readonly parts: readonly KeyPath[] }[]
  /** Parts, or members of parts, that are loaded before everything else. */
  readonly eager: readonly KeyPath[]
  /** The parts that must be in no slice. What only they use goes too. */
  readonly omitted: readonly KeyPath[]
  /** The keys of the default export that are called as its methods. */
  readonly methods: readonly string[]
  /** Whether the default export is a function that gives the object. A slice's default export never is. */
  readonly isFactory: boolean
  /** What the modules that it loads, itself included, are known to do to one another as they load. */
  readonly writes: readonly Write[]
  readonly keyAt: KeyLocator
  readonly project: Project
}

export interface Slices {
  readonly slices: readonly (Assembly & { readonly name: string })[]
  readonly facade: Assembly
  readonly original: Original
  /** For each group, the slice whose default export has its parts. */
  readonly entries: readonly string[]
  readonly eager: string | undefined
  /** What of the module is still there. */
  kept(): Kept
}

export interface Kept {
  /** Whether any of these characters is. */
  readonly has: (range: Range) => boolean
  /** The functions that it refers to by name. */
  readonly functions: readonly Span[]
}

/** Cuts an ES module whose default export is an object into modules that together behave as it does. */
export function sliceModule(request: SliceRequest): Slices | Obstacle {
  try {
    return write(planFor(request), request.omitted.length > 0)
  } catch (error) {
    if (error instanceof Obstacle) return error
    // The parser builds function bodies late, and one that nests too deeply overflows the stack then.
    if (error instanceof RangeError) return new Obstacle('syntax', { start: 0, end: 0 })
    throw error
  }
}

function planFor({ file, text, project, isFactory, ...request }: SliceRequest): Plan {
  const parsed = parse(file, text)
  if (parsed.problem) throw new Obstacle('syntax', parsed.problem)
  const { body } = parsed.program
  const outline = outlineOf(isFactory ? inlineFactory(body) : body)
  refuseUnmovable(outline)
  const module = new Library(project, file, text, outline).entry

  const layout = new Layout(module, request.keyAt)
  for (const key of request.methods) layout.refuseThis(key)
  const hoist = (paths: readonly KeyPath[]) => paths.flatMap((path) => layout.hoist(path))
  const hoisted = request.groups.map(({ name, parts }) => ({ name, members: hoist(parts) }))
  const eager = hoist(request.eager)
  for (const path of request.omitted) layout.omit(path)
  layout.finish()

  const { pragmas, names } = jsxSettingsOf(text, body, outline)
  const graph = buildGraph(module, layout, names)
  const isOneSided = request.omitted.length > 0
  const contents = isOneSided ? ownContents(module, graph) : wholeContents(module, graph)
  const groups = hoisted.map(({ name, members }) => ({ name, members: members.map(graph.unitOf) }))
  const cells = partition(module, graph, contents, groups, eager.map(graph.unitOf))
  const imports = new ImportWriter(module, graph, cells, contents, isOneSided, request.writes)
  return { module, layout, graph, contents, partition: cells, imports, pragmas, isFactory }
}

function refuseUnmovable({ dynamicScope, hotApi, decorator, items, links }: Outline): void {
  if (dynamicScope) throw new Obstacle('eval', dynamicScope)
  if (hotApi) throw new Obstacle('hot-api', hotApi)
  // A decorator may make the compiler emit references to types, which slices don't import.
  const unmovable =
    decorator ??
    items.find(({ node, keyword }) => keyword?.endsWith('using') || isUnmovable(node))?.node ??
    links.find((link) => 'phase' in link && link.phase)
  if (unmovable) throw new Obstacle('syntax', unmovable)
}

const isUnmovable = ({ type }: Node): boolean => type === 'TSImportEqualsDeclaration' || type === 'TSExportAssignment'

function write(plan: Plan, isOneSided: boolean): Slices {
  const { file, text } = plan.module
  const { cells, facade, entries, eager } = plan.partition
  const pieces = render(plan)
  const joiner = new Joiner(text)
  const name = basename(file)
  const textOf = (shown: readonly Cell[]) => joiner.only(shown.flatMap((cell) => pieces.get(cell)!))
  // Rollup refuses two texts for one source, so the slices share theirs, and a facade that differs has another name.
  const exportsAlone = isOneSided && { original: { name: `${name}?exports`, text: textOf([facade]) } }
  return {
    slices: cells.map((cell) => ({ name: cell.name, ...joiner.join(pieces.get(cell)!) })),
    facade: { ...joiner.join(pieces.get(facade)!), ...exportsAlone },
    original: { name, text: isOneSided ? textOf(cells) : text },
    entries: entries.map(({ name }) => name),
    eager: eager?.name,
    kept: () => keptBy(plan, [...pieces.values()].flat()),
  }
}

function keptBy({ module, partition }: Plan, pieces: readonly Piece[]): Kept {
  const isKept = new Uint8Array(module.text.length)
  for (const piece of pieces) if (typeof piece !== 'string') isKept.fill(1, piece.start, piece.end)
  const values = [...reach(partition.cellOf.keys())].flatMap(({ declares }) =>
    declares.map((binding) => module.valueOf(binding)),
  )
  return {
    has: ({ start, end }) => isKept.subarray(start, end).includes(1),
    functions: values.flatMap((value) =>
      value?.type === 'function' ? { file: value.scope.module.file, start: value.node.start, end: value.node.end } : [],
    ),
  }
}
