import type { Node } from 'oxc-parser'
import { isWrapper, nameOf, type Path } from './tree.ts'

/** What is done with a name, or with the member reached from it: `a.b.c = 1` has the keys `b`, `c`, and is `written`. */
export interface Use {
  /** A key that has to be worked out is `undefined`. */
  readonly keys: readonly (string | undefined)[]
  /**
   * - `written`: assigned, updated or deleted.
   * - `called`: also with `new`, as a tag, as a decorator or as a JSX component.
   * - `read`: tested, compared, turned into a primitive or dropped. Nothing keeps the value.
   * - `passed`: anything else. The value may be kept, and changed later.
   */
  readonly type: 'written' | 'called' | 'read' | 'passed'
  /** The whole of `a.b.c`, with any `as` or `!` around it. */
  readonly path: Path
}

export function useOf(reference: Path): Use {
  const keys: (string | undefined)[] = []
  let path = reference
  for (let parent = path.parent; parent; path = parent, parent = path.parent) {
    const { node } = parent
    if (path.field === 'object' && node.type === 'MemberExpression') keys.push(nameOf(node.property, node.computed))
    else if (path.field === 'object' && node.type === 'JSXMemberExpression') keys.push(node.property.name)
    else if (path.field === 'left' && node.type === 'TSQualifiedName') keys.push(node.right.name)
    else if (!isWrapper(node)) break
  }
  return { keys, type: typeOfUse(path), path }
}

function typeOfUse(path: Path): Use['type'] {
  if (!path.parent) return 'passed'
  if (ownerOfTarget(path)) return 'written'
  const { field, parent } = path
  const { node } = parent
  if (field === 'callee' || field === 'tag') return 'called'
  if (field === 'test' || field === 'discriminant' || field === 'key' || field === 'property') return 'read'
  switch (node.type) {
    case 'Decorator':
    case 'JSXOpeningElement':
      return 'called'
    case 'UpdateExpression':
      return 'written'
    case 'UnaryExpression':
      return node.operator === 'delete' ? 'written' : 'read'
    case 'BinaryExpression':
      // `Symbol.hasInstance` is handed the left side.
      return node.operator === 'instanceof' ? 'passed' : 'read'
    case 'TemplateLiteral':
      return parent.field === 'quasi' ? 'passed' : 'read'
    case 'ExpressionStatement':
    case 'ForInStatement':
      return 'read'
    default:
      return 'passed'
  }
}

/** If a value is stored into this node, what stores it: an assignment, a declarator, a loop, a function or a `catch`. */
export function ownerOfTarget(target: Path): Path | undefined {
  let path = target
  while (path.parent && isPartOfPattern(path, path.parent.node)) path = path.parent
  const { field, parent } = path
  switch (parent?.node.type) {
    case 'AssignmentExpression':
    case 'ForInStatement':
    case 'ForOfStatement':
      return field === 'left' ? parent : undefined
    case 'VariableDeclarator':
      return field === 'id' ? parent : undefined
    default:
      return field === 'params' || field === 'param' ? parent : undefined
  }
}

function isPartOfPattern({ field, parent }: Path, holder: Node): boolean {
  switch (holder.type) {
    case 'ArrayPattern':
    case 'ObjectPattern':
    case 'RestElement':
    case 'TSParameterProperty':
      return true
    case 'AssignmentPattern':
      return field === 'left'
    case 'Property':
      return field === 'value' && parent?.parent?.node.type === 'ObjectPattern'
    default:
      return false
  }
}
