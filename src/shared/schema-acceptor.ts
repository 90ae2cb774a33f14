import type { Validator } from '@cfworker/json-schema'
import type { JsonSchema } from '../contract/json-schema.ts'
import type { Json } from './json.ts'
import { validatorFor } from './schema-validator.ts'

export const hasReference = (schema: unknown): boolean => JSON.stringify(schema).includes('"$ref"')

/** Tests values against any schema that is made of parts of `root`, which must be in normal form. */
export function acceptorFor(root: JsonSchema): (part: JsonSchema, value: Json) => boolean {
  const validators = new Map<JsonSchema, Validator>()
  const validatorOf = (part: JsonSchema): Validator =>
    validatorFor({
      // Named, since a property called `$recursiveRef` would suggest another draft.
      $schema: 'https://json-schema.org/draft/2020-12/schema',
      $defs: hasReference(part) ? Object(root).$defs : undefined,
      allOf: [part],
    }).validator
  return (part, value) => validators.getOrInsertComputed(part, validatorOf).is(value)
}
