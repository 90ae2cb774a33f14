import type { Node } from 'oxc-parser'
import { freeReferences, type Reference } from '../../syntax/scopes.ts'
import { useOf } from '../../syntax/uses.ts'

/** What code does with a variable, or with the member that `keys` lead to. */
export interface Use {
  readonly name: string
  /** A key that has to be worked out is `undefined`. */
  readonly keys: readonly (string | undefined)[]
  readonly type: 'written' | 'called' | 'read' | 'passed'
  /** For a call: whether a callback among its arguments could get hold of the list that it is called for. */
  readonly mayLeakReceiver?: boolean
  /** For an argument: the variable and keys of the function that it is passed to. */
  readonly callee?: readonly string[] | undefined
}

export interface Uses {
  readonly variables: readonly Use[]
  /** Of `this`, `super`, `arguments` and `new.target`. */
  readonly context: readonly Use[]
  /** Whether it has a direct `eval` or a `with`, and so could use any variable. */
  readonly isOpaque: boolean
}

/** All that a function or a class may do to what is outside it, from its text alone. */
export function usesOf(node: Node): Uses {
  const { names, context, dynamicScope } = freeReferences(node)
  return { variables: distinctUses(names), context: distinctUses(context), isOpaque: dynamicScope !== undefined }
}

function distinctUses(references: readonly Reference[]): Use[] {
  const uses = references.map(({ name, path: reference }): Use => {
    const { keys, type, path } = useOf(reference)
    const call = path.parent?.node.type === 'CallExpression' ? path.parent.node : undefined
    if (type !== 'called') return { name, keys, type, callee: call && dottedName(call.callee) }
    // What makes an instance gives away the prototype, and with it the constructor.
    if (path.parent?.node.type === 'NewExpression') return { name, keys, type: 'passed' }
    return { name, keys, type, mayLeakReceiver: !call?.arguments.every(isBlindToReceiver) }
  })
  return [...new Map(uses.map((use) => [JSON.stringify(use), use])).values()]
}

const isBlindToReceiver = (argument: Node): boolean =>
  isBlindArrow(argument) || /^(?:Literal|(?:Object|Array)Expression)$/.test(argument.type)

/** The methods of lists hand the list itself to a callback as its third or fourth argument. This one can't see it. */
export function isBlindArrow(node: Node): boolean {
  if (node.type !== 'ArrowFunctionExpression') return false
  return node.params.length <= 2 && node.params.every(({ type }) => type !== 'RestElement')
}

/** The names in `a.b.c` or `import.meta.b`. Nothing for any other expression. */
export function dottedName(node: Node): string[] | undefined {
  if (node.type === 'Identifier') return [node.name]
  if (node.type === 'MetaProperty') return [node.meta.name, node.property.name]
  if (node.type !== 'MemberExpression') return undefined
  const { object, property, computed } = node
  const key = computed ? property.type === 'Literal' && property.value : property.type === 'Identifier' && property.name
  const start = typeof key === 'string' ? dottedName(object) : undefined
  return start && [...start, key as string]
}
