import { isTypeScript } from '../shared/paths.ts'
import type { Module } from './effects/modules.ts'
import { Obstacle } from './obstacle.ts'
import { DEFAULT, isBareImport, type Link, unwrap } from './outline.ts'
import { dependentsIn, type Graph, reach, type Unit } from './units.ts'

/** What there is to place in slices. */
export interface Contents {
  /** The units that run whichever part is loaded, in order. */
  readonly effects: readonly Unit[]
  /** The exported name to the local one. */
  readonly exports: ReadonlyMap<string, string>
  readonly reexports: readonly Link[]
}

export function wholeContents({ outline }: Module, { units }: Graph): Contents {
  const reexports = outline.links.filter(({ type }) => type !== 'ImportDeclaration')
  return { effects: units.filter(({ effect }) => effect !== 'none'), exports: outline.exports, reexports }
}

/** What is left once the omitted members have taken along everything that only they use. */
export function ownContents(module: Module, graph: Graph): Contents {
  const { bindings, links } = module.outline
  const all = wholeContents(module, graph)
  const exported = (local: string) => graph.unitOf(bindings.get(local)!)
  const ours = reach([exported(all.exports.get(DEFAULT)!)])
  const shared = reach(graph.units.filter(({ member }) => member?.fate === 'omitted'))
  const theirs = new Set([...shared].filter((unit) => !ours.has(unit)))

  const ourSources = sourcesOf(ours)
  const theirSources = new Set([...sourcesOf(theirs)].filter((source) => !ourSources.has(source)))
  const isTheirs = (unit: Unit) => theirs.has(unit) || theirSources.has(unit.link?.source.value ?? '')

  const needed = reach(graph.units.filter(({ link }) => !link))
  const used = new Set([...needed, ...[...all.exports.values()].map(exported)].map(({ link }) => link))
  const idle = links.find((link) => isBareImport(link) || (!used.has(link) && runsForItsEffects(module, link)))
  if (idle) throw new Obstacle('bare-import', idle)

  const dependents = dependentsIn(graph.units)
  const ourState = [...ours].filter((unit) => holdsState(module, unit))
  const mayChangeOurs = dependents(ourState)
  const wouldLeak = dependents(graph.units.filter(isTheirs))
  const anchors = new Set([...ours].filter((unit) => !shared.has(unit) || unit.link || holdsState(module, unit)))

  // An effect goes with the side whose bindings it uses. What it uses in turn may place the next one.
  let strays = all.effects.filter((unit) => unit.effect === 'acts' && !ours.has(unit) && !theirs.has(unit))
  while (strays.length > 0) {
    const usesTheirs = dependents(theirs)
    const usesOurs = dependents(anchors)
    const leaving = strays.filter((unit) => usesTheirs.has(unit))
    const staying = strays.filter((unit) => !usesTheirs.has(unit) && usesOurs.has(unit))
    const mixed = leaving.find((unit) => mayChangeOurs.has(unit)) ?? staying.find((unit) => wouldLeak.has(unit))
    if (mixed) throw new Obstacle('mixed-effect', mixed.node)
    if (leaving.length + staying.length === 0) throw new Obstacle('unclear-effect', strays[0]!.node)
    for (const unit of reach(staying)) {
      if (!ours.has(unit)) anchors.add(unit)
      ours.add(unit)
    }
    for (const unit of reach(leaving)) if (!ours.has(unit)) theirs.add(unit)
    strays = strays.filter((unit) => !ours.has(unit) && !theirs.has(unit))
  }

  refuseSharedPatterns(ours, theirs)
  const leaks = dependents(graph.units.filter(isTheirs))
  return {
    effects: all.effects.filter((unit) => ours.has(unit)),
    exports: new Map([...all.exports].filter(([, local]) => !leaks.has(exported(local)))),
    reexports: all.reexports.filter(({ source }) => !theirSources.has(source.value)),
  }
}

/** `const [label, key] = ['Pay', 'secret']` can only go to a side as a whole. */
function refuseSharedPatterns(ours: ReadonlySet<Unit>, theirs: ReadonlySet<Unit>): void {
  const mentionedBy = (side: ReadonlySet<Unit>) => new Set([...side].flatMap(({ mentions }) => [...mentions]))
  const [ourNames, theirNames] = [mentionedBy(ours), mentionedBy(theirs)]
  for (const { node, declares } of ours) {
    const source = node.type === 'VariableDeclarator' ? unwrap(node.init ?? undefined)?.type : undefined
    if (source !== 'ArrayExpression' && source !== 'ObjectExpression') continue
    if (declares.some(({ name }) => theirNames.has(name) && !ourNames.has(name)))
      throw new Obstacle('mixed-pattern', node)
  }
}

/** TypeScript erases an import whose names no code uses. JavaScript runs it. */
function runsForItsEffects(module: Module, link: Link): boolean {
  return link.type === 'ImportDeclaration' && !isTypeScript(module.file) && !module.library.isQuiet(link, module.file)
}

const holdsState = (module: Module, { declares, link }: Unit): boolean =>
  !link && declares.some((binding) => module.holdsState(binding))

const sourcesOf = (units: Iterable<Unit>): Set<string> =>
  new Set([...units].flatMap(({ link }) => link?.source.value ?? []))
