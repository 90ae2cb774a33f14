import type { Files, Span } from '../shared/files.ts'
import { Exit } from './doubt/exit.ts'
import { Journal } from './doubt/journal.ts'
import type { Era } from './heap/cell.ts'
import { Obj, type Prototype } from './heap/object.ts'
import { HIDDEN } from './heap/property.ts'
import { Binding, type BindingKind } from './heap/scope.ts'
import type { Native, Slot } from './heap/slot.ts'
import { type KnownType, Unknown } from './heap/unknown.ts'
import type { Range, Value } from './heap/value.ts'
import { LIMITS } from './limits.ts'
import { Module } from './modules/module.ts'
import { Registry } from './modules/registry.ts'
import type { ReaderOptions, ReadFailure } from './seen.ts'

/** Ends a read. Nothing in the module can catch it. */
export class Halt {
  readonly failure: ReadFailure

  constructor(failure: ReadFailure) {
    this.failure = failure
  }
}

/** Makes the built-in of a name such as `Array.prototype` or `node:path`. */
export type Library = (realm: Realm, name: string) => Obj | undefined

const START: Range = { start: 0, end: 0 }
const STEPS_BETWEEN_CHECKS = 1_000_000
const COST_OF_AN_OBJECT = 8
const COST_OF_A_THROW = 60

/** The interpreter's whole state, for one compile. */
export class Realm {
  readonly files: Files
  readonly options: ReaderOptions
  /** Owns the built-ins. */
  readonly world = new Module('')
  readonly journal: Journal = new Journal(this)
  readonly modules: Registry
  readonly objectPrototype: Obj
  readonly functionPrototype: Obj
  readonly arrayPrototype: Obj
  /** The symbols of `Symbol.for`, apart from those of the real process. */
  readonly symbols = new Map<string, symbol>()
  /** The last name of each key of `define`, to pass over most member expressions at a glance. */
  readonly definedNames: ReadonlySet<string>
  readonly #library: Library
  readonly #intrinsics = new Map<string, Obj | undefined>()

  era: Era = this.world.era
  /** Where the interpreter is. */
  file = ''
  node: Range = START
  /** The file whose code the interpreter itself failed on. */
  faultIn: string | undefined
  /** Where the last exception came from. */
  thrownAt: Span | undefined
  /** The function that is about to be called, if its result is awaited at once. */
  awaited: Value
  /** The expression of the statement being run, whose value nothing uses. */
  discarded: Range | undefined
  steps = 0
  depth = 0
  #nextCheck = 0
  #heapAtStart: number | undefined

  constructor(files: Files, options: ReaderOptions, library: Library) {
    this.files = files
    this.options = options
    this.#library = library
    this.modules = new Registry(this)
    this.objectPrototype = this.intrinsic('Object.prototype')
    this.functionPrototype = this.intrinsic('Function.prototype')
    this.arrayPrototype = this.intrinsic('Array.prototype')
    this.definedNames = new Set(Object.keys(options.define).map((name) => name.slice(name.lastIndexOf('.') + 1)))
  }

  here(node = this.node): Span {
    return { file: this.file, start: node.start, end: node.end }
  }

  spend(steps: number): void {
    this.steps += steps
    if (this.steps > this.#nextCheck) this.#checkLimits()
  }

  beginRead(): void {
    this.steps = 0
    this.#nextCheck = STEPS_BETWEEN_CHECKS
    this.#heapAtStart = undefined
  }

  /** Steps can't bound memory closely, since most of what they make is dropped at once. So a long read is measured. */
  #checkLimits(): void {
    if (this.steps > LIMITS.steps) this.exceed(`Reading it takes more than ${inFull(LIMITS.steps)} steps.`)
    const { heapUsed } = process.memoryUsage()
    this.#heapAtStart ??= heapUsed
    if (heapUsed - this.#heapAtStart > LIMITS.megabytes * 2 ** 20)
      this.exceed(`Reading it takes more than ${LIMITS.megabytes} MB of memory.`)
    this.#nextCheck = Math.min(this.steps + STEPS_BETWEEN_CHECKS, LIMITS.steps)
  }

  exceed(message: string): never {
    throw new Halt({ type: 'limit', message, at: this.here() })
  }

  allowString(length: number, added = length): void {
    if (length > LIMITS.stringLength) this.exceed(`A string grows past ${inFull(LIMITS.stringLength)} characters.`)
    this.spend(added >> 5)
  }

  allowList(length: number): void {
    if (length > LIMITS.listLength) this.exceed(`A list grows past ${inFull(LIMITS.listLength)} items.`)
  }

  findIntrinsic(name: string): Obj | undefined {
    const known = this.#intrinsics.get(name)
    if (known || this.#intrinsics.has(name)) return known
    const made = this.#library(this, name)
    this.#intrinsics.set(name, made)
    return made
  }

  intrinsic(name: string): Obj {
    return this.findIntrinsic(name)!
  }

  unknown(reason: string, type?: KnownType): Unknown {
    return new Unknown({ reason, at: this.here() }, { type })
  }

  binding(name: string, kind: BindingKind, value: Value): Binding {
    const binding = new Binding(this.era, name, kind, value)
    this.steps += 2
    this.era.module.made?.push(binding)
    return binding
  }

  object(proto: Prototype = this.objectPrototype, slot?: Slot): Obj {
    const object = new Obj(this.era, this.file, this.node, proto, slot)
    this.spend(COST_OF_AN_OBJECT)
    this.era.module.made?.push(object)
    return object
  }

  array(items: Value[]): Obj {
    this.allowList(items.length)
    this.spend(items.length >> 1)
    const array = this.object(this.arrayPrototype)
    array.items = items
    return array
  }

  native(native: Omit<Native, 'type'>): Obj {
    return this.object(this.functionPrototype, { type: 'native', ...native })
  }

  throwing(value: Value): Exit {
    this.thrownAt = this.here()
    this.steps += COST_OF_A_THROW
    return new Exit('throw', undefined, value)
  }

  /** Throws as the language would. Engines word the message differently, so only the user is shown ours. */
  fail(name: 'TypeError' | 'ReferenceError' | 'RangeError' | 'SyntaxError' | 'URIError', message: string): never {
    const error = this.object(this.intrinsic(`${name}.prototype`), { type: 'Error' })
    for (const key of ['message', 'stack'])
      error.toChange().set(key, { value: this.unknown(message, 'string'), flags: HIDDEN })
    throw this.throwing(error)
  }
}

export const inFull = (amount: number): string => String(amount).replace(/\B(?=(?:\d{3})+$)/g, ',')
