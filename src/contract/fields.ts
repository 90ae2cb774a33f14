import type { StandardSchemaV1 } from '@standard-schema/spec'

export type JsonSchema = boolean | Readonly<Record<string, unknown>>

export interface DataField {
  readonly role: 'data'
  readonly schema?: StandardSchemaV1 | JsonSchema
  readonly optional?: boolean
  readonly unique?: boolean
  readonly default?: unknown
}

export interface RefField {
  readonly role: 'ref'
  readonly kind: string
  readonly many?: boolean
  readonly at?: string
  readonly optional?: boolean
}

export interface CodeField {
  readonly role: 'code' | 'fn'
  readonly optional?: boolean
  readonly eager?: boolean
}

type Options<F> = Omit<F, 'role' | 'kind'>

export function data(schema?: StandardSchemaV1 | Options<DataField>, options?: Options<DataField>): DataField {
  return schema && '~standard' in schema ? { ...options, schema, role: 'data' } : { ...schema, role: 'data' }
}

export const ref = (kind: string, options?: Options<RefField>): RefField => ({ ...options, kind, role: 'ref' })
export const code = (options?: Options<CodeField>): CodeField => ({ ...options, role: 'code' })
export const fn = (options?: Options<CodeField>): CodeField => ({ ...options, role: 'fn' })
