import type { StandardSchemaV1 } from '@standard-schema/spec'
import type { PluginInfo } from '../../contract/runtime/host.ts'
import type { Options } from '../host/contents.ts'
import type { Kit } from '../kit.ts'
import type { PluginObject } from '../source.ts'
import { causeOf } from './issues.ts'

/** Gives the schema's output. `plugin` has loaded if its schema is code, which may still turn out to be a JSON Schema. */
export async function validate(
  { PluginError }: Kit,
  { name, optionsSchema }: PluginInfo,
  options: Options,
  plugin?: PluginObject,
): Promise<Options> {
  try {
    const schema = optionsSchema ?? plugin?.options?.schema ?? true
    const standard: StandardSchemaV1.Props | undefined = schema['~standard']
    const result = standard
      ? await standard.validate(options)
      : (await import('./json-schema.ts')).compileJsonSchema(schema)(options)
    if (result.issues) throw causeOf(result.issues, 'options', standard ? ': ' : ' ')
    return result.value as Options
  } catch (cause) {
    throw new PluginError('INVALID_OPTIONS', `"${name}" has invalid options`, name, undefined, cause)
  }
}
