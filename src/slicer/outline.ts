import type { ExportAllDeclaration, ExportNamedDeclaration, ImportDeclaration, Node } from 'oxc-parser'
import { boundNames, declaredNames, hoistedVars } from '../syntax/declarations.ts'
import { allReferences, declaringScope } from '../syntax/scopes.ts'
import { isTypeOnly, isWrapper, nameOf, type Path } from '../syntax/tree.ts'
import { type Use, useOf } from '../syntax/uses.ts'

/** The name under which `export default <expression>` is bound. No variable can have it. */
export const DEFAULT = 'default'

/** The smallest piece of a module's top level that can stand alone: one declarator, or one statement. */
export interface Item {
  readonly node: Node
  /** Its place in the order of evaluation. */
  readonly order: number
  /** For a declarator: `const`, `let`, `var` or `using`. */
  readonly keyword?: string
  readonly names: readonly string[]
  /** The names that it takes from outside itself. */
  readonly mentions: readonly Mention[]
  readonly jsx: readonly Path[]
}

interface Mention {
  readonly name: string
  readonly use: Use
}

export interface Binding {
  readonly name: string
  /** Several where declarations merge, and none for an import. */
  readonly items: Item[]
  readonly imported?: { readonly from: ImportDeclaration; readonly name: string; readonly specifier: Node }
  readonly uses: Use[]
  isReassigned: boolean
}

/** A statement that names another module. */
export type Link = (ImportDeclaration | ExportNamedDeclaration | ExportAllDeclaration) & {
  readonly source: ImportDeclaration['source']
}

/** A module's top level, with types left out. */
export interface Outline {
  readonly items: readonly Item[]
  readonly bindings: ReadonlyMap<string, Binding>
  readonly links: readonly Link[]
  /** The exported name to the local one. Re-exports are among the links. */
  readonly exports: ReadonlyMap<string, string>
  readonly directives: readonly Node[]
  /** The first direct `eval`. */
  readonly dynamicScope: Node | undefined
  /** The first use of a bundler's hot-update API. */
  readonly hotApi: Node | undefined
  readonly decorator: Node | undefined
}

export function outlineOf(statements: readonly Node[]): Outline {
  const items: Item[] = []
  const bindings = new Map<string, Binding>()
  const links: Link[] = []
  const exports = new Map<string, string>()
  const directives: Node[] = []
  let dynamicScope: Node | undefined
  let hotApi: Node | undefined
  let decorator: Node | undefined

  function addItem(node: Node, names: readonly string[], keyword?: string): void {
    const jsx: Path[] = []
    const found = allReferences(node, (path) => {
      if (path.node.type === 'JSXElement' || path.node.type === 'JSXFragment') jsx.push(path)
      else if (path.node.type === 'Decorator') decorator ??= path.node
      else if (path.node.type === 'MetaProperty' && isHotApi(path)) hotApi ??= path.parent?.node
    })
    dynamicScope ??= found.dynamicScope
    const mentions = found.references
      .filter(({ name, scope }) => !declaringScope(name, scope))
      .map(({ name, path }) => ({ name, use: useOf(path) }))
    const item = { node, order: items.length, keyword, names, mentions, jsx }
    items.push(item)
    for (const name of names) {
      bindings.getOrInsert(name, { name, items: [], uses: [], isReassigned: false }).items.push(item)
    }
  }

  function addStatement(node: Node): void {
    if (node.type === 'VariableDeclaration') {
      for (const declarator of node.declarations) addItem(declarator, boundNames(declarator.id), node.kind)
    } else if (node.type === 'ExpressionStatement' && node.directive) directives.push(node)
    else if (node.type !== 'EmptyStatement')
      addItem(node, [...new Set([...declaredNames(node), ...hoistedVars([node])])])
  }

  for (const node of statements) {
    if (isTypeOnly(node)) continue
    if ('source' in node && node.source) links.push(node as Link)
    if (node.type === 'ImportDeclaration') {
      for (const binding of importedBindings(node)) bindings.set(binding.name, binding)
    } else if (node.type === 'ExportDefaultDeclaration') {
      const [name = DEFAULT] = declaredNames(node)
      exports.set(DEFAULT, name)
      addItem(node.declaration, [name])
    } else if (node.type === 'ExportNamedDeclaration') {
      if (node.declaration) addStatement(node.declaration)
      for (const name of declaredNames(node)) exports.set(name, name)
      for (const specifier of node.source ? [] : node.specifiers) {
        if (!isTypeOnly(specifier)) exports.set(nameOf(specifier.exported, false)!, nameOf(specifier.local, false)!)
      }
    } else if (node.type !== 'ExportAllDeclaration') addStatement(node)
  }

  for (const { name, use } of items.flatMap(({ mentions }) => mentions)) {
    const binding = bindings.get(name)
    binding?.uses.push(use)
    if (binding && isAssignment(use)) binding.isReassigned = true
  }
  // `export { Props }` may name a type.
  for (const [exported, local] of exports) if (!bindings.has(local)) exports.delete(exported)
  return { items, bindings, links, exports, directives, dynamicScope, hotApi, decorator }
}

export const isAssignment = ({ type, keys }: Use): boolean => type === 'written' && keys.length === 0

export const isBareImport = (link: Link): boolean => link.type === 'ImportDeclaration' && link.specifiers.length === 0

/** The one expression that a binding stands for, if it has one. */
export function initializerOf({ name, items, isReassigned }: Binding): Node | undefined {
  const node = items.length === 1 && !isReassigned ? items[0]?.node : undefined
  if (node?.type !== 'VariableDeclarator')
    return name === DEFAULT || node?.type === 'FunctionDeclaration' ? node : undefined
  return (node.id.type === 'Identifier' && node.init) || undefined
}

export function unwrap(node: Node | undefined): Node | undefined {
  while (node && isWrapper(node)) node = node.expression
  return node
}

function importedBindings(from: ImportDeclaration): Binding[] {
  return from.specifiers
    .filter((specifier) => !isTypeOnly(specifier))
    .map((specifier) => {
      const whole = specifier.type === 'ImportDefaultSpecifier' ? DEFAULT : '*'
      const name = specifier.type === 'ImportSpecifier' ? nameOf(specifier.imported, false)! : whole
      return {
        name: specifier.local.name,
        items: [],
        imported: { from, name, specifier },
        uses: [],
        isReassigned: false,
      }
    })
}

function isHotApi(meta: Path): boolean {
  const [key] = useOf(meta).keys
  return key === 'hot' || key === 'webpackHot'
}
