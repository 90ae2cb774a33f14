import type { Directive, Function as FunctionNode, Node } from 'oxc-parser'
import { blockFunctions, boundNames, declaredNames, hoistedVars } from '../../syntax/declarations.ts'
import { type BindingKind, Scope, UNSET } from '../heap/scope.ts'
import type { Realm } from '../realm.ts'
import { createFunction } from './functions.ts'

interface Lexical {
  readonly name: string
  readonly kind: BindingKind
  /** Enums and namespaces merge with what else has their name. */
  readonly merges: boolean
}

/** What a list of statements declares before any of them runs. */
export interface Declarations {
  readonly lexical: readonly Lexical[]
  readonly functions: readonly FunctionNode[]
}

export function declarationsOf(statements: readonly Node[]): Declarations {
  const lexical: Lexical[] = []
  const functions: FunctionNode[] = []
  for (let index = 0; index < statements.length; index++) {
    const statement = statements[index]!
    const isExport = statement.type === 'ExportNamedDeclaration' || statement.type === 'ExportDefaultDeclaration'
    const node = isExport ? statement.declaration : statement
    switch (node?.type) {
      case 'FunctionDeclaration':
        functions.push(node)
        break
      case 'VariableDeclaration':
        if (node.kind === 'var' || node.declare) break
        for (const { id } of node.declarations) {
          const kind = node.kind === 'let' ? 'variable' : 'constant'
          if (id.type === 'Identifier') lexical.push({ name: id.name, kind, merges: false })
          else for (const name of boundNames(id)) lexical.push({ name, kind, merges: false })
        }
        break
      case 'ClassDeclaration':
      case 'TSImportEqualsDeclaration':
      case 'TSEnumDeclaration':
      case 'TSModuleDeclaration': {
        const merges = node.type === 'TSEnumDeclaration' || node.type === 'TSModuleDeclaration'
        for (const name of declaredNames(node)) lexical.push({ name, kind: 'variable', merges })
      }
    }
  }
  return { lexical, functions }
}

function declare(realm: Realm, { lexical, functions }: Declarations, scope: Scope): void {
  const { bindings } = scope
  for (let index = 0; index < lexical.length; index++) {
    const { name, kind, merges } = lexical[index]!
    if (!merges || !bindings.has(name)) bindings.set(name, realm.binding(name, kind, merges ? undefined : UNSET))
  }
  for (let index = 0; index < functions.length; index++) {
    const node = functions[index]!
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

const NONE: readonly never[] = []

/** Whether a statement is certain to hide no `var` and no function in a block. */
function isFlat(statement: Node): boolean {
  switch (statement.type) {
    case 'VariableDeclaration':
      return statement.kind !== 'var'
    case 'ExportNamedDeclaration':
      return !statement.declaration || isFlat(statement.declaration)
    default:
      return (
        statement.type === 'ExpressionStatement' ||
        statement.type === 'ReturnStatement' ||
        statement.type.endsWith('Declaration')
      )
  }
}

export function bodyOf(statements: readonly Node[], isStrict = false): Body {
  const { lexical, functions } = declarationsOf(statements)
  const saysStrict =
    isStrict || statements.some((statement) => (statement as Partial<Directive>).directive === 'use strict')
  if (statements.every(isFlat)) return { lexical, functions, vars: NONE, blockFunctions: NONE, saysStrict }
  const isFree = (name: string): boolean => !lexical.some((taken) => taken.name === name)
  const fromBlocks = saysStrict ? NONE : blockFunctions(statements).flatMap(declaredNames).filter(isFree)
  return { lexical, functions, vars: hoistedVars(statements), blockFunctions: fromBlocks, saysStrict }
}

export function declareBody(realm: Realm, body: Body, scope: Scope): void {
  const { frame } = scope
  const fromBlocks = frame.isStrict ? NONE : body.blockFunctions
  if (body.vars.length + fromBlocks.length > 0) declareVars(realm, body.vars.concat(fromBlocks), scope)
  declare(realm, body, scope)
  if (fromBlocks.length > 0) frame.blockFunctions = bindingsOf(fromBlocks, scope)
}

function declareVars(realm: Realm, names: readonly string[], { bindings, frame, parent }: Scope): void {
  for (const name of names) {
    if (bindings.has(name)) continue
    // A `var` starts with the value of the parameter of its name.
    const parameter = parent?.frame === frame && frame.fn ? parent.own(name) : undefined
    bindings.set(name, realm.binding(name, 'variable', parameter?.value))
  }
}

const bindingsOf = (names: readonly string[], scope: Scope) => new Map(names.map((name) => [name, scope.own(name)!]))
