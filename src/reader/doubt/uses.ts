import type { Node } from 'oxc-parser'
import { allReferences, declaringScope, type Reference } from '../../syntax/scopes.ts'
import { stringOf } from '../../syntax/tree.ts'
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

export interface Load {
  readonly specifier: string
  readonly by: 'import' | 'require'
}

const CONTEXT = new Set(['this', 'super', 'arguments', 'new.target'])

export interface Uses {
  readonly loads: readonly Load[]
  readonly variables: readonly Use[]
  /** Of `this`, `super`, `arguments` and `new.target`. */
  readonly context: readonly Use[]
  /** Whether it has a direct `eval` or a `with`, and so could use any variable. */
  readonly isOpaque: boolean
}

/** All that a function or a class may do to what is outside it, from its text alone. */
export function usesOf(node: Node): Uses {
  const loads: Load[] = []
  const { references, dynamicScope } = allReferences(node, ({ node: inner }) => {
    const isRequire =
      inner.type === 'CallExpression' && inner.callee.type === 'Identifier' && inner.callee.name === 'require'
    if (!isRequire && inner.type !== 'ImportExpression') return
    const specifier = stringOf(inner.type === 'ImportExpression' ? inner.source : inner.arguments[0])
    if (specifier) loads.push({ specifier, by: isRequire ? 'require' : 'import' })
  })
  const uses = distinctUses(references.filter(({ name, scope }) => !declaringScope(name, scope)))
  const [variables, context] = [
    uses.filter((use) => !CONTEXT.has(use.name)),
    uses.filter((use) => CONTEXT.has(use.name)),
  ]
  return { variables, context, loads, isOpaque: dynamicScope !== undefined }
}

function distinctUses(references: readonly Reference[]): Use[] {
  const uses = references.map(({ name, path: reference, scope }): Use => {
    const { keys, type, path } = useOf(reference)
    const call = path.parent?.node.type === 'CallExpression' ? path.parent.node : undefined
    const callee = call && dottedName(call.callee)
    if (type !== 'called')
      return { name, keys, type, callee: callee && !declaringScope(callee[0]!, scope) ? callee : undefined }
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
