import type { StandardJSONSchemaV1 } from '@standard-schema/spec'
import type { JsonSchema } from '../contract/json-schema.ts'
import type { Field } from './config.ts'

/**
 * A data field's schema as JSON Schema: `input` is what an author may write, and `output` what the table then holds.
 * It is `true` where the field has no schema, and nothing where a Standard Schema has no such form. With `isLenient`, a
 * library that knows the option leaves out just the parts that have none.
 */
export function jsonSchemaOf(
  field: Field & { role: 'data' },
  end: 'input' | 'output',
  { isLenient = false } = {},
): JsonSchema | undefined {
  if (!field.standardSchema) return field.jsonSchema ?? true
  const { jsonSchema }: Partial<StandardJSONSchemaV1.Props> = field.standardSchema['~standard']
  try {
    return jsonSchema?.[end]({
      target: 'draft-2020-12',
      ...(isLenient && { libraryOptions: { unrepresentable: 'any' } }),
    })
  } catch {
    // The standard's way to say that this schema can't be converted.
    return undefined
  }
}
