import type { StandardSchemaV1 } from '@standard-schema/spec'
import type { compileJsonSchema } from '../../shared/json-schema.ts'
import { failure } from '../error.ts'
import { loaded } from '../source.ts'
import { download, type HostedPlugin, type Options } from './contents.ts'

export type LoadJsonSchema = () => Promise<{ readonly compileJsonSchema: typeof compileJsonSchema }>

/** Gives the schema's output. Where the schema is code, the plugin's first source has loaded. */
export type Validate = (plugin: HostedPlugin, options: Options) => Promise<Options>

/** A schema that the reader couldn't read may still turn out to be a JSON Schema. */
export const validatorWith =
  (loadJsonSchema: LoadJsonSchema): Validate =>
  async ({ name, info, sources, hasCodeSchema }, options) => {
    const schema = hasCodeSchema ? loaded.get(sources[0]!)!.options?.schema : info.optionsSchema
    const standard: StandardSchemaV1.Props | undefined = schema?.['~standard']
    const check = standard
      ? async () => standard.validate(options)
      : await download(loadJsonSchema).then(
          ({ compileJsonSchema }) =>
            async () =>
              compileJsonSchema(schema ?? true)(options),
        )
    const refuse = (cause: unknown): never => {
      throw failure('INVALID_OPTIONS', 'has invalid options', { plugin: name, cause })
    }
    const result: StandardSchemaV1.Result<unknown> = await check().catch(refuse)
    if (!result.issues) return result.value as Options
    const faults = result.issues.map(({ path = [], message }) => {
      const keys = path.map((step) => String(typeof step === 'object' ? step.key : step))
      return `${['options', ...keys].join('.')}${standard ? ':' : ''} ${message}`
    })
    return refuse(Object.assign(new TypeError(faults.join('; ')), { issues: result.issues }))
  }
