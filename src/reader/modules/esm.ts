import type * as ast from 'oxc-parser'
import { isTypeScript } from '../../shared/paths.ts'
import { declaredNames } from '../../syntax/declarations.ts'
import { allReferences, declaringScope } from '../../syntax/scopes.ts'
import { isTypeOnly, nameOf } from '../../syntax/tree.ts'
import { attempt, type Exit } from '../doubt/exit.ts'
import { forkValue } from '../doubt/paths.ts'
import { laterCode, runAsync } from '../evaluate/async.ts'
import { evaluateClass } from '../evaluate/classes.ts'
import { evaluate } from '../evaluate/expressions.ts'
import { execute } from '../evaluate/statements.ts'
import { Obj } from '../heap/object.ts'
import { type Binding, type Scope, UNSET } from '../heap/scope.ts'
import { Unknown } from '../heap/unknown.ts'
import { isNullish, type Value } from '../heap/value.ts'
import { noted } from '../noted.ts'
import { toText } from '../operations/convert.ts'
import { get } from '../operations/properties.ts'
import { writeBinding } from '../operations/variables.ts'
import type { Realm } from '../realm.ts'
import { importOf, namespaceFor, targetOf } from './exports.ts'
import { type Import, Module, type Target } from './module.ts'
import { Restart } from './packages.ts'
import { mayLoad, run } from './run.ts'

type Export = ast.ExportAllDeclaration | ast.ExportDefaultDeclaration | ast.ExportNamedDeclaration

function isImportOrExport(node: ast.Node): node is ast.ImportDeclaration | Export {
  const { type } = node
  return (
    type === 'ImportDeclaration' ||
    type === 'ExportNamedDeclaration' ||
    type === 'ExportDefaultDeclaration' ||
    type === 'ExportAllDeclaration'
  )
}

const spelled = (name: ast.Node): string => nameOf(name, false)!

function importedName(specifier: ast.ImportDeclarationSpecifier): string {
  if (specifier.type === 'ImportSpecifier') return spelled(specifier.imported)
  return specifier.type === 'ImportDefaultSpecifier' ? 'default' : '*'
}

/** Any `type` but JSON gives something else than the module, such as its text, just as a query does. */
const asType = (specifier: string, type: Value): string =>
  type === undefined || type === 'json' ? specifier : `${specifier}?with-type`

const typeOf = ({ attributes }: Import): string | undefined =>
  attributes.find(({ key }) => spelled(key) === 'type')?.value.value

const specifierOf = (node: Import): string =>
  node.attributes.length === 0 ? node.source.value : asType(node.source.value, typeOf(node))

/** Looks the variable up on first use, since it may lie in a module that hasn't been read yet. */
function imported(realm: Realm, module: Module, from: Import, name: string): () => Binding {
  let binding: Binding | undefined
  return () => {
    if (binding) return binding
    const { file, node } = realm
    realm.file = module.file
    realm.node = from.source
    binding = importOf(realm, module, targetOf(realm, module, specifierOf(from)), name)
    if (name === '*' && typeOf(from) === 'json') keepDefaultOnly(realm, binding.value as Value)
    realm.file = file
    realm.node = node
    return binding
  }
}

function declareImport(realm: Realm, module: Module, node: ast.ImportDeclaration, scope: Scope): void {
  const { specifiers } = node
  for (let index = 0; index < specifiers.length; index++) {
    const specifier = specifiers[index]!
    const { name } = specifier.local
    if (!isTypeOnly(specifier) && !scope.bindings.has(name))
      scope.bindings.set(name, imported(realm, module, node, importedName(specifier)))
  }
}

function declareExport(realm: Realm, module: Module, node: Export, scope: Scope): void {
  const { exports } = module
  const exportLocal = (name: string, local: string): void => {
    if (scope.bindings.has(local)) exports.set(name, () => scope.own(local)!)
    if (name === 'default') module.exportAt = realm.here(node)
  }
  if (node.type === 'ExportDefaultDeclaration') {
    const local = declaredNames(node)[0] ?? 'default'
    if (!scope.bindings.has(local)) scope.bindings.set(local, realm.binding(local, 'constant', UNSET))
    exportLocal('default', local)
  } else if (node.type === 'ExportAllDeclaration') {
    if (node.exported) exports.set(spelled(node.exported), imported(realm, module, node, '*'))
    else module.stars.push(specifierOf(node))
  } else if (node.declaration) declaredNames(node).forEach((name) => exportLocal(name, name))
  else {
    for (const { local, exported } of node.specifiers.filter((specifier) => !isTypeOnly(specifier))) {
      if (node.source) exports.set(spelled(exported), imported(realm, module, node as Import, spelled(local)))
      else exportLocal(spelled(exported), spelled(local))
      if (spelled(exported) === 'default') module.exportAt = realm.here(node)
    }
  }
}

export function declareImportsAndExports(realm: Realm, module: Module, { body }: ast.Program, scope: Scope): void {
  const exports: Export[] = []
  for (let index = 0; index < body.length; index++) {
    const node = body[index]!
    if (!isImportOrExport(node) || isTypeOnly(node)) continue
    if (node.type === 'ImportDeclaration') declareImport(realm, module, node, scope)
    else exports.push(node)
    if (node.type !== 'ExportDefaultDeclaration' && node.source) module.imports.push(node as Import)
  }
  // An export may name an import that is written below it.
  exports.forEach((node) => declareExport(realm, module, node, scope))
}

export function executeModuleStatement(
  realm: Realm,
  node: ast.ExportNamedDeclaration | ast.ExportDefaultDeclaration,
  scope: Scope,
): Exit | undefined {
  const { declaration } = node
  if (!declaration || declaration.type === 'FunctionDeclaration' || isTypeOnly(node)) return undefined
  const isClass = declaration.type === 'ClassDeclaration'
  if (node.type === 'ExportNamedDeclaration' || (isClass && declaration.id)) return execute(realm, declaration, scope)
  const value = isClass
    ? evaluateClass(realm, declaration, scope, 'default')
    : evaluate(realm, declaration, scope, 'default')
  return writeBinding(realm, scope.own('default')!, value)
}

/** Runs what a module imports, in order, before the module itself. */
export function runImports(realm: Realm, module: Module, program: ast.Program): void {
  const erased = realm.modules.erased.get(module.file)
  // An earlier read may have found these, and this one depends on the tsconfig too.
  if (erased) realm.files.typeScriptRulesOf(module.file)
  for (const node of module.imports) {
    const erasure = erased?.get(node.start)
    if (erasure === 'always') continue
    const names = 'specifiers' in node ? (node.specifiers as ast.Node[]) : undefined
    realm.node = node.source
    const target = targetOf(realm, module, specifierOf(node), names?.length === 0)
    const outcome = attempt(() => (erasure ? mayRun(realm, target) : run(realm, target)))
    if (!erasure && target instanceof Module && !isInert(target)) restartIfErased(realm, module, program, node)
    if (outcome) throw outcome
    if (!(target instanceof Module) || !target.commonJs) continue
    // Node copies these now, so they can't wait for their first use.
    for (const name of names ?? []) {
      if (name.type === 'ExportSpecifier') module.exports.get(spelled(name.exported))?.()
      else module.scope!.own((name as ast.ImportSpecifier).local.name)
    }
  }
}

function mayRun(realm: Realm, target: Target): undefined {
  const cause = realm.unknown('some TypeScript compilers keep this import, and others drop it')
  forkValue(realm, cause, [() => run(realm, target), () => undefined])
}

/** Whether loading it, or not, makes no difference to any other module. */
function isInert(module: Module, seen = new Set<Module>()): boolean {
  if (seen.has(module)) return true
  seen.add(module)
  return module.isSelfContained && !module.writes && [...module.dependencies].every((one) => isInert(one, seen))
}

/**
 * TypeScript drops an import whose names are only used as types. Telling takes a walk of the whole file, so it is only
 * done once the imported module has turned out to make a difference.
 */
function restartIfErased(realm: Realm, { file }: Module, program: ast.Program, node: Import): void {
  if (!isTypeScript(file) || node.type === 'ExportAllDeclaration') return
  const isUsed = (one: ast.ImportDeclarationSpecifier | ast.ExportSpecifier): boolean =>
    !isTypeOnly(one) && (one.type === 'ExportSpecifier' || noted(usedNames, program).has(one.local.name))
  if (node.specifiers.some(isUsed) || isForEffect(realm, file, node)) return
  const isEmpty = node.specifiers.length === 0
  const { keepsUnusedImports } = realm.files.typeScriptRulesOf(file)
  if (keepsUnusedImports && (isEmpty || node.type === 'ImportDeclaration')) return
  const erasure = keepsUnusedImports || isEmpty ? 'sometimes' : 'always'
  realm.modules.erased.getOrInsert(file, new Map()).set(node.start, erasure)
  throw new Restart()
}

/** The tree doesn't tell `import 'x'` from `import {} from 'x'`. */
function isForEffect({ files }: Realm, file: string, { start, source }: Import): boolean {
  const content = files.read(file)
  return content.type === 'text' && !/\bfrom\s*$/.test(content.text.slice(start, source.start))
}

function usedNames(program: ast.Program): Set<string> {
  const { references } = allReferences(program)
  const isTopLevel = ({ name, scope }: (typeof references)[number]): boolean =>
    !declaringScope(name, scope)?.parent?.parent
  return new Set(references.filter(isTopLevel).map(({ name }) => name))
}

/** Under `type: 'json'`, Rolldown still gives each key of the file as an export, and Node and esbuild don't. */
function keepDefaultOnly(realm: Realm, namespace: Value): void {
  if (!(namespace instanceof Obj)) return
  const properties = namespace.toChange()
  for (const key of properties.keys()) if (typeof key === 'string' && key !== 'default') properties.delete(key)
  namespace.more = realm.unknown('only some bundlers export the keys of a JSON file, so take them from `default`')
}

export function importDynamically(realm: Realm, node: ast.ImportExpression, scope: Scope, isAwaited: boolean): Value {
  const written = toText(realm, evaluate(realm, node.source, scope))
  let type = node.options ? evaluate(realm, node.options, scope) : undefined
  for (const key of ['with', 'type']) type = isNullish(type) ? undefined : get(realm, type, key)
  realm.node = node
  if (written instanceof Unknown) return written.derive()
  const specifier = asType(written, type)
  const { module } = scope.frame
  const load = (): Value => {
    const target = realm.modules.find(specifier, module.file, 'import')
    run(realm, target)
    const namespace = namespaceFor(realm, module, target)
    if (type === 'json') keepDefaultOnly(realm, namespace)
    return namespace
  }
  if (isAwaited) return runAsync(realm, undefined, load)
  // It hands its exports to code that runs later.
  const cause = laterCode(realm)
  mayLoad(realm, module, { specifier, by: 'import' }, cause)
  return cause
}
