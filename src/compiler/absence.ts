import { rule, type Verdict } from './3-check/verdicts.ts'
import type { Field } from './config.ts'

/** Whether an extension may leave the field out: by `optional`, by a default, or by a schema that takes `undefined`. */
export async function mayBeAbsent(field: Field): Promise<boolean> {
  if (field.optional || field.role !== 'data') return field.optional
  if (field.default !== undefined) return true
  const verdict: Verdict | undefined = field.standardSchema && JSON.parse(await rule(field.standardSchema, ''))
  return verdict !== undefined && !verdict.issues
}
