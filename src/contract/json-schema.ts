import type { Json, JsonObject } from '../shared/json.ts'
import type { Flat } from './utilities.ts'

export type JsonSchema = boolean | Readonly<Record<string, unknown>>

/** The type of what a JSON Schema accepts. A keyword that it doesn't follow, such as `$ref`, leaves the type wider. */
export type FromJsonSchema<S> = S extends false
  ? never
  : S extends { readonly const: infer Value }
    ? Value
    : S extends { readonly enum: readonly (infer Value)[] }
      ? Value
      : S extends { readonly type: infer Type }
        ? OfType<Type extends readonly (infer Each)[] ? Each : Type, S>
        : S extends { readonly anyOf: readonly (infer Each)[] } | { readonly oneOf: readonly (infer Each)[] }
          ? FromJsonSchema<Each>
          : Json

interface Primitives {
  string: string
  number: number
  integer: number
  boolean: boolean
  null: null
}

type OfType<Type, S> = Type extends keyof Primitives
  ? Primitives[Type]
  : Type extends 'array'
    ? ArrayOf<S>
    : Type extends 'object'
      ? ObjectOf<S>
      : Json

type ArrayOf<S> = S extends { readonly prefixItems: unknown }
  ? readonly Json[]
  : readonly FromJsonSchema<S extends { readonly items: infer Items } ? Items : true>[]

type ObjectOf<S> = S extends { readonly properties: infer Properties }
  ? PropertiesOf<Properties, RequiredOf<S>>
  : S extends { readonly additionalProperties: infer Rest; readonly patternProperties?: undefined }
    ? { readonly [key: string]: FromJsonSchema<Rest> }
    : JsonObject

/** A list that was widened to `string[]` no longer says which keys it holds. */
type RequiredOf<S> = S extends { readonly required: readonly (infer Key)[] }
  ? string extends Key
    ? never
    : Key
  : never

type PropertiesOf<Properties, Needed> = Flat<
  { readonly [K in keyof Properties & Needed]: FromJsonSchema<Properties[K]> } & {
    readonly [K in Exclude<keyof Properties, Needed>]?: FromJsonSchema<Properties[K]>
  }
>
