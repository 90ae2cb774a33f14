import type { JsonSchema } from '../contract/json-schema.ts'
import type { Json } from '../shared/json.ts'
import { compileJsonSchema, type SchemaCheck } from '../shared/json-schema.ts'
import { faultsOf } from '../shared/schema-faults.ts'
import { keyPath } from '../shared/text.ts'
import type { Verdict } from './3-check/verdicts.ts'

/** With `partial`, required keys may be missing from the top level. An issue's message goes on from the value's name. */
export type Validate = (schema: JsonSchema, value: Json, options?: { readonly partial?: boolean }) => Verdict

/** Compiles each schema once. */
export function createValidator(): Validate {
  const checks = new Map<JsonSchema, SchemaCheck>()
  return (schema, value, options) => {
    const verdict = checks.getOrInsertComputed(schema, compileJsonSchema)(value, options)
    const fault = verdict.issues && faultsOf(schema)[0]
    if (!fault) return verdict
    const message = `can't be checked, since ${keyPath(['schema', ...fault.path])} ${fault.complaint}`
    return { issues: [{ path: [], message }] }
  }
}
