import type { CallExpression, Node, ObjectExpression } from 'oxc-parser'
import { freeReferences } from '../syntax/scopes.ts'
import { isWrapper, nameOf } from '../syntax/tree.ts'
import { call } from './effects/calls.ts'
import { Evaluation } from './effects/evaluate.ts'
import type { Module } from './effects/modules.ts'
import { exposuresOf, OPAQUE, objectOf, reachesOwnMembers, type Value } from './effects/values.ts'
import { Obstacle } from './obstacle.ts'
import { type Binding, initializerOf, type Item, unwrap } from './outline.ts'

/** An object literal whose properties can be evaluated apart from each other. */
export interface Literal {
  readonly node: ObjectExpression
  readonly item: Item
  /** The innermost item or property that it is written in. */
  readonly holder: Node
  /** The items that only hand it on, `item` among them unless the search began inside that. */
  readonly via: readonly Item[]
  /** Where a function makes another object from it: the keys that keep their values. */
  readonly passedOn?: ReadonlySet<string>
}

/**
 * Finds the literal that an expression gives, through constants and through calls that return their argument.
 * A literal that `isRebuilt` has another identity in each slice, so nothing else may refer to it. Any other only has to
 * keep the members that it was written with.
 */
export function findLiteral(
  module: Module,
  start: Node,
  from: Pick<Literal, 'item' | 'holder'>,
  isRebuilt: boolean,
): Literal | Obstacle {
  const via: Item[] = []
  let { item } = from
  let node = start
  let passedOn: Literal['passedOn']
  while (node.type !== 'ObjectExpression') {
    if (isWrapper(node)) node = node.expression
    else if (node.type === 'CallExpression') {
      if (!returnsItsArgument(module, node, item)) {
        passedOn = isRebuilt ? undefined : keysPassedOn(module, node, item)
        if (!passedOn) return new Obstacle('wrapped', node.callee)
      }
      node = node.arguments[0]!
    } else {
      const binding = node.type === 'Identifier' ? module.outline.bindings.get(node.name) : undefined
      const initializer = binding && initializerOf(binding)
      if (!initializer || binding.items[0]!.order >= item.order) return new Obstacle('not-literal', node)
      const other = otherUse(binding, node, isRebuilt)
      if (other) return new Obstacle('self-reference', other)
      via.push((item = binding.items[0]!))
      node = initializer
    }
  }
  const bound = node.properties.find((property) => isBoundToItsObject(property, module.text))
  return bound ? new Obstacle('syntax', bound) : { node, item, holder: via.at(-1)?.node ?? from.holder, via, passedOn }
}

function otherUse({ uses }: Binding, own: Node, isRebuilt: boolean): Node | undefined {
  const others = uses.filter(({ path }) => path.node.start > own.start || path.node.end < own.end)
  return others.find((use) => isRebuilt || exposuresOf([use]).some((exposure) => reachesOwnMembers(exposure)))?.path
    .node
}

function returnsItsArgument(module: Module, { callee, arguments: args }: CallExpression, { order }: Item): boolean {
  if (args.length !== 1 || args[0]!.type === 'SpreadElement') return false
  const run = new Evaluation(module.library.entryWithPackages(), order)
  const argument = objectOf([OPAQUE])
  return call(run, run.value(callee), [argument]) === argument && run.effect === 'none'
}

/** Nothing unless the argument is a literal, and the call has no effect whatever that literal's values are. */
function keysPassedOn(
  module: Module,
  { callee, arguments: args }: CallExpression,
  { order }: Item,
): Set<string> | undefined {
  const literal = unwrap(args[0])
  if (args.length !== 1 || literal?.type !== 'ObjectExpression') return undefined
  const keys = literal.properties.map((property) =>
    'key' in property ? nameOf(property.key, property.computed) : undefined,
  )
  if (keys.includes(undefined)) return undefined
  // Each value is an object of its own, to be told from the others when it comes out.
  const given = new Map(keys.map((key): [string, Value] => [key!, { type: 'opaque' }]))
  const run = new Evaluation(module, order)
  const result = call(run, run.value(callee), [objectOf([], given)])
  if (run.effect !== 'none') return undefined
  return new Set([...given].filter(([key, value]) => run.member(result, key) === value).map(([key]) => key))
}

/** A spread can't carry an accessor, a prototype or a method's `super` over to another object. */
function isBoundToItsObject(property: ObjectExpression['properties'][number], text: string): boolean {
  if (property.type === 'SpreadElement') return false
  if (property.kind !== 'init' || nameOf(property.key, property.computed) === '__proto__') return true
  if (!property.method || !text.slice(property.start, property.end).includes('super')) return false
  return freeReferences(property.value).context.some(({ name }) => name === 'super')
}
