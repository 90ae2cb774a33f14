import type { StandardSchemaV1 } from '@standard-schema/spec'
import type { Options } from '../host/contents.ts'
import { causeOf } from './issues.ts'

/** Gives the schema's output, or throws. A schema that the reader couldn't read may still be a JSON Schema. */
export async function validate(options: Options, schema: any = true): Promise<Options> {
  const standard: StandardSchemaV1.Props | undefined = schema['~standard']
  const result = standard
    ? await standard.validate(options)
    : (await import('./json-schema.ts')).compileJsonSchema(schema)(options)
  if (result.issues) throw causeOf(result.issues, 'options', standard ? ': ' : ' ')
  return result.value as Options
}
