import type { BindingIdentifier, Function as FunctionNode, Node } from 'oxc-parser'
import { isTypeOnly } from './tree.ts'

/** The identifiers that a pattern or a parameter binds, in order. */
export function boundIdentifiers(pattern: Node | null): BindingIdentifier[] {
  switch (pattern?.type) {
    case 'Identifier':
      // In TypeScript, a first parameter named `this` is a type.
      return pattern.name === 'this' ? [] : [pattern as BindingIdentifier]
    case 'ArrayPattern':
      return pattern.elements.flatMap(boundIdentifiers)
    case 'ObjectPattern':
      return pattern.properties.flatMap(boundIdentifiers)
    case 'Property':
      return boundIdentifiers(pattern.value)
    case 'AssignmentPattern':
      return boundIdentifiers(pattern.left)
    case 'RestElement':
      return boundIdentifiers(pattern.argument)
    case 'TSParameterProperty':
      return boundIdentifiers(pattern.parameter)
    default:
      return []
  }
}

export function boundNames(pattern: Node | null): string[] {
  if (pattern?.type === 'Identifier' && pattern.name !== 'this') return [pattern.name]
  return boundIdentifiers(pattern).map(({ name }) => name)
}

/** The values that a statement itself declares, through `export` too. For a `var` nested in it, see `hoistedVars`. */
export function declaredNames(statement: Node | null): string[] {
  if (!statement || isTypeOnly(statement)) return []
  switch (statement.type) {
    case 'VariableDeclaration': {
      const { declarations } = statement
      return declarations.length === 1
        ? boundNames(declarations[0]!.id)
        : declarations.flatMap(({ id }) => boundNames(id))
    }
    case 'FunctionDeclaration':
    case 'ClassDeclaration':
    case 'TSEnumDeclaration':
    case 'TSImportEqualsDeclaration':
      return boundNames(statement.id)
    case 'TSModuleDeclaration': {
      let id: Node = statement.id
      while (id.type === 'TSQualifiedName') id = id.left
      return boundNames(id)
    }
    case 'ImportDeclaration':
      return statement.specifiers.filter((specifier) => !isTypeOnly(specifier)).map(({ local }) => local.name)
    case 'ExportNamedDeclaration':
    case 'ExportDefaultDeclaration':
      return declaredNames(statement.declaration)
    case 'LabeledStatement':
      return declaredNames(statement.body)
    default:
      return []
  }
}

/** The names declared with `var` in these statements, at any depth short of a function, each once. */
export function hoistedVars(body: readonly Node[]): string[] {
  const declarations = nestedIn(body, 'VariableDeclaration').filter(({ kind }) => kind === 'var')
  return declarations.length === 0 ? [] : [...new Set(declarations.flatMap(declaredNames))]
}

/** The functions declared in blocks below these statements. Outside strict mode, each may also be a `var`. */
export function blockFunctions(body: readonly Node[]): FunctionNode[] {
  const others = body.filter(({ type }) => type !== 'FunctionDeclaration' && type !== 'ExportNamedDeclaration')
  return nestedIn(others, 'FunctionDeclaration')
}

/** The statements of one type among these, and at any depth inside them short of a function. */
function nestedIn<Type extends Node['type']>(body: readonly Node[], type: Type): (Node & { type: Type })[] {
  const found: Node[] = []
  const queue: (Node | null | undefined)[] = body.slice()
  for (let index = 0; index < queue.length; index++) {
    const statement = queue[index]
    if (statement?.type === type) found.push(statement)
    else if (statement && statement.type !== 'ExpressionStatement') addInner(statement, queue)
  }
  return found as (Node & { type: Type })[]
}

function addInner(statement: Node, queue: (Node | null | undefined)[]): unknown {
  switch (statement.type) {
    case 'BlockStatement':
      return statement.body.forEach((inner) => queue.push(inner))
    case 'IfStatement':
      return queue.push(statement.consequent, statement.alternate)
    case 'ForStatement':
      return queue.push(statement.init, statement.body)
    case 'ForInStatement':
    case 'ForOfStatement':
      return queue.push(statement.left, statement.body)
    case 'DoWhileStatement':
    case 'LabeledStatement':
    case 'WhileStatement':
    case 'WithStatement':
      return queue.push(statement.body)
    case 'SwitchStatement':
      return statement.cases.forEach(({ consequent }) => consequent.forEach((inner) => queue.push(inner)))
    case 'TryStatement':
      return queue.push(statement.block, statement.handler?.body, statement.finalizer)
    case 'ExportNamedDeclaration':
      return queue.push(statement.declaration)
    default:
      return undefined
  }
}
