import type { Validator } from '@cfworker/json-schema'
import type { JsonSchema } from '../contract/json-schema.ts'
import type { Json } from './json.ts'
import { validatorFor } from './schema-validator.ts'

export const hasReference = (schema: unknown): boolean => /"\$\w*[rR]ef"/.test(JSON.stringify(schema))

/** Tests values against any schema that is made of parts of `root`, whose references it follows. */
export function acceptorFor(root: JsonSchema): (part: JsonSchema, value: Json) => boolean {
  const validators = new Map<JsonSchema, Validator>()
  // Under a keyword of our own, an `$id` in the part doesn't clash with its twin in the root.
  const validatorOf = (part: JsonSchema): Validator =>
    validatorFor({ ...(hasReference(part) && Object(root)), $schema: undefined, 'x-part': part }).validator
  return (part, value) => validators.getOrInsertComputed(part, validatorOf).validateAt(value, '#/x-part').valid
}
