import type { JsonSchema } from '../contract/json-schema.ts'
import { plainlyValid } from './plainly-valid.ts'
import { withDefaults } from './schema-defaults.ts'
import { issuesOf, type SchemaIssue } from './schema-issues.ts'
import { type Indexed, reasonOf, validatorFor } from './schema-validator.ts'

export type SchemaResult<T> =
  | { readonly value: T; readonly issues?: undefined }
  | { readonly issues: readonly SchemaIssue[] }

/** With `partial`, required keys may be missing from the top level. The value that is passed in is never changed. */
export type SchemaCheck = <T>(value: T, options?: { readonly partial?: boolean }) => SchemaResult<T>

/** Gives a function that applies the schema's defaults to a value, then validates it. Keep it for the next value. */
export function compileJsonSchema(schema: JsonSchema): SchemaCheck {
  const hasDefaults = JSON.stringify(schema).includes('"default":')
  let indexed: Indexed | undefined
  let isPlainlyValid: ((value: unknown) => boolean) | undefined

  return <T>(given: T, options?: { readonly partial?: boolean }): SchemaResult<T> => {
    try {
      if (hasDefaults) indexed ??= validatorFor(schema)
      const value = (indexed && hasDefaults ? withDefaults(given, indexed.root, indexed.validator) : given) as T
      if ((isPlainlyValid ??= plainlyValid(schema))(value)) return { value }
      const issues = issuesOf(value, (indexed ??= validatorFor(schema)), options?.partial)
      return issues.length > 0 ? { issues } : { value }
    } catch (error) {
      return {
        issues: [{ path: [], keyword: 'schema', message: `can't be checked against the schema (${reasonOf(error)})` }],
      }
    }
  }
}
