import type { Outcome } from '../doubt/exit.ts'
import type { Module } from '../modules/module.ts'
import type { Era, Watch } from './cell.ts'
import type { Obj } from './object.ts'
import type { Unknown } from './unknown.ts'
import type { Value } from './value.ts'

/** The value of a variable before its declaration has run. */
export const UNSET = Symbol('unset')

export interface BindingState {
  readonly value: Value
  readonly escaped: Unknown | undefined
  readonly watches: readonly Watch[] | undefined
}

/** A write to a `fixed` one, the name of a function expression, is ignored outside strict mode. */
export type BindingKind = 'variable' | 'constant' | 'fixed'

export class Binding {
  declare readonly born: Era
  declare era: Era
  declare readonly name: string
  declare readonly kind: BindingKind
  declare value: Value
  /** Why unknown code may assign to it. */
  declare escaped: Unknown | undefined
  declare watches: readonly Watch[] | undefined
  /** Node copies what is imported from CommonJS, but a bundler reads it anew each time, as this does. */
  declare live: (() => Value) | undefined

  constructor(era: Era, name: string, kind: BindingKind, value: Value) {
    this.born = this.era = era
    this.name = name
    this.kind = kind
    this.value = value
    this.escaped = undefined
    this.watches = undefined
    this.live = undefined
  }

  get size(): number {
    return 1
  }

  save(): BindingState {
    return { value: this.value, escaped: this.escaped, watches: this.watches }
  }

  holdsAs(state: BindingState): boolean {
    return Object.is(state.value, this.value)
  }

  restore(state: BindingState): void {
    this.value = state.value
    this.escaped = state.escaped
    this.watches = state.watches
  }
}

/** What `this`, `super`, `arguments` and `new.target` mean. An arrow function shares the one around it. */
export interface Context {
  readonly self: Binding
  readonly fn: Obj | undefined
  readonly home: Obj | undefined
  readonly newTarget: Obj | undefined
  readonly args: readonly Value[] | undefined
  /** The scope that holds the parameters. */
  parameters?: Scope
  argumentsObject?: Obj
}

/** One call, or one run of a module. */
export interface Frame {
  /** The module that holds the code. */
  readonly module: Module
  readonly context: Context
  readonly fn: Obj | undefined
  readonly isStrict: boolean
  /** Whether nothing else runs until it ends, so that it can go straight on past an `await`. */
  readonly isAwaited: boolean
  /** Outside strict mode, the `var` that goes with each function declared in a block. */
  blockFunctions?: ReadonlyMap<string, Binding>
  /** The body of the loop that a generator is running for. */
  onYield?: (value: Value) => Outcome
  /** Whether it is working out the promises that it is about to await together. */
  isGathering?: boolean
}

export class Scope {
  declare readonly parent: Scope | undefined
  declare readonly frame: Frame
  /** An import is a function until its first use, when the variable that it names is looked up. */
  declare readonly bindings: Map<string, Binding | (() => Binding)>
  /** In a TypeScript namespace, the object whose exported members are in scope as variables. */
  declare namespace: Obj | undefined

  constructor(parent: Scope | undefined, frame: Frame) {
    this.parent = parent
    this.frame = frame
    this.bindings = new Map()
    this.namespace = undefined
  }

  own(name: string): Binding | undefined {
    let found = this.bindings.get(name)
    if (typeof found === 'function') this.bindings.set(name, (found = found()))
    return found
  }
}
