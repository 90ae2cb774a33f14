import { isTypeScript } from '../shared/paths.ts'
import { channelsOf } from './eager.ts'
import { GLOBALS } from './effects/channels.ts'
import { isStyle, Loads } from './effects/loads.ts'
import type { Module } from './effects/modules.ts'
import { globalStates, moduleStates, type SharedState, type Write } from './effects/shared-state.ts'
import { isBareImport, type Link } from './outline.ts'
import { reach, type Unit } from './units.ts'

/** Knows which imports a slice has to run beside those that it uses, to find things as the whole module would. */
export class ImportOrder {
  private readonly module: Module
  private readonly loads: Loads
  /** The imports that are there only for what they do. */
  private readonly forEffect: readonly Link[]
  private readonly needs = new Map<Link, Link[]>()
  /** What the module's own code needs, through a global or an `import()`. */
  private readonly ownNeeds: Link[] = []

  /** `links` are those that this side may load, in order. No other is ever added, so the other side's stay out. */
  constructor(module: Module, links: readonly Link[], writes: readonly Write[]) {
    this.module = module
    const loads = (this.loads = new Loads(module.library))
    const named = namedLinks(module)
    const isUnused = (link: Link) => link.type === 'ImportDeclaration' && !named.has(link)
    // TypeScript may erase an import whose names no code uses, so nothing can count on it.
    const running = links.filter((link) => isBareImport(link) || !isUnused(link) || !isTypeScript(module.file))
    this.forEffect = running.filter((link) => isUnused(link) && !isStyle(link.source.value))
    const places = new Set([module.file, ...running.flatMap((link) => [...loads.surelyBy(link)])])
    for (const state of [...moduleStates(module, loads, writes), ...globalStates(module, loads, places)])
      this.tie(state, running)
  }

  /** What a part's slice has to run, given the imports that it uses. */
  forPart(used: Iterable<Link>): Set<Link> {
    return this.complete([...used, ...this.ownNeeds])
  }

  /** The same for the eager slice, which leaves for later each import that it can't notice. */
  forEager(used: Iterable<Link>, units: Iterable<Unit>): Set<Link> {
    const { module, loads, forEffect, ownNeeds } = this
    const mayPrepare = [...forEffect, ...ownNeeds]
    const seesGlobals =
      mayPrepare.length > 0 && [...reach(units)].some((unit) => channelsOf(module, unit).includes(GLOBALS))
    const mayNotice = (link: Link) => [...loads.surelyBy(link)].some((place) => !loads.isTimeless(place))
    return this.complete([...used, ...(seesGlobals ? mayPrepare : [])], (link) => {
      const earlier = forEffect.filter(({ start }) => start < link.start)
      return earlier.length > 0 && mayNotice(link) ? earlier : []
    })
  }

  private complete(start: readonly Link[], more?: (link: Link) => readonly Link[]): Set<Link> {
    const links = new Set(start)
    for (const link of links)
      for (const next of [...(this.needs.get(link) ?? []), ...(more?.(link) ?? [])]) links.add(next)
    return links
  }

  /** Whoever can see the state needs all its writers, and what has to look at it before the last of them. */
  private tie({ writers, owner, isHeldBy }: SharedState, links: readonly Link[]): void {
    const { module, loads } = this
    const sees = (places: Iterable<string>) => [...places].some((place) => isHeldBy(place) || loads.isOpaque(place))
    const bringing = [...writers]
      .filter((writer) => writer !== module.file)
      .flatMap(
        (writer) =>
          links.find((link) => loads.surelyBy(link).has(writer)) ??
          links.find((link) => loads.possiblyBy(link).has(writer)) ??
          [],
      )
    const lastWrite = writers.has(module.file) ? Infinity : Math.max(...bringing.map(({ start }) => start))
    const looksAtOnce = (place: string) =>
      place !== owner &&
      loads.isSource(place) &&
      [...loads.from(place, false)].some(isHeldBy) &&
      !loads.isTimeless(place)
    const lookers = links.filter((link) => link.start < lastWrite && [...loads.surelyBy(link)].some(looksAtOnce))
    const needed = [...new Set([...bringing, ...lookers])]

    // Imports that each run every writer, as two users of one library do, need nothing of each other.
    const isEnough = (link: Link) => needed.length === 1 && writers.isSubsetOf(loads.surelyBy(link))
    for (const link of links) {
      if (sees(loads.possiblyBy(link)) && !isEnough(link)) this.needs.getOrInsert(link, []).push(...needed)
    }
    if (isHeldBy(module.file) || sees(loads.later())) this.ownNeeds.push(...needed)
  }
}

/** The imports with a name that code uses or that is exported. */
function namedLinks({ outline: { bindings, exports } }: Module): Set<Link | undefined> {
  const exported = new Set(exports.values())
  const used = [...bindings.values()].filter(({ name, uses }) => uses.length > 0 || exported.has(name))
  return new Set(used.map(({ imported }) => imported?.from))
}
