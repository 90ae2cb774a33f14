import type { Json } from '../shared/json.ts'
import type { CodeField, DataField, Field, Presence, RefField } from './fields.ts'
import type { Empty, Flat, Frozen } from './utilities.ts'

type PresenceOf<F> =
  F extends RefField<string, infer Options>
    ? IsSet<Options, 'optional'> extends false
      ? 'required'
      : 'optional'
    : F extends { readonly '~types'?: { readonly presence: infer P } }
      ? P
      : never

type IsSet<Options, Key> = Key extends keyof Options ? (true extends Options[Key] ? true : false) : false

/** The keys of a shape whose fields are of this type and presence. */
type KeysOf<Shape, Type, P extends Presence = Presence> = {
  [K in keyof Shape]: Shape[K] extends Type ? (PresenceOf<Shape[K]> extends P ? K : never) : never
}[keyof Shape]

type RefValue<Options, Id> = Many<Options, Options extends { readonly at: infer Path } ? Holding<Path, Id> : Id>
type Many<Options, One> = IsSet<Options, 'many'> extends true ? readonly One[] : One

/** An object with an id at this path. It may hold any other data too. */
type Holding<Path, Id> = string extends Path
  ? Json
  : Path extends `${infer Key}.${infer Rest}`
    ? Under<Key, Holding<Rest, Id>>
    : Under<Path & string, Id>

type Under<Key extends string, Value> = Key extends '*'
  ? readonly Value[] | { readonly [key: string]: Value }
  : { readonly [K in Key]: Value } & { readonly [key: string]: any }

/** What an author writes in one field. */
export type WrittenValue<F> =
  F extends DataField<infer Input, unknown>
    ? Frozen<Input>
    : F extends RefField<string, infer Options>
      ? RefValue<Options, string>
      : F extends CodeField<infer Value>
        ? Value
        : never

/** What an author writes for a shape of fields. */
export type Written<Shape> = Flat<
  { [K in KeysOf<Shape, Field, 'required'>]: WrittenValue<Shape[K]> } & {
    [K in KeysOf<Shape, Field, 'optional' | 'defaulted'>]?: WrittenValue<Shape[K]>
  }
>

/** What the host gets for one field. `Ids` maps each kind to its ids, which is all that a `ref` can hold. */
type ReadValue<F, Ids> =
  F extends DataField<unknown, infer Output>
    ? Frozen<Output>
    : F extends RefField<infer Kind, infer Options>
      ? RefValue<Options, Kind extends keyof Ids ? Ids[Kind] : string>
      : WrittenValue<F>

type Read<Shape, Type, Ids> = Flat<
  { readonly [K in KeysOf<Shape, Type, 'required' | 'defaulted'>]: ReadValue<Shape[K], Ids> } & {
    readonly [K in KeysOf<Shape, Type, 'optional'>]?: ReadValue<Shape[K], Ids>
  }
>

/** `entry.data` for a shape. */
export type DataOf<Shape, Ids> = Shape extends DataField
  ? ReadValue<Shape, Ids>
  : Shape extends CodeField
    ? Empty
    : Read<Shape, DataField | RefField, Ids>

/** The fields of a shared config once it is resolved. No layer has to give one, so only a default is sure to be there. */
export type SharedDataOf<Shape, Ids> = Partial<Read<Shape, Field, Ids>> &
  Read<Shape, DataField<unknown, unknown, 'defaulted'>, Ids>

/** `entry.eager` for a shape. */
export type EagerOf<Shape> =
  Shape extends CodeField<infer Value, Presence, true>
    ? Value
    : Shape extends Field
      ? Empty
      : Read<Shape, CodeField<unknown, Presence, true>, Empty>
