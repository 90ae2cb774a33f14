import type { Node, ObjectExpression } from 'oxc-parser'
import { freeReferences } from '../syntax/scopes.ts'
import { nameOf } from '../syntax/tree.ts'
import { type Effect, Evaluation } from './effects/evaluate.ts'
import type { Module } from './effects/modules.ts'
import type { Value } from './effects/values.ts'
import { findLiteral, type Literal } from './literals.ts'
import { contains, Obstacle, type Range } from './obstacle.ts'
import { DEFAULT, initializerOf, type Item } from './outline.ts'

/** The keys that lead from the default export to something in it. */
export type KeyPath = readonly string[]

/** Where a key was last written, if that is known. It settles which computed key or spread gives a part. */
export type KeyLocator = (path: KeyPath) => Range | 'elsewhere' | undefined

/** A property, or a spread, of an opened literal. */
export interface Member {
  readonly node: ObjectExpression['properties'][number]
  readonly item: Item
  /** The keys of the object that it is written in. */
  readonly path: KeyPath
  /** Its place among that object's members. */
  readonly index: number
  /** Nothing for a spread or a computed key. */
  readonly key: string | undefined
  /** `hoisted`: it becomes a constant of its own, which its object spreads back in. */
  fate: 'stays' | 'hoisted' | 'omitted'
}

interface Evaluated {
  /** An object with just the one member. */
  readonly object: Value
  readonly effect: Effect
}

interface Opened {
  readonly byKey: ReadonlyMap<string, readonly Member[]>
  readonly dynamic: readonly Member[]
}

/** Objects this deep in the default export keep their identity. Those around them are rebuilt in each slice. */
const PART_DEPTH = 2

/** Opens the default export's literals as far as it takes to find the members that make each part. */
export class Layout {
  readonly members = new Map<Node, Member>()
  /** The opened literals. */
  readonly literals: Literal[] = []
  /** The items that do nothing but hold or hand on an opened literal. */
  readonly carriers = new Set<Item>()
  private readonly module: Module
  private readonly keyAt: KeyLocator
  private readonly opened = new Map<Member, Opened | undefined>()
  private readonly evaluated = new Map<Member, Evaluated>()
  private readonly root: Opened

  constructor(module: Module, keyAt: KeyLocator) {
    this.module = module
    this.keyAt = keyAt
    const { bindings, exports } = module.outline
    const binding = bindings.get(exports.get(DEFAULT) ?? '')
    const initializer = binding && initializerOf(binding)
    if (!initializer) throw new Obstacle('not-literal', binding?.items[0]?.node ?? { start: 0, end: 0 })
    if (binding.uses[0]) throw new Obstacle('self-reference', binding.uses[0].path.node)
    const item = binding.items[0]!
    const literal = findLiteral(module, initializer, { item, holder: item.node }, true)
    if (literal instanceof Obstacle) throw literal
    this.carriers.add(item)
    this.root = this.open(literal, [])
  }

  /** Hoists the members that make a part, and gives them. */
  hoist(path: KeyPath): Member[] {
    const members = this.find(path, () => {})
    for (const member of members) {
      member.fate = 'hoisted'
      // What has effects must run with the module's other effects. Once that is hoisted, the rest can wait.
      if (member.path.length === PART_DEPTH - 1) this.inside(member, path[PART_DEPTH - 1]!)
    }
    return members
  }

  /** Takes a part out, with whatever it overwrote. Call it after the last `hoist`. */
  omit(path: KeyPath): void {
    const leaveOut = (member: Member): void => {
      if (member.fate === 'hoisted' || this.opened.get(member)) throw new Obstacle('mixed-member', member.node)
      member.fate = 'omitted'
    }
    const members = this.find(path, leaveOut)
    if (members.length === 0) throw new Obstacle('not-literal', this.literals[0]!.node)
    members.forEach(leaveOut)
  }

  /** A method that is called on a slice's default export would find only that slice's parts on `this`. */
  refuseThis(key: string): void {
    for (const member of this.find([key], () => {})) {
      const { node, item } = member
      const method = new Evaluation(this.module, item.order).member(this.evaluate(member).object, key)
      const mayUseThis =
        method.type === 'function'
          ? freeReferences(method.node).context.some(({ name }) => name === 'this')
          : node.type === 'SpreadElement' || /\bthis\b/.test(this.module.text.slice(node.start, node.end))
      if (mayUseThis) throw new Obstacle('this', 'key' in node ? node.key : node)
    }
  }

  /** Hoists each remaining member that isn't free to run at any time. */
  finish(): void {
    for (const member of this.members.values())
      if (member.fate === 'stays' && this.effectOf(member) !== 'none') member.fate = 'hoisted'
  }

  /** An opened member has no effect of its own: what has one in it is hoisted. */
  effectOf(member: Member): Effect {
    return this.opened.get(member) ? 'none' : this.evaluate(member).effect
  }

  private evaluate(member: Member): Evaluated {
    if (!this.evaluated.has(member)) {
      const run = new Evaluation(this.module, member.item.order)
      this.evaluated.set(member, { object: run.object([member.node]), effect: run.effect })
    }
    return this.evaluated.get(member)!
  }

  private find(path: KeyPath, onOverwritten: (member: Member) => void): Member[] {
    let holders: Member[] = []
    let object: Opened | undefined = this.root
    for (let depth = 1; object && depth <= path.length; depth++) {
      const givers = this.giversOf(object, path.slice(0, depth), onOverwritten)
      if (givers.length === 0) break
      holders = givers
      object = givers.length === 1 && depth < path.length ? this.inside(givers[0]!, path[depth - 1]!) : undefined
    }
    return holders
  }

  /** The members that may have the last word on a key. */
  private giversOf({ byKey, dynamic }: Opened, path: KeyPath, onOverwritten: (member: Member) => void): Member[] {
    const key = path.at(-1)!
    const written = this.keyAt(path)
    const isWrittenIn = ({ node }: Member) => typeof written === 'object' && 'key' in node && contains(node, written)
    const candidates = [...(byKey.get(key) ?? []), ...dynamic].sort((a, b) => b.index - a.index)
    const winner = candidates.find(isWrittenIn)
    const givers: Member[] = []
    let isSettled = false
    for (const member of candidates) {
      const gives = member === winner || member.key === key || this.hasKey(member, key)
      const isCertain = gives === true
      const isPossible = gives === 'maybe' && (member.node.type === 'SpreadElement' ? !winner : !written)
      if (isSettled && isCertain) onOverwritten(member)
      else if (!isSettled && (isCertain || isPossible)) givers.push(member)
      isSettled ||= isCertain
    }
    return givers
  }

  private hasKey(member: Member, key: string): boolean | 'maybe' {
    const { object } = this.evaluate(member)
    if (object.type === 'object' && object.members.has(key)) return true
    return object.type === 'object' && object.others.length === 0 ? false : 'maybe'
  }

  private inside(member: Member, key: string): Opened | undefined {
    if (!this.opened.has(member)) {
      const { node, item, path } = member
      const literal =
        'value' in node &&
        this.hasSteadyKey(node, item) &&
        findLiteral(this.module, node.value, { item, holder: node }, path.length + 1 < PART_DEPTH)
      const opened = literal && !(literal instanceof Obstacle) ? this.open(literal, [...path, key]) : undefined
      this.opened.set(member, opened)
    }
    return this.opened.get(member)
  }

  private hasSteadyKey({ key, computed }: Extract<Member['node'], { type: 'Property' }>, { order }: Item): boolean {
    const run = new Evaluation(this.module, order)
    run.key(key, computed, run.top)
    return run.effect === 'none'
  }

  private open(outermost: Literal, path: KeyPath): Opened {
    const byKey = new Map<string, Member[]>()
    const dynamic: Member[] = []
    const add = (literal: Literal): void => {
      const { item } = literal
      this.literals.push(literal)
      for (const carrier of literal.via) this.carriers.add(carrier)
      for (const node of literal.node.properties) {
        const spread =
          node.type === 'SpreadElement' && findLiteral(this.module, node.argument, { item, holder: node }, true)
        if (spread && !(spread instanceof Obstacle)) {
          add(spread)
          continue
        }
        const key = 'key' in node ? nameOf(node.key, node.computed) : undefined
        const member: Member = { node, item, path, index: this.members.size, key, fate: 'stays' }
        this.members.set(node, member)
        if (key === undefined) dynamic.push(member)
        else if (literal.passedOn?.has(key) ?? true) byKey.set(key, [...(byKey.get(key) ?? []), member])
      }
    }
    add(outermost)
    return { byKey, dynamic }
  }
}
