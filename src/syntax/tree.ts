import type { Node } from 'oxc-parser'
import visitorKeys from 'oxc-parser/src-js/generated/visit/keys'

/** A node, and the way to it from where a walk began. */
export interface Path<N extends Node = Node> {
  readonly node: N
  /** The field of the parent that holds the node. */
  readonly field: string
  readonly parent: Path | undefined
}

const TYPE_FIELDS = new Set([
  'implements',
  'returnType',
  'superTypeArguments',
  'typeAnnotation',
  'typeArguments',
  'typeParameters',
])

/** Whether a statement, a specifier or a class member is gone once TypeScript is compiled. */
export function isTypeOnly(node: Node): boolean {
  switch (node.type) {
    case 'TSInterfaceDeclaration':
    case 'TSTypeAliasDeclaration':
    case 'TSDeclareFunction':
    case 'TSIndexSignature':
    case 'TSNamespaceExportDeclaration':
    case 'TSAbstractMethodDefinition':
    case 'TSAbstractPropertyDefinition':
    case 'TSAbstractAccessorProperty':
      return true
    case 'VariableDeclaration':
    case 'ClassDeclaration':
    case 'TSEnumDeclaration':
      return node.declare === true
    case 'PropertyDefinition':
      return node.declare === true && node.decorators.length === 0
    case 'MethodDefinition':
      return node.value.type === 'TSEmptyBodyFunctionExpression'
    case 'TSModuleDeclaration':
      return node.declare || !node.body || node.body.body.every(isTypeOnly)
    case 'ImportDeclaration':
    case 'ImportSpecifier':
    case 'TSImportEqualsDeclaration':
      return node.importKind === 'type'
    case 'ExportAllDeclaration':
    case 'ExportSpecifier':
      return node.exportKind === 'type'
    case 'ExportNamedDeclaration':
      return node.declaration ? isTypeOnly(node.declaration) : node.exportKind === 'type'
    case 'ExportDefaultDeclaration':
      return isTypeOnly(node.declaration)
    default:
      return false
  }
}

/** Whether a node only wraps its `expression`, and has that expression's value. */
export function isWrapper(node: Node): node is Node & { readonly expression: Node } {
  switch (node.type) {
    case 'ChainExpression':
    case 'TSAsExpression':
    case 'TSInstantiationExpression':
    case 'TSNonNullExpression':
    case 'TSSatisfiesExpression':
    case 'TSTypeAssertion':
      return true
    default:
      return false
  }
}

/** The value of a string literal, or of a template with no substitutions. */
export function stringOf(node: Node | null | undefined): string | undefined {
  while (node && isWrapper(node)) node = node.expression
  if (node?.type === 'Literal') return typeof node.value === 'string' ? node.value : undefined
  if (node?.type !== 'TemplateLiteral' || node.expressions.length > 0) return undefined
  return node.quasis[0]?.value.cooked ?? undefined
}

/** The name that a key spells out. Nothing if it has to be worked out. */
export function nameOf(key: Node, computed: boolean): string | undefined {
  if (key.type === 'Literal') return 'regex' in key ? undefined : String(key.value)
  if (computed) return stringOf(key)
  if (key.type === 'PrivateIdentifier') return `#${key.name}`
  return key.type === 'Identifier' || key.type === 'JSXIdentifier' ? key.name : undefined
}

/**
 * Visits a node and all the code below it, parents first. Types are left out. What `visit` returns for a node is handed
 * to its children, and `undefined` skips them. It keeps its own stack, since `a + b + c` nests as deep as it is long.
 */
export function walk<State>(root: Node, initial: State, visit: (path: Path, state: State) => State | undefined): void {
  const paths: Path[] = [{ node: root, field: '', parent: undefined }]
  const states = [initial]
  for (let parent = paths.pop(); parent; parent = paths.pop()) {
    const inherited = states.pop() as State
    const { node } = parent
    const { type } = node
    const isLeaf = type === 'Identifier' || type === 'Literal'
    const state = !isLeaf && isTypeOnly(node) ? undefined : visit(parent, inherited)
    if (state === undefined || (isLeaf && !('decorators' in node))) continue
    const fields = visitorKeys[type] ?? []
    for (let index = fields.length - 1; index >= 0; index--) {
      const field = fields[index]!
      const held = (node as unknown as Record<string, Node | (Node | null)[] | null | undefined>)[field]
      if (!held || TYPE_FIELDS.has(field)) continue
      const isList = Array.isArray(held)
      for (let position = isList ? held.length - 1 : 0; position >= 0; position--) {
        const child = isList ? held[position] : held
        if (!child) continue
        paths.push({ node: child, field, parent })
        states.push(state)
      }
    }
  }
}
