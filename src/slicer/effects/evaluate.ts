import type { Class, JSXElement, JSXFragment, Node, ObjectExpression } from 'oxc-parser'
import { isTypeOnly, isWrapper, nameOf } from '../../syntax/tree.ts'
import { memberOfBuiltin, STATELESS_GLOBALS } from './builtins.ts'
import { evaluateCall } from './calls.ts'
import type { Module } from './modules.ts'
import {
  arrayOf,
  contentsOf,
  expose,
  exposuresAt,
  FOREIGN,
  isSteady,
  join,
  OPAQUE,
  objectOf,
  PRIMITIVE,
  type Scope,
  type Value,
} from './values.ts'

/**
 * What evaluating a piece of code does.
 * - `none`: it gives the same result whenever it runs, so it may run late, or never.
 * - `reads`: the result depends on when it runs.
 * - `acts`: it may change something.
 */
export type Effect = 'none' | 'reads' | 'acts'

/** Past these, code is taken to act. That is always safe. */
const MAX_DEPTH = 200
const MAX_STEPS = 200_000

/** Follows one piece of a module's top level, into the functions that it calls. What it doesn't know, acts. */
export class Evaluation {
  effect: Effect = 'none'
  /** Whether a call made a function, which may hold on to anything that the call had. */
  hasMadeClosure = false
  readonly top: Scope
  private readonly order: number
  private steps = 0

  /** `order` is that of the item which the code is in. */
  constructor(module: Module, order: number) {
    this.top = { module }
    this.order = order
  }

  hasActed(): boolean {
    return this.effect === 'acts'
  }

  acts(): Value {
    this.effect = 'acts'
    return OPAQUE
  }

  reads(): Value {
    if (this.effect === 'none') this.effect = 'reads'
    return OPAQUE
  }

  value(node: Node, scope: Scope = this.top): Value {
    const { library } = scope.module
    if (this.hasActed() || library.depth > MAX_DEPTH || ++this.steps > MAX_STEPS) return this.acts()
    library.depth++
    const value = this.dispatch(node, scope)
    library.depth--
    // Evaluation stops at the first effect, so what it has by then may be wrong.
    return this.hasActed() ? OPAQUE : value
  }

  member(holder: Value, key: string | undefined): Value {
    if (holder.type === 'builtin') return memberOfBuiltin(holder.name, key)
    if (holder === PRIMITIVE) return key === 'length' ? PRIMITIVE : OPAQUE
    if (holder.type === 'namespace') {
      const exported = key === undefined ? undefined : holder.module.exported(key)
      return exported ? expose(exported, exposuresAt(holder.exposures, key)) : this.reads()
    }
    if (!isSteady(holder)) return this.reads()
    if (holder.type === 'foreign') return expose(FOREIGN, exposuresAt(holder.exposures, key))
    if (holder.isArray && key === 'length') return PRIMITIVE
    if (key === undefined || holder.isArray)
      return join([...contentsOf(holder), ...(holder.isArray ? [] : [PRIMITIVE])])
    const own = holder.members.get(key) ?? (key in Object.prototype ? OPAQUE : PRIMITIVE)
    return expose(join([own, ...holder.others]), exposuresAt(holder.exposures, key))
  }

  /** The key of a member or a property, if the text spells it out. */
  key(key: Node, computed: boolean, scope: Scope): string | undefined {
    if (computed) this.primitive(key, scope)
    return nameOf(key, computed)
  }

  /** The items of an array or of a call's arguments. */
  list(nodes: readonly (Node | null)[], scope: Scope): Value[] {
    return nodes.flatMap((node) => {
      if (node?.type !== 'SpreadElement') return [node ? this.value(node, scope) : PRIMITIVE]
      return this.items(this.value(node.argument, scope))
    })
  }

  /** Iterating anything but an array runs code, and may use it up. */
  items(source: Value): Value[] {
    if (source.type !== 'object' || !source.isArray) return [this.acts()]
    return isSteady(source) ? contentsOf(source) : [this.reads()]
  }

  object(properties: ObjectExpression['properties'], scope: Scope = this.top): Value {
    const members = new Map<string, Value>()
    const others: Value[] = []
    let isPlain = true
    for (const property of properties) {
      if (property.type === 'SpreadElement') {
        const source = this.value(property.argument, scope)
        if (source === PRIMITIVE) continue
        if (!isSteady(source)) others.push(this.reads())
        else if (source.type === 'foreign') others.push(this.member(source, undefined))
        else {
          for (const key of source.members.keys()) members.set(key, this.member(source, key))
          if (source.others.length > 0) others.push(OPAQUE)
        }
        continue
      }
      const key = this.key(property.key, property.computed, scope)
      const value = this.value(property.value, scope)
      if (property.kind !== 'init' || key === '__proto__') isPlain = false
      if (key === undefined) others.push(value)
      else members.set(key, value)
    }
    return isPlain ? objectOf(others, members) : OPAQUE
  }

  private dispatch(node: Node, scope: Scope): Value {
    if (isWrapper(node)) return this.value(node.expression, scope)
    switch (node.type) {
      case 'Literal':
        return 'regex' in node ? OPAQUE : PRIMITIVE
      case 'Identifier':
        return this.variable(node.name, scope)
      case 'ThisExpression':
        return OPAQUE
      case 'MetaProperty':
        return FOREIGN
      case 'FunctionDeclaration':
      case 'FunctionExpression':
      case 'ArrowFunctionExpression':
        this.hasMadeClosure ||= scope.call !== undefined
        return { type: 'function', node, scope }
      case 'ClassDeclaration':
      case 'ClassExpression':
        return this.class(node, scope)
      case 'ObjectExpression':
        return this.object(node.properties, scope)
      case 'ArrayExpression':
        return arrayOf(this.list(node.elements, scope))
      case 'MemberExpression':
        return this.member(this.value(node.object, scope), this.key(node.property, node.computed, scope))
      case 'CallExpression':
      case 'NewExpression':
        return evaluateCall(this, node, scope)
      case 'TemplateLiteral':
        for (const expression of node.expressions) this.primitive(expression, scope)
        return PRIMITIVE
      case 'UnaryExpression':
        if (node.operator === 'delete') return this.acts()
        return this.operate([node.argument], /^(?:!|typeof|void)$/.test(node.operator), scope)
      case 'BinaryExpression':
        return this.operate([node.left, node.right], node.operator === '===' || node.operator === '!==', scope)
      case 'LogicalExpression':
        return join([this.value(node.left, scope), this.value(node.right, scope)])
      case 'ConditionalExpression':
        this.value(node.test, scope)
        return join([this.value(node.consequent, scope), this.value(node.alternate, scope)])
      case 'JSXElement':
      case 'JSXFragment':
        return this.jsx(node, scope)
      case 'TSEnumDeclaration':
        // A member's initializer may name an earlier member, which is no variable.
        for (const { initializer } of node.body.members) {
          if (initializer && initializer.type !== 'Identifier') this.primitive(initializer, scope)
          else if (initializer) this.reads()
        }
        return objectOf([PRIMITIVE])
      default:
        return this.acts()
    }
  }

  private variable(name: string, scope: Scope): Value {
    for (let { call } = scope; call; call = call.parent.call) {
      const value = call.variables.get(name)
      // A call that is over leaves its variables to closures, which may have changed them.
      if (value) return call.owner === this ? value : this.reads()
    }
    const { module } = scope
    const binding = module.outline.bindings.get(name)
    if (!binding) return STATELESS_GLOBALS.get(name) ?? this.reads()
    const isTooSoon = binding.items.some(
      ({ order, node }) => order >= this.order && node.type !== 'FunctionDeclaration',
    )
    if (module === this.top.module && isTooSoon) return this.acts()
    return module.valueOf(binding) ?? this.reads()
  }

  /** Turning an object into a primitive looks at what it holds then. */
  private primitive(node: Node, scope: Scope): void {
    const value = this.value(node, scope)
    if (value !== PRIMITIVE && !(value.type === 'foreign' && isSteady(value))) this.reads()
  }

  private operate(operands: readonly Node[], takesAnyValue: boolean, scope: Scope): Value {
    for (const operand of operands) {
      if (takesAnyValue) this.value(operand, scope)
      else this.primitive(operand, scope)
    }
    return PRIMITIVE
  }

  private class(node: Class, scope: Scope): Value {
    this.hasMadeClosure ||= scope.call !== undefined
    if (node.decorators.length > 0) return this.acts()
    if (node.superClass) this.value(node.superClass, scope)
    for (const member of node.body.body) {
      if (isTypeOnly(member)) continue
      if (!('key' in member) || member.decorators.length > 0) return this.acts()
      const parameters = member.type === 'MethodDefinition' ? member.value.params : []
      if (parameters.some(({ decorators }) => decorators?.length)) return this.acts()
      this.key(member.key, member.computed, scope)
      if (member.static && member.value) this.value(member.value, scope)
    }
    return { type: 'class', node, scope }
  }

  private jsx(node: JSXElement | JSXFragment, scope: Scope): Value {
    const { attributes = [], name } = node.type === 'JSXElement' ? node.openingElement : {}
    if (name) this.component(name, scope)
    for (const part of [...attributes, ...node.children]) {
      const held = part.type === 'JSXAttribute' ? part.value : part
      if (held?.type === 'JSXSpreadAttribute') this.member(this.value(held.argument, scope), undefined)
      else if (held?.type !== 'JSXExpressionContainer') {
        if (held && held.type !== 'JSXText') this.value(held, scope)
      } else if (held.expression.type !== 'JSXEmptyExpression') this.value(held.expression, scope)
    }
    return OPAQUE
  }

  private component(name: Node, scope: Scope, isTag = true): Value {
    if (name.type === 'JSXMemberExpression')
      return this.member(this.component(name.object, scope, false), name.property.name)
    if (name.type !== 'JSXIdentifier' || (isTag && /^[a-z]|-/.test(name.name))) return PRIMITIVE
    return this.variable(name.name, scope)
  }
}
