import type { JsonSchema } from '../contract/json-schema.ts'
import type { Json } from '../shared/json.ts'
import { compileJsonSchema, type SchemaCheck } from '../shared/json-schema.ts'
import type { Verdict } from './3-check/verdicts.ts'

/** With `partial`, required keys may be missing from the top level. An issue's message goes on from the value's name. */
export type Validate = (schema: JsonSchema, value: Json, options?: { readonly partial?: boolean }) => Verdict

/** Compiles each schema once. */
export function createValidator(): Validate {
  const checks = new Map<JsonSchema, SchemaCheck>()
  return (schema, value, options) => checks.getOrInsertComputed(schema, compileJsonSchema)(value, options)
}
