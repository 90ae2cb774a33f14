import type { CallExpression, NewExpression, Node } from 'oxc-parser'
import { boundNames, declaredNames, hoistedVars } from '../../syntax/declarations.ts'
import { isTypeOnly } from '../../syntax/tree.ts'
import { callBuiltin, callMethod } from './builtins.ts'
import type { Evaluation } from './evaluate.ts'
import { arrayOf, join, mayChange, OPAQUE, objectOf, PRIMITIVE, type Scope, type Value } from './values.ts'

const PURE_ANNOTATION = /\/\*\s*[@#]__PURE__\s*\*\/\s*$/

export function evaluateCall(run: Evaluation, node: CallExpression | NewExpression, scope: Scope): Value {
  const { callee } = node
  const isMethod = callee.type === 'MemberExpression'
  const target = run.value(isMethod ? callee.object : callee, scope)
  const key = isMethod ? run.key(callee.property, callee.computed, scope) : undefined
  const args = run.list(node.arguments, scope)
  // After a spread, it isn't known which value goes to which parameter.
  if (node.arguments.some(({ type }) => type === 'SpreadElement')) return run.acts()

  const isTrusted = target.type === 'foreign' || target.type === 'opaque'
  if (isTrusted && PURE_ANNOTATION.test(scope.module.text.slice(Math.max(0, node.start - 40), node.start))) {
    return args.some(mayChange) ? run.reads() : OPAQUE
  }
  const result = isMethod ? callMethod(target, key, args, callerFor(run)) : undefined
  if (result) return result
  const called = isMethod ? run.member(target, key) : target
  if (node.type === 'CallExpression' || called.type === 'builtin') return call(run, called, args)
  return called.type === 'class' ? construct(run, called, args) : run.acts()
}

const callerFor = (run: Evaluation) => (callee: Value, args: readonly Value[]) => call(run, callee, args)

export function call(run: Evaluation, callee: Value, args: readonly Value[]): Value {
  if (callee.type === 'builtin') return callBuiltin(callee.name, args, callerFor(run)) ?? run.acts()
  if (callee.type !== 'function' || callee.node.async || callee.node.generator) return run.acts()
  const { node } = callee
  const scope = enter(
    run,
    callee.scope,
    [...(node.type === 'FunctionExpression' ? [node.id] : []), ...node.params].flatMap(boundNames),
  )
  bindParameters(run, node.params, args, scope)
  if (node.body?.type !== 'BlockStatement') return node.body ? run.value(node.body, scope) : run.acts()
  if (hoistedVars(node.body.body).length > 0) return run.acts()
  const results = node.body.body.at(-1)?.type === 'ReturnStatement' ? [] : [PRIMITIVE]
  execute(run, node.body, scope, results)
  return join(results)
}

/** Follows a class with no parent, whose constructor does no more than fill in fields. */
function construct(run: Evaluation, { node, scope: around }: Value & { type: 'class' }, args: readonly Value[]): Value {
  if (node.superClass) return run.acts()
  run.hasMadeClosure = true
  for (const member of node.body.body) {
    if (isTypeOnly(member) || !('key' in member) || member.static || !member.value) continue
    if (member.type !== 'MethodDefinition') run.value(member.value, enter(run, around, []))
    else if (member.kind === 'set') return run.acts()
    else if (member.kind === 'constructor') {
      const { params, body } = member.value
      const scope = enter(run, around, params.flatMap(boundNames))
      bindParameters(run, params, args, scope)
      for (const statement of body?.body ?? []) run.value(storedInField(statement) ?? statement, scope)
    }
  }
  return OPAQUE
}

function storedInField(statement: Node): Node | undefined {
  if (statement.type !== 'ExpressionStatement' || statement.expression.type !== 'AssignmentExpression') return undefined
  const { left, operator, right } = statement.expression
  const isField = left.type === 'MemberExpression' && left.object.type === 'ThisExpression' && !left.computed
  return isField && operator === '=' ? right : undefined
}

function enter(owner: Evaluation, parent: Scope, names: readonly string[]): Scope {
  return { module: parent.module, call: { owner, parent, variables: new Map(names.map((name) => [name, OPAQUE])) } }
}

function bindParameters(run: Evaluation, parameters: readonly Node[], args: readonly Value[], scope: Scope): void {
  const store = (name: string, value: Value) => scope.call?.variables.set(name, value)
  parameters
    .filter((parameter) => parameter.type !== 'Identifier' || parameter.name !== 'this')
    .forEach((parameter, index) => {
      if (parameter.type === 'RestElement')
        destructure(run, parameter.argument, arrayOf(args.slice(index)), scope, store)
      else destructure(run, parameter, args[index], scope, store)
    })
}

/** Takes a value apart as a pattern does. The value is nothing where it is known to be missing. */
export function destructure(
  run: Evaluation,
  pattern: Node,
  value: Value | undefined,
  scope: Scope,
  store: (name: string, value: Value) => unknown,
): void {
  const into = (target: Node, held: Value | undefined) => destructure(run, target, held, scope, store)
  switch (pattern.type) {
    case 'Identifier':
      return void store(pattern.name, value ?? PRIMITIVE)
    case 'TSParameterProperty':
      return into(pattern.parameter, value)
    case 'AssignmentPattern':
      if (value?.type === 'object' || value?.type === 'function') return into(pattern.left, value)
      return into(pattern.left, join([run.value(pattern.right, scope), ...(value ? [value] : [])]))
    case 'ObjectPattern':
      for (const property of pattern.properties) {
        const isRest = property.type === 'RestElement'
        const member = run.member(value ?? OPAQUE, isRest ? undefined : run.key(property.key, property.computed, scope))
        if (isRest) into(property.argument, objectOf([member]))
        else into(property.value, member)
      }
      return
    case 'ArrayPattern': {
      const items = run.items(value ?? OPAQUE)
      for (const element of pattern.elements) {
        if (element?.type === 'RestElement') into(element.argument, arrayOf(items))
        else if (element) into(element, join([...items, PRIMITIVE]))
      }
      return
    }
    default:
      run.acts()
  }
}

/** Goes down every branch, and collects what may be returned. */
function execute(run: Evaluation, node: Node, scope: Scope, results: Value[]): void {
  const store = (name: string, value: Value) => scope.call?.variables.set(name, value)
  if (isTypeOnly(node) || run.hasActed()) return
  switch (node.type) {
    case 'BlockStatement': {
      const inner = enter(run, scope, node.body.flatMap(declaredNames))
      for (const statement of node.body) execute(run, statement, inner, results)
      return
    }
    case 'VariableDeclaration':
      if (node.kind.endsWith('using')) run.acts()
      for (const { id, init } of node.declarations)
        destructure(run, id, init ? run.value(init, scope) : undefined, scope, store)
      return
    case 'FunctionDeclaration':
    case 'ClassDeclaration':
      return void store(node.id!.name, run.value(node, scope))
    case 'IfStatement':
      run.value(node.test, scope)
      for (const branch of [node.consequent, node.alternate]) if (branch) execute(run, branch, scope, results)
      return
    case 'ReturnStatement':
      return void results.push(node.argument ? run.value(node.argument, scope) : PRIMITIVE)
    default:
      run.acts()
  }
}
