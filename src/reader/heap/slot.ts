import type { ArrowFunctionExpression, Class, Function as FunctionNode, Node } from 'oxc-parser'
import type { Rest } from '../operations/iterate.ts'
import type { Realm } from '../realm.ts'
import type { Obj } from './object.ts'
import type { Property } from './property.ts'
import type { Binding, Scope } from './scope.ts'
import type { Key, Primitive, Value } from './value.ts'

/** What makes an object more than its properties. It is fixed when the object is made. */
export type Slot =
  | Closure
  | Native
  | IteratorSlot
  | GeneratorSlot
  | { readonly type: 'Map' | 'Set' | 'WeakMap' | 'WeakSet' | 'Error' | 'Arguments' | 'Module' | 'library' }
  | { readonly type: 'RegExp'; readonly source: string; readonly flags: string }
  | { readonly type: 'Date'; readonly time: Binding }
  | { readonly type: 'URL'; readonly href: Binding; readonly parameters: Obj }
  | { readonly type: 'URLSearchParams'; readonly href: Binding }
  | { readonly type: 'boxed'; readonly value: Primitive }
  | { readonly type: 'Promise'; readonly value: Value; readonly isRejected: boolean }
  | { readonly type: 'Proxy'; readonly target: Obj; readonly handler: Obj }

export type FunctionLike = FunctionNode | ArrowFunctionExpression

export interface Closure {
  readonly type: 'closure'
  readonly node: FunctionLike | Class
  readonly scope: Scope
  readonly name: string
  /** The object whose prototype `super` names. Only a method has one. */
  readonly home: Obj | undefined
  readonly blueprint: Blueprint | undefined
  /** For its `prototype`, which is only made when it is asked for. */
  readonly objectPrototype: Obj
}

/** What a class does for each instance. */
export interface Blueprint {
  readonly body: FunctionNode | undefined
  readonly isDerived: boolean
  readonly fields: readonly Field[]
}

export interface Field {
  readonly key: Key
  readonly initializer: Node | null
  /** All but the value that the initializer gives. */
  readonly property: Property
}

export type NativeCall = (realm: Realm, self: Value, args: readonly Value[]) => Value
export type NativeConstruct = (realm: Realm, args: readonly Value[], newTarget: Obj) => Value

/**
 * The worst that a built-in can do, for when its input is unknown.
 * - `inspects`: it gives a primitive, and changes and keeps nothing.
 * - `reads`: it changes nothing, but its result may hold its input.
 * - `visits`: as `reads`, and it calls the functions that it is given.
 * - `changes`: it changes the contents of its receiver, and may store its arguments there.
 * - `anything`: as bad as unknown code.
 */
export type Effect = 'inspects' | 'reads' | 'visits' | 'changes' | 'anything'

export interface Native {
  readonly type: 'native'
  readonly name: string
  readonly effect: Effect
  readonly call: NativeCall
  readonly construct?: NativeConstruct | undefined
  /** Whether it is pure work on paths, which is followed even where the paths are unknown. */
  readonly takesPaths?: boolean | undefined
  /** What it has captured, such as the target of a bound function. */
  readonly holds?: readonly Value[]
}

export interface IteratorSlot {
  readonly type: 'iterator'
  readonly source: Obj
  readonly yields: 'keys' | 'values' | 'entries'
  readonly position: Binding
  /** For one that works out its own items. Its `source` is then only an array of what it holds. */
  readonly step?: (realm: Realm) => Value | Rest
  /** For a helper such as `map`, the iterator that feeds it. */
  readonly inner?: Obj
}

export interface GeneratorSlot {
  readonly type: 'generator'
  readonly fn: Obj
  /** The call's scope, with its parameters bound. */
  readonly scope: Scope
  readonly hasStarted: Binding
  readonly args: readonly Value[]
  /** If it is driven by hand, an array of what each `next` has sent. */
  readonly sent: Obj
}
