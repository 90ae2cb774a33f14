import { dereference, type Schema, validate } from '@cfworker/json-schema'
import type { JsonSchema } from '../contract/json-schema.ts'
import type { Json } from './json.ts'

/** Tests values against any part of `root`, whose references it follows. */
export function acceptorFor(root: JsonSchema): (part: JsonSchema, value: Json) => boolean {
  const lookup = dereference(root as Schema)
  return (part, value) => validate(value, part as Schema, '2020-12', lookup).valid
}
