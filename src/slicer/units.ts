import type { Node } from 'oxc-parser'
import type { Path } from '../syntax/tree.ts'
import type { Effect } from './effects/evaluate.ts'
import type { Module } from './effects/modules.ts'
import type { Layout, Member } from './layout.ts'
import { type Binding, isAssignment, type Item, type Link } from './outline.ts'

/** What is placed in one slice: an item, or a member that was hoisted out of one. An import may be in any number. */
export interface Unit {
  readonly node: Node
  readonly item?: Item
  readonly member?: Member
  /** For an imported name. */
  readonly link?: Link
  readonly effect: Effect
  readonly declares: readonly Binding[]
  /** The units that it names, at once or from inside a function. */
  readonly needs: Set<Unit>
  /** The units that assign to what it declares. An import is read-only, so they have to share its slice. */
  readonly writers: Set<Unit>
  /** The names that it takes from outside itself, globals among them. */
  readonly mentions: Set<string>
}

export interface Graph {
  /** In the order of evaluation, imports first. */
  readonly units: readonly Unit[]
  readonly unitOf: (source: Binding | Member) => Unit
}

export function buildGraph(module: Module, layout: Layout, jsxNames: readonly string[]): Graph {
  const { items, bindings } = module.outline
  const byNode = new Map<Node, Unit>()
  const add = (unit: Omit<Unit, 'needs' | 'writers' | 'mentions'>) =>
    byNode.set(unit.node, { ...unit, needs: new Set(), writers: new Set(), mentions: new Set() })

  for (const binding of bindings.values()) {
    const { imported } = binding
    if (imported) add({ node: imported.specifier, link: imported.from, effect: 'none', declares: [binding] })
  }
  for (const item of items) {
    const effect = layout.carriers.has(item) ? 'none' : module.effectOf(item)
    add({ node: item.node, item, effect, declares: item.names.map((name) => bindings.get(name)!) })
  }
  const apart = [...layout.members.values()].filter(({ fate }) => fate !== 'stays')
  for (const member of apart)
    add({ node: member.node, item: member.item, member, effect: layout.effectOf(member), declares: [] })

  const unitsOf = ({ imported, items }: Binding): Unit[] =>
    (imported ? [imported.specifier] : items.map(({ node }) => node)).map((node) => byNode.get(node)!)
  const unitAround = (path: Path): Unit => {
    while (!byNode.has(path.node)) path = path.parent!
    return byNode.get(path.node)!
  }

  const implied = jsxNames.flatMap((name) => bindings.get(name) ?? []).flatMap(unitsOf)
  for (const { mentions, jsx } of items) {
    for (const path of jsx) for (const needed of implied) unitAround(path).needs.add(needed)
    for (const { name, use } of mentions) {
      const unit = unitAround(use.path)
      const binding = bindings.get(name)
      unit.mentions.add(name)
      for (const needed of binding ? unitsOf(binding) : []) {
        unit.needs.add(needed)
        if (isAssignment(use) && !needed.link) needed.writers.add(unit)
      }
    }
  }
  // Declarations that merge are one thing.
  for (const binding of bindings.values()) {
    const merged = unitsOf(binding)
    if (merged.length > 1) merged.forEach((unit, index) => unit.needs.add(merged.at(index - 1)!))
  }

  const units = [...byNode.values()].sort(
    (a, b) => (a.item?.order ?? -1) - (b.item?.order ?? -1) || a.node.end - b.node.end || b.node.start - a.node.start,
  )
  linkHoistedMembers(units)
  return { units, unitOf: (source) => ('fate' in source ? byNode.get(source.node)! : unitsOf(source)[0]!) }
}

/** Each unit comes right after the members that were hoisted out of it, and needs them. */
function linkHoistedMembers(units: readonly Unit[]): void {
  const waiting: Unit[] = []
  for (const unit of units) {
    while (waiting.length > 0 && waiting.at(-1)!.node.start >= unit.node.start) {
      const inner = waiting.pop()!
      if (inner.member?.fate === 'hoisted') unit.needs.add(inner)
    }
    if (unit.member) waiting.push(unit)
  }
}

/** These units, and all that `next` leads to from them. */
export function reach(roots: Iterable<Unit>, next: (unit: Unit) => Iterable<Unit> = ({ needs }) => needs): Set<Unit> {
  const reached = new Set(roots)
  // The loop also meets the units that it adds.
  for (const unit of reached) for (const other of next(unit)) reached.add(other)
  return reached
}

/** Gives a function that finds the units which need any of the given ones, directly or not. */
export function dependentsIn(units: Iterable<Unit>): (needed: Iterable<Unit>) => Set<Unit> {
  const users = new Map<Unit, Unit[]>()
  for (const unit of units) {
    for (const needed of unit.needs) users.getOrInsert(needed, []).push(unit)
  }
  return (needed) => reach(needed, (unit) => users.get(unit) ?? [])
}
