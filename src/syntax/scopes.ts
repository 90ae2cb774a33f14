import type { Node } from 'oxc-parser'
import { boundNames, declaredNames, hoistedVars } from './declarations.ts'
import { nameOf, type Path, walk } from './tree.ts'
import { ownerOfTarget } from './uses.ts'

/** One mention of a name. `useOf(reference.path)` tells what is done with it. */
export interface Reference {
  readonly name: string
  readonly path: Path
  /** Whether it is in a function or an instance field, so that evaluating the root node doesn't reach it by itself. */
  readonly isDeferred: boolean
  readonly scope: Scope
}

export interface FreeReferences {
  /** The names that the root node doesn't bind. What a statement declares belongs to the scope around it. */
  readonly names: readonly Reference[]
  /** Each `this`, `super`, `arguments` and `new.target` of the root, if that is a function, or of what is around it. */
  readonly context: readonly Reference[]
  /** The first direct `eval` or `with`. Past one of those, the text doesn't tell what a name means. */
  readonly dynamicScope: Node | undefined
}

export interface Scope {
  readonly names: ReadonlySet<string>
  readonly parent: Scope | undefined
  readonly isDeferred: boolean
}

const CONTEXT = ['this', 'super', 'arguments', 'new.target']

/** Types are no references. A JSX component is one, and so is a `var` that is given a value. It builds every body. */
export function freeReferences(root: Node): FreeReferences {
  const { references, dynamicScope } = allReferences(root)
  const free = references.filter(({ name, scope }) => !declaringScope(name, scope))
  return {
    names: free.filter(({ name }) => !CONTEXT.includes(name)),
    context: free.filter(({ name }) => CONTEXT.includes(name)),
    dynamicScope,
  }
}

/** The scope that binds a name, as seen from `scope`. Nothing if the name is free. */
export function declaringScope(name: string, scope: Scope | undefined): Scope | undefined {
  while (scope && !scope.names.has(name)) scope = scope.parent
  return scope
}

/** Every reference below a node, free or not. `visit` sees each node on the way. */
export function allReferences(
  root: Node,
  visit?: (path: Path, scope: Scope) => void,
): { references: Reference[]; dynamicScope: Node | undefined } {
  const references: Reference[] = []
  let dynamicScope: Node | undefined
  walk<Scope>(root, { names: new Set(), parent: undefined, isDeferred: false }, (path, around) => {
    const scope = scopeAt(path, around)
    visit?.(path, scope)
    const name = referredName(path)
    if (name === undefined) {
      if (path.node.type === 'WithStatement') dynamicScope ??= path.node
      return scopeInside(path, scope)
    }
    references.push({ name, path, isDeferred: scope.isDeferred, scope })
    if (name === 'eval' && path.field === 'callee' && !declaringScope(name, scope)) dynamicScope ??= path.parent?.node
    return scope
  })
  return { references, dynamicScope }
}

const extend = (parent: Scope, names: readonly string[], isDeferred = parent.isDeferred): Scope =>
  names.length === 0 && isDeferred === parent.isDeferred ? parent : { names: new Set(names), parent, isDeferred }

const namesOfBody = (body: readonly Node[]): string[] => [...body.flatMap(declaredNames), ...hoistedVars(body)]

const lexicalNames = (statements: readonly (Node | null)[]): string[] =>
  statements.filter((node) => node?.type !== 'VariableDeclaration' || node.kind !== 'var').flatMap(declaredNames)

/** Most children are in the scope that their parent opens. These are the ones that are not. */
function scopeAt({ field, parent }: Path, scope: Scope): Scope {
  if (field !== 'value' && field !== 'discriminant' && field !== 'decorators') return scope
  const holder = parent?.node.type
  if (field === 'value' && (holder === 'PropertyDefinition' || holder === 'AccessorProperty')) {
    return extend(scope, CONTEXT, scope.isDeferred || !(parent!.node as { static: boolean }).static)
  }
  // A parameter's decorator runs with the class, outside the method.
  const isOutside =
    holder === 'SwitchStatement' ? field === 'discriminant' : field === 'decorators' && parent?.field === 'params'
  return isOutside ? (scope.parent ?? scope) : scope
}

function scopeInside({ node, parent }: Path, scope: Scope): Scope {
  switch (node.type) {
    case 'FunctionDeclaration':
    case 'FunctionExpression':
    case 'ArrowFunctionExpression': {
      const names = node.params.flatMap(boundNames)
      if (node.type === 'FunctionExpression') names.push(...boundNames(node.id))
      if (node.type !== 'ArrowFunctionExpression' && parent) names.push(...CONTEXT)
      return { names: new Set(names), parent: scope, isDeferred: true }
    }
    case 'BlockStatement':
      return extend(scope, parent && 'params' in parent.node ? namesOfBody(node.body) : lexicalNames(node.body))
    case 'Program':
    case 'TSModuleBlock':
      return extend(scope, namesOfBody(node.body))
    case 'StaticBlock':
      return extend(scope, [...namesOfBody(node.body), ...CONTEXT])
    case 'ClassDeclaration':
    case 'ClassExpression':
      return extend(scope, boundNames(node.id))
    case 'CatchClause':
      return extend(scope, boundNames(node.param))
    case 'ForStatement':
      return extend(scope, lexicalNames([node.init]))
    case 'ForInStatement':
    case 'ForOfStatement':
      return extend(scope, lexicalNames([node.left]))
    case 'SwitchStatement': {
      const names = lexicalNames(node.cases.flatMap(({ consequent }) => consequent))
      return { names: new Set(names), parent: scope, isDeferred: scope.isDeferred }
    }
    case 'TSEnumBody':
      return extend(
        scope,
        node.members.flatMap(({ id, computed }) => nameOf(id, computed) ?? []),
      )
    default:
      return scope
  }
}

function referredName(path: Path): string | undefined {
  const { node } = path
  switch (node.type) {
    case 'Identifier':
      return isReference(path) ? node.name : undefined
    case 'JSXIdentifier':
      return isComponent(path, node.name) ? node.name : undefined
    case 'ThisExpression':
      return 'this'
    case 'Super':
      return 'super'
    case 'MetaProperty':
      return node.meta.name === 'new' ? 'new.target' : undefined
    default:
      return undefined
  }
}

function isReference(path: Path): boolean {
  if (!path.parent) return true
  const { node: holder, parent: above } = path.parent
  switch (path.field) {
    case 'key':
    case 'property':
      return 'computed' in holder && holder.computed
    case 'local':
      return above?.node.type === 'ExportNamedDeclaration' && !above.node.source
    case 'label':
    case 'meta':
    case 'imported':
    case 'exported':
      return false
  }
  if (holder.type === 'TSQualifiedName') return path.field === 'left' && isReference(path.parent)
  const owner = ownerOfTarget(path)
  if (!owner) return path.field !== 'id'
  if (owner.node.type !== 'VariableDeclarator') return 'left' in owner.node
  const declaration = owner.parent
  const isVar = declaration?.node.type === 'VariableDeclaration' && declaration.node.kind === 'var'
  return isVar && (owner.node.init !== null || declaration.field === 'left')
}

function isComponent(path: Path, name: string): boolean {
  let tag = path
  while (tag.field === 'object' && tag.parent) tag = tag.parent
  if (tag.field !== 'name' || tag.parent?.node.type !== 'JSXOpeningElement') return false
  return tag !== path || !/^[a-z]|-/.test(name)
}
