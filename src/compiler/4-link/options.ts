import * as report from '../../diagnostics/catalogue/link.ts'
import type { JsonObject } from '../../shared/json.ts'
import type { Issue } from '../3-check/verdicts.ts'
import type { Config } from '../config.ts'
import type { Plugin } from '../model.ts'
import type { Linking, NamedPlugin } from './linking.ts'

type Options = Pick<Plugin, 'givenOptions' | 'options' | 'optionsPending'>

const NONE: Options = { givenOptions: {}, options: {}, optionsPending: false }

/** Where in the config file an option was given its value, if it was. */
function configKeyOf(path: Issue['path'], { candidate, meta }: NamedPlugin, config: Config): Issue['path'] | undefined {
  const [key = ''] = path
  if (!config.file) return undefined
  if (Object.hasOwn(config.options.get(meta.name) ?? {}, key)) return ['options', meta.name, ...path]
  const listed = config.plugins.findIndex(
    ({ options }) => options && options === candidate.options && Object.hasOwn(options, key),
  )
  return listed < 0 ? undefined : ['plugins', listed, 'options', ...path]
}

export function optionsOf(plugin: NamedPlugin, { config, problems, validate }: Linking): Options {
  const { candidate, module, meta } = plugin
  const spec = module.options
  const configured = config.options.get(meta.name)
  if (module.staysOnServer || !(spec || candidate.options || configured)) return NONE
  const givenOptions = { ...spec?.defaults, ...candidate.options, ...configured }
  if (spec?.schema?.type !== 'json' || !validate)
    return { givenOptions, options: givenOptions, optionsPending: spec?.schema !== undefined }

  const { schema } = spec.schema
  const whole = validate(schema, givenOptions)
  // An option that is only missing may still arrive at `start`.
  const { value = givenOptions, issues = [] } = whole.issues ? validate(schema, givenOptions, { partial: true }) : whole
  for (const { path, message } of issues) {
    const details = { plugin: meta.name, path, issue: message }
    const configKey = configKeyOf(path, plugin, config)
    const notes = [{ message: "the plugin's options", at: spec.at }]
    problems.push(
      configKey
        ? { ...report.invalidOptions(details, undefined, notes), configKey }
        : report.invalidOptions(details, spec.defaultsAt.find(({ name }) => name === path[0])?.at ?? spec.at),
    )
  }
  return { givenOptions, options: value as JsonObject, optionsPending: whole.issues !== undefined }
}
