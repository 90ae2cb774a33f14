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
  return boundIdentifiers(pattern).map(({ name }) => name)
}

/** The values that a statement itself declares, through `export` too. For a `var` nested in it, see `hoistedVars`. */
export function declaredNames(statement: Node | null): string[] {
  if (!statement || isTypeOnly(statement)) return []
  switch (statement.type) {
    case 'VariableDeclaration':
      return statement.declarations.flatMap(({ id }) => boundNames(id))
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
  const names = new Set<string>()
  for (const statement of withNested(body)) {
    if (statement.type !== 'VariableDeclaration' || statement.kind !== 'var') continue
    for (const name of declaredNames(statement)) names.add(name)
  }
  return [...names]
}

/** The functions declared in blocks below these statements. Outside strict mode, each may also be a `var`. */
export function blockFunctions(body: readonly Node[]): FunctionNode[] {
  return withNested(
    body.filter(({ type }) => type !== 'FunctionDeclaration' && type !== 'ExportNamedDeclaration'),
  ).filter((statement): statement is FunctionNode => statement.type === 'FunctionDeclaration')
}

function withNested(body: readonly Node[]): Node[] {
  const statements = [...body]
  // The loop also meets the statements that it adds.
  for (const statement of statements) {
    for (const nested of statementsIn(statement)) if (nested) statements.push(nested)
  }
  return statements
}

function statementsIn(statement: Node): readonly (Node | null | undefined)[] {
  switch (statement.type) {
    case 'BlockStatement':
      return statement.body
    case 'IfStatement':
      return [statement.consequent, statement.alternate]
    case 'ForStatement':
      return [statement.init, statement.body]
    case 'ForInStatement':
    case 'ForOfStatement':
      return [statement.left, statement.body]
    case 'DoWhileStatement':
    case 'LabeledStatement':
    case 'WhileStatement':
    case 'WithStatement':
      return [statement.body]
    case 'SwitchStatement':
      return statement.cases.flatMap(({ consequent }) => consequent)
    case 'TryStatement':
      return [statement.block, statement.handler?.body, statement.finalizer]
    case 'ExportNamedDeclaration':
      return [statement.declaration]
    default:
      return []
  }
}
