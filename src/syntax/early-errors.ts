import type { Node, Program } from 'oxc-parser'
import { declaredNames, hoistedVars } from './declarations.ts'
import type { Language } from './language.ts'
import { isTypeOnly, nameOf } from './tree.ts'

interface EarlyError {
  readonly message: string
  readonly node: Node
}

/**
 * Mistakes at the top level that every bundler refuses, and that oxc finds only in a second pass, which would double
 * the time of parsing. In TypeScript an import or an export may be a type, and enums and namespaces merge.
 */
export function earlyError({ body, sourceType }: Program, language: Language): EarlyError | undefined {
  const hasTypes = language !== 'jsx'
  const mayRepeatByName = new Map<string, boolean>()
  let hasDefaultExport = false
  for (let index = 0; index < body.length; index++) {
    const node = body[index]!
    if (node.type === 'ExportDefaultDeclaration' && !isTypeOnly(node)) {
      if (hasDefaultExport) return { message: 'A module cannot have multiple default exports.', node }
      hasDefaultExport = true
    }
    if (node.type === 'ExpressionStatement' || (hasTypes && node.type === 'ImportDeclaration')) continue
    const declaration = ('declaration' in node && node.declaration) || node
    if (hasTypes && declaration.type.startsWith('TS')) continue
    const mayRepeat =
      declaration.type === 'FunctionDeclaration'
        ? sourceType !== 'module'
        : declaration.type === 'VariableDeclaration' && declaration.kind === 'var'
    for (const name of declaredNames(declaration)) {
      const earlierMayRepeat = mayRepeatByName.get(name)
      if (earlierMayRepeat === undefined) mayRepeatByName.set(name, mayRepeat)
      else if (!mayRepeat || !earlierMayRepeat) return { message: `"${name}" has already been declared.`, node }
    }
  }
  return hasTypes || sourceType !== 'module' ? undefined : missingExport(body, mayRepeatByName)
}

function missingExport(body: readonly Node[], declared: ReadonlyMap<string, unknown>): EarlyError | undefined {
  let hoisted: Set<string> | undefined
  for (const statement of body) {
    if (statement.type !== 'ExportNamedDeclaration' || statement.source) continue
    for (const { local } of statement.specifiers) {
      const name = nameOf(local, false)!
      if (declared.has(name) || (hoisted ??= new Set(hoistedVars(body))).has(name)) continue
      return { message: `"${name}" is exported but never declared.`, node: local }
    }
  }
  return undefined
}
