import type { Node } from 'oxc-parser'
import { declaringScope, type Reference, type Scope } from './scopes.ts'
import { nameOf, type Path } from './tree.ts'
import { useOf } from './uses.ts'

/** An expression, and the dotted name of what it holds, such as `process.env`. */
export interface Traced {
  readonly origin: string
  readonly path: Path
  readonly scope: Scope
  /** Whether the text spells the last part of the origin here, and doesn't just mention a variable that holds it. */
  readonly isNamedHere?: boolean
}

/** A place where a traced value, or a member of it, turns up. */
export interface Sighting extends Traced {
  readonly isCalled: boolean
  /** Whether it goes on to where it can't be followed, such as an argument or an export. */
  readonly isLost: boolean
}

interface Variable {
  readonly mentions: Reference[]
  readonly origins: Set<string>
}

/** Ends the tracing of `node = node.next`. */
const MOST_ORIGINS = 32

/** Follows values through members, destructuring and the variables that hold them, in whatever order the code runs. */
export class Tracer {
  readonly #variables = new Map<Scope | undefined, Map<string, Variable>>()
  readonly #pending: Traced[] = []
  readonly #sightings: Sighting[] = []

  constructor(references: readonly Reference[]) {
    for (const reference of references) this.#variable(reference.name, reference.scope).mentions.push(reference)
  }

  add(traced: Traced): void {
    this.#pending.push(traced)
  }

  /** Traces a value that is stored into a variable or a pattern. Gives whether it can be followed from there. */
  store(target: Node, { origin, path, scope }: Traced): boolean {
    if (target.type === 'AssignmentPattern') return this.store(target.left, { origin, path, scope })
    if (target.type === 'Identifier') {
      const { mentions, origins } = this.#variable(target.name, scope)
      if (origins.has(origin)) return true
      if (origins.size === MOST_ORIGINS) return false
      origins.add(origin)
      for (const mention of mentions) this.add({ ...mention, origin })
      return true
    }
    if (target.type !== 'ObjectPattern') return false
    for (const property of target.properties) {
      if (property.type === 'RestElement') this.store(property.argument, { origin, path, scope })
      else
        this.storeMember(property.key, nameOf(property.key, property.computed), property.value, { origin, path, scope })
    }
    return true
  }

  storeMember(key: Node, name: string | undefined, target: Node, holder: Traced): void {
    if (name === undefined) return
    const path = { node: key, field: 'key', parent: holder.path }
    const member = { origin: `${holder.origin}.${name}`, path, scope: holder.scope }
    this.#sightings.push({ ...member, isNamedHere: true, isCalled: false, isLost: !this.store(target, member) })
  }

  /** More values may be added while this runs. */
  *sightings(): Generator<Sighting> {
    for (const traced of this.#pending) {
      this.#follow(traced)
      yield* this.#sightings.splice(0)
    }
    yield* this.#sightings.splice(0)
  }

  #follow({ origin: base, path: start, scope, isNamedHere }: Traced): void {
    const { keys, type, path } = useOf(start)
    const computedAt = keys.indexOf(undefined)
    const isExact = computedAt < 0
    const origin = [base, ...(isExact ? keys : keys.slice(0, computedAt))].join('.')
    const traced = { origin, path, scope }
    const isLost = isExact ? type === 'passed' && !this.#passOn(traced) : true
    this.#sightings.push({
      ...traced,
      isNamedHere: isNamedHere || origin !== base,
      isCalled: isExact && type === 'called',
      isLost,
    })
  }

  #passOn(traced: Traced): boolean {
    const { parent } = traced.path
    switch (parent?.node.type) {
      case 'VariableDeclarator':
        return this.store(parent.node.id, traced) && parent.parent?.parent?.node.type !== 'ExportNamedDeclaration'
      case 'AssignmentPattern':
        return this.store(parent.node.left, traced)
      case 'AssignmentExpression':
        this.add({ ...traced, path: parent })
        return this.store(parent.node.left, traced)
      case 'AwaitExpression':
      case 'ConditionalExpression':
      case 'LogicalExpression':
      case 'SequenceExpression':
        this.add({ ...traced, path: parent })
        return true
      default:
        return false
    }
  }

  #variable(name: string, from: Scope): Variable {
    const scope = declaringScope(name, from)
    const variables = this.#variables.getOrInsertComputed(scope, () => new Map())
    return variables.getOrInsertComputed(name, () => ({ mentions: [], origins: new Set() }))
  }
}
