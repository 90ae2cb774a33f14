import type { Function as FunctionNode, Node } from 'oxc-parser'
import { blockFunctions, declaredNames, hoistedVars } from '../../syntax/declarations.ts'
import { type BindingKind, Scope, UNSET } from '../heap/scope.ts'
import type { Realm } from '../realm.ts'
import { createFunction } from './functions.ts'

/** What a list of statements declares before any of them runs. */
export interface Declarations {
  readonly lexical: readonly (readonly [name: string, kind: BindingKind, isSetAtOnce: boolean])[]
  readonly functions: readonly FunctionNode[]
}

export function declarationsOf(statements: readonly Node[]): Declarations {
  const lexical: [string, BindingKind, boolean][] = []
  const functions: FunctionNode[] = []
  for (const statement of statements) {
    const node = 'declaration' in statement ? statement.declaration : statement
    if (node?.type === 'FunctionDeclaration') functions.push(node)
    else if (
      node &&
      node.type !== 'ImportDeclaration' &&
      !(node.type === 'VariableDeclaration' && node.kind === 'var')
    ) {
      const kind = node.type === 'VariableDeclaration' && node.kind !== 'let' ? 'constant' : 'variable'
      // Enums and namespaces merge with what else has their name.
      const isSetAtOnce = node.type === 'TSEnumDeclaration' || node.type === 'TSModuleDeclaration'
      for (const name of declaredNames(node)) lexical.push([name, kind, isSetAtOnce])
    }
  }
  return { lexical, functions }
}

export function declare(realm: Realm, { lexical, functions }: Declarations, scope: Scope): void {
  const { bindings } = scope
  for (const [name, kind, isSetAtOnce] of lexical) {
    if (!isSetAtOnce || !bindings.has(name))
      bindings.set(name, realm.binding(name, kind, isSetAtOnce ? undefined : UNSET))
  }
  for (const node of functions) {
    const name = node.id?.name ?? 'default'
    bindings.set(name, realm.binding(name, 'variable', createFunction(realm, node, scope, name)))
  }
}

/** The scope of a block, which is the one around it if the block declares nothing. */
export function enterBlock(realm: Realm, declarations: Declarations, outer: Scope): Scope {
  if (declarations.lexical.length + declarations.functions.length === 0) return outer
  const scope = new Scope(outer, outer.frame)
  declare(realm, declarations, scope)
  return scope
}

/** The statements of a function, a module or a namespace. */
export interface Body extends Declarations {
  readonly vars: readonly string[]
  /** Outside strict mode, a function declared in a block is a `var` too. */
  readonly blockFunctions: readonly string[]
  readonly saysStrict: boolean
}

export function bodyOf(statements: readonly Node[]): Body {
  const { lexical, functions } = declarationsOf(statements)
  const isFree = (name: string): boolean => !lexical.some(([taken]) => taken === name)
  return {
    lexical,
    functions,
    vars: hoistedVars(statements),
    blockFunctions: blockFunctions(statements).flatMap(declaredNames).filter(isFree),
    saysStrict: statements.some((statement) => 'directive' in statement && statement.directive === 'use strict'),
  }
}

export function declareBody(realm: Realm, body: Body, scope: Scope): void {
  const { bindings, frame, parent } = scope
  const fromBlocks = frame.isStrict ? [] : body.blockFunctions
  for (const name of fromBlocks.length > 0 ? [...body.vars, ...fromBlocks] : body.vars) {
    if (bindings.has(name)) continue
    // A `var` starts with the value of the parameter of its name.
    const parameter = parent?.frame === frame && frame.fn ? parent.own(name) : undefined
    bindings.set(name, realm.binding(name, 'variable', parameter?.value))
  }
  declare(realm, body, scope)
  if (fromBlocks.length > 0) frame.blockFunctions = new Map(fromBlocks.map((name) => [name, scope.own(name)!]))
}
