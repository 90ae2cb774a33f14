import { dirname } from 'pathe'
import { HEADER } from '../../../shared/header.ts'
import type { Config } from '../../config.ts'
import type { Model } from '../../model.ts'
import { declareFindings } from './findings.ts'
import { indent, literal } from './text.ts'

const SHARED_EXPORTS = ['plugins', 'host', 'hooks', 'configs']
const HELPERS = ['CodeField', 'ContractOr', 'DataField', 'EventDefinition', 'FromJsonSchema', 'Json', 'RefField']

/** The d.ts that belongs at `config.dts`. Both sides write that file, so `model` must be the model of both. */
export function emitTypes(model: Model, config: Config): string {
  const folder = config.dts ? dirname(config.dts) : config.root
  const ambient = (id: string, body: string) => `declare module ${literal(id)} {\n${indent(body)}\n}`
  const kinds = [...model.tables.keys()].map((kind) => ambient(`${config.id}/${kind}`, kindModule(kind, config.id)))
  return asFile([ambient(config.id, registryModule(model, config, folder, '')), ...kinds])
}

/** The d.ts of a real module in `folder` that has the exports of `virtual:plugins`. */
export function emitModuleTypes(model: Model, config: Config, folder: string): string {
  return asFile([registryModule(model, config, folder, 'declare ')])
}

const asFile = (parts: readonly string[]): string => `${[`${HEADER}\n/* eslint-disable */`, ...parts].join('\n\n')}\n`

const kindModule = (kind: string, registry: string): string => `export { ${kind} as default } from ${literal(registry)}`

function registryModule(model: Model, config: Config, folder: string, declare: string): string {
  const names = [...model.tables.keys(), ...SHARED_EXPORTS]
  let all = 'registry'
  while (names.includes(all)) all += '_'
  return [
    `import type { ${HELPERS.join(', ')} } from "unplugin-registry"\n` +
      `import type { Extension as ExtensionFor, Plugin as PluginFor, Registry, WrittenIn } from "unplugin-registry"`,
    ...declareFindings(model, config, folder),
    '/** For `export default { … } satisfies Plugin`. `Options` is the type of `context.options`. */\n' +
      'export type Plugin<Options = Record<string, any>> = PluginFor<Contract, Options>',
    '/** One extension of a kind, as its author writes it. */\n' +
      'export type Extension<Kind extends keyof Findings["ids"]> = ExtensionFor<Contract, Kind>',
    '/** The ids in the table of a kind. */\n' +
      'export type Id<Kind extends keyof Findings["ids"]> = Findings["ids"][Kind]',
    '/** What `configs.resolve` makes of a manifest. */\n' +
      'export type Config = Awaited<ReturnType<typeof configs.resolve>>["config"]',
    names.map((name) => `export const ${name}: Registry<Findings>[${literal(name)}]`).join('\n'),
    `${declare}const ${all}: Registry<Findings>\nexport default ${all}`,
  ].join('\n\n')
}
