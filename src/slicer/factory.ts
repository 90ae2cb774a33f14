import type { Node } from 'oxc-parser'
import { declaredNames, hoistedVars } from '../syntax/declarations.ts'
import { allReferences, freeReferences } from '../syntax/scopes.ts'
import { contains, Obstacle } from './obstacle.ts'
import { DEFAULT, initializerOf, outlineOf, unwrap } from './outline.ts'

/**
 * The statements of a module whose default export is a function that is called once, as if the function's body
 * followed the rest of the module, and ended in `export default` instead of `return`.
 */
export function inlineFactory(statements: readonly Node[]): Node[] {
  const { bindings, exports, items } = outlineOf(statements)
  const exported = bindings.get(exports.get(DEFAULT) ?? '')
  const exporter = statements.find(({ type }) => type === 'ExportDefaultDeclaration')
  let factory = unwrap(exported && initializerOf(exported))
  const named = factory?.type === 'Identifier' ? bindings.get(factory.name) : undefined
  if (named) factory = unwrap(initializerOf(named))
  const at = exporter ?? { start: 0, end: 0 }
  if (!exporter || !factory || !('params' in factory) || !('body' in factory) || !factory.body)
    throw new Obstacle('not-literal', at)

  const binding = named ?? exported!
  const { context } = freeReferences(factory)
  const isUsedElsewhere = binding.uses.length > (named ? 1 : 0) || (named && [...exports.values()].includes(named.name))
  if (isUsedElsewhere || (factory.type === 'FunctionExpression' && factory.id))
    throw new Obstacle('self-reference', factory)
  if (context[0]) throw new Obstacle('this', context[0].path.node)

  const body = factory.body.type === 'BlockStatement' ? factory.body.body : []
  const last = body.at(-1)
  const result =
    factory.body.type !== 'BlockStatement' ? factory.body : last?.type === 'ReturnStatement' && last.argument
  const lifted = body.slice(0, -1)
  if (!result || factory.params.length > 0 || lifted.some(mayReturn)) throw new Obstacle('not-literal', factory)

  const others = items.filter(({ node }) => !contains(node, factory))
  const taken = new Set([...bindings.keys(), ...others.flatMap(({ mentions }) => mentions.map(({ name }) => name))])
  const clash = lifted.find((node) => [...declaredNames(node), ...hoistedVars([node])].some((name) => taken.has(name)))
  const holder = statements.find((node) => contains(node, factory))!
  if (clash || declaredNames(holder).length > 1) throw new Obstacle('syntax', clash ?? holder)

  const exportsResult = { ...exporter, declaration: result } as Node
  return [...statements.filter((node) => node !== exporter && node !== holder), ...lifted, exportsResult]
}

function mayReturn(statement: Node): boolean {
  let returns = false
  allReferences(statement, ({ node }, { isDeferred }) => {
    returns ||= node.type === 'ReturnStatement' && !isDeferred
  })
  return returns
}
