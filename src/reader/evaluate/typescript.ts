import type { Node, TSEnumDeclaration, TSImportEqualsDeclaration, TSModuleDeclaration } from 'oxc-parser'
import { declaredNames } from '../../syntax/declarations.ts'
import { isTypeOnly, nameOf } from '../../syntax/tree.ts'
import { valueOf } from '../doubt/exit.ts'
import { Obj } from '../heap/object.ts'
import { PLAIN } from '../heap/property.ts'
import { Scope } from '../heap/scope.ts'
import { Unknown } from '../heap/unknown.ts'
import type { Value } from '../heap/value.ts'
import { requireModule } from '../modules/commonjs.ts'
import { noted } from '../noted.ts'
import { setOrThrow } from '../operations/assign.ts'
import { toKey } from '../operations/convert.ts'
import { binary } from '../operations/operators.ts'
import { putOwn } from '../operations/own.ts'
import { get } from '../operations/properties.ts'
import { readBinding, writeBinding } from '../operations/variables.ts'
import type { Realm } from '../realm.ts'
import { evaluate, giveUpOn } from './expressions.ts'
import { bodyOf, declareBody } from './hoisting.ts'
import { readName } from './names.ts'
import { execute } from './statements.ts'

/** The statements of TypeScript that leave code behind. */
export function executeTypeScript(realm: Realm, node: Node, scope: Scope): undefined {
  realm.node = node
  if (node.type === 'TSEnumDeclaration') declareEnum(realm, node, scope)
  else if (node.type === 'TSModuleDeclaration') declareNamespace(realm, node as TSModuleDeclaration, scope)
  else if (node.type === 'TSImportEqualsDeclaration') declareAlias(realm, node, scope)
  else if (node.type !== 'TSExportAssignment') giveUpOn(realm, node, scope)
  else setOrThrow(realm, scope.frame.module.commonJs, 'exports', evaluate(realm, node.expression, scope))
}

/** `name || (name = {})` */
function objectNamed(realm: Realm, name: string, scope: Scope): Value {
  const binding = scope.own(name)!
  if (readBinding(realm, binding) === undefined) {
    writeBinding(realm, binding, (scope.namespace && get(realm, scope.namespace, name)) ?? realm.object())
  }
  return readBinding(realm, binding)
}

function scopeOfMembers(object: Value, outer: Scope): Scope {
  const scope = new Scope(outer, outer.frame)
  if (object instanceof Obj) scope.namespace = object
  return scope
}

function declareEnum(realm: Realm, node: TSEnumDeclaration, outer: Scope): void {
  const object = objectNamed(realm, node.id.name, outer)
  const scope = scopeOfMembers(object, outer)
  let value: Value = -1
  for (const { id, computed, initializer } of node.body.members) {
    const name = nameOf(id, computed)!
    value = initializer ? evaluate(realm, initializer, scope) : binary(realm, '+', value, 1)
    const place = { file: realm.file, key: id, value: initializer ?? id }
    setOrThrow(realm, object, name, value, place)
    const isText = typeof value === 'string' || (value instanceof Unknown && value.type === 'string')
    if (!isText) setOrThrow(realm, object, toKey(realm, value), name, place)
  }
}

const namesOf = (id: Node): string[] =>
  id.type === 'TSQualifiedName' ? [...namesOf(id.left), id.right.name] : [nameOf(id, false)!]

function declareNamespace(realm: Realm, node: TSModuleDeclaration, outer: Scope): void {
  const [first, ...others] = namesOf(node.id)
  let object = objectNamed(realm, first!, outer)
  let scope = scopeOfMembers(object, outer)
  for (const name of others) {
    const inner = get(realm, object, name) ?? realm.object()
    setOrThrow(realm, object, name, inner)
    scope = scopeOfMembers((object = inner), scope)
  }
  const statements = node.body!.body
  declareBody(realm, noted(bodyOf, statements), scope)
  for (const statement of statements) {
    valueOf(execute(realm, statement, scope))
    if (statement.type !== 'ExportNamedDeclaration' || isTypeOnly(statement)) continue
    for (const name of declaredNames(statement)) {
      const binding = scope.own(name)!
      const place = { file: realm.file, key: statement, value: statement }
      // An exported variable is the property itself, so from here on a write to one is a write to the other.
      const isVariable = statement.declaration?.type === 'VariableDeclaration' && object instanceof Obj
      if (!isVariable) setOrThrow(realm, object, name, readBinding(realm, binding), place)
      else {
        putOwn(realm, object as Obj, name, { value: readBinding(realm, binding), flags: PLAIN, place })
        scope.bindings.delete(name)
      }
    }
  }
}

function declareAlias(realm: Realm, { id, moduleReference }: TSImportEqualsDeclaration, scope: Scope): void {
  const valueOfName = (name: Node): Value => {
    if (name.type !== 'TSQualifiedName') return readName(realm, name as Node & { name: string }, scope)
    // It may name a type, and then the statement is erased.
    const holder = valueOfName(name.left)
    return holder === undefined ? undefined : get(realm, holder, name.right.name)
  }
  const isRequire = moduleReference.type === 'TSExternalModuleReference'
  const { module } = scope.frame
  const value = isRequire
    ? requireModule(realm, moduleReference.expression.value, module.file)
    : valueOfName(moduleReference)
  writeBinding(realm, scope.own(id.name)!, value)
}
