import type { StandardSchemaV1 } from '@standard-schema/spec'
import type { Side } from '../contract/events.ts'
import type { JsonSchema } from '../contract/fields.ts'
import type { Json, JsonObject } from '../shared/json.ts'

/** The user's config once it is checked, with every default filled in and every path absolute. */
export interface Config {
  readonly contract: Contract
  readonly root: string
  /** Nothing for a config that was passed inline. */
  readonly file?: string
  readonly id: string
  /** Nothing where no `only` needs it, or where a tool asks for both sides at once. */
  readonly side?: Side
  readonly coversBothSides: boolean
  readonly dirs: readonly Folder[]
  readonly plugins: readonly ListedPlugin[]
  readonly packages: boolean
  readonly after: readonly Folder[]
  readonly disable: { readonly plugins: readonly string[]; readonly ids: ReadonlyMap<string, readonly string[]> }
  readonly options: ReadonlyMap<string, JsonObject>
  readonly acknowledge: boolean
  readonly split: 'plugin' | 'kind' | 'extension'
  readonly define: Readonly<Record<string, string>>
  readonly alias: readonly Alias[]
  /** Export conditions, less `import` and `require`. */
  readonly conditions: readonly string[]
  readonly mainFields: readonly string[]
  /** The endings to try on an import that has none. */
  readonly extensions?: readonly string[]
  /** The endings to try in place of one that is written. */
  readonly extensionAlias?: Readonly<Record<string, string[]>>
  readonly transpiler?: Transpiler
  readonly isForBundler: boolean
  readonly listsSources: boolean
  /** Where the types go, or nothing. */
  readonly dts?: string
}

/** These find and read a tsconfig in ways of their own. */
export type Transpiler = 'rolldown' | 'esbuild'

/** As in Vite: a string matches a whole specifier or its start up to a slash. */
export interface Alias {
  readonly find: string | RegExp
  readonly replacement: string
}

export interface Folder {
  /** As it was written: a path or a glob. */
  readonly path: string
  readonly optional: boolean
  readonly acknowledge: boolean
}

export interface ListedPlugin {
  readonly from: string
  readonly enabled: boolean
  readonly options?: JsonObject
}

export interface Contract {
  readonly name?: string
  /** As it was written. */
  readonly apiVersion: number | string
  /** `apiVersion` as a full version. */
  readonly version: string
  readonly kinds: ReadonlyMap<string, Kind>
  readonly builtins: readonly string[]
  readonly events: ReadonlyMap<string, HookEvent>
  readonly configs?: { readonly shape: Fields; readonly manifest: Fields }
  readonly hasApi: boolean
  readonly requires: readonly LifecycleMember[]
  readonly forbid?: { readonly imports: readonly string[]; readonly globals: readonly string[] }
}

export type LifecycleMember = 'setup' | 'teardown' | 'health'

export interface Kind {
  readonly name: string
  readonly shape:
    | { readonly type: 'open' }
    | { readonly type: 'fields'; readonly fields: Fields }
    | { readonly type: 'whole'; readonly field: Field }
  readonly names?: RegExp
  readonly flat: boolean
  readonly collisions: 'refuse' | 'override' | 'replace'
  readonly capabilities: ReadonlyMap<string, 'required' | 'advisory'>
  readonly builtinOnly: boolean
  readonly only?: Side
  /** A specifier, resolved from the root. */
  readonly conformance?: string
  readonly formerly: readonly string[]
}

export type Fields = ReadonlyMap<string, Field>

export type Field =
  | {
      readonly role: 'data'
      readonly optional: boolean
      readonly unique: boolean
      readonly default?: Json
      readonly jsonSchema?: JsonSchema
      readonly standardSchema?: StandardSchemaV1
    }
  | {
      readonly role: 'ref'
      readonly optional: boolean
      readonly kind: string
      readonly many: boolean
      readonly at?: string
    }
  | { readonly role: 'code' | 'fn'; readonly optional: boolean; readonly eager: boolean }

export interface HookEvent {
  readonly name: string
  readonly role: 'gate' | 'event'
  readonly subject?: string
  readonly only?: Side
}

export function allFieldsOf({ kinds, configs }: Contract): Field[] {
  const fieldsOf = ({ shape }: Kind): Field[] =>
    shape.type === 'fields' ? [...shape.fields.values()] : shape.type === 'whole' ? [shape.field] : []
  return [...[...kinds.values()].flatMap(fieldsOf), ...(configs?.shape.values() ?? [])]
}
