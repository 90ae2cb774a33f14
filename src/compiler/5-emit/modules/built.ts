import type { JsonObject } from '../../../shared/json.ts'
import type { Entry, Plugin } from '../../model.ts'
import { bulkyData } from './bulk.ts'
import { eventsOf, infoOf, needsOf } from './contents.ts'
import { importOf, listOf, literal, loaderOf, moduleOf, objectOf, parsed, PURE } from './js.ts'
import { inner } from './names.ts'
import { eagerImport, eagerValue, partOf, rowsOf } from './slices.ts'
import type { Job, Modules } from './target.ts'

/** The code for an entry's `Extras`, if it has any. `local` is its plugin's eager import. */
function extrasOf({ id, extension }: Entry, local: string): string | undefined {
  const { name, capabilities, eager } = extension
  const members = [
    id !== name && !id.endsWith(`/${name}`) && `name: ${literal(name)}`,
    capabilities && `capabilities: Object.freeze(${parsed(capabilities)})`,
    eager && `eager: ${eagerValue(local, extension)}`,
  ].filter(Boolean)
  return members.length > 0 ? `{ ${members.join(', ')} }` : undefined
}

/** The modules of a build. Each holds one part and its data, and has no effects, so what the app doesn't use is dropped. */
export function builtModules(job: Job): Modules {
  const { model, config, target, slicesOf } = job
  const positions = new Map(model.plugins.map((plugin, index) => [plugin, index]))
  const sourceName = (plugin: Plugin, slice: number): string => `s${positions.get(plugin)}${slice ? `_${slice}` : ''}`
  const sourcesOf = (plugin: Plugin): string[] => slicesOf(plugin).names.map((_, slice) => sourceName(plugin, slice))

  const fromRuntime = (name: string, file: string): string => importOf(`{ ${name} }`, target.runtimeSpecifier(file))
  const fromSources = (names: readonly string[] = []): string =>
    importOf(`{ ${['registry', ...new Set(names)].join(', ')} }`, target.moduleSpecifier(inner('sources')))
  const importInfos = (): string => importOf('infos', target.moduleSpecifier(inner('infos')))

  // One export each: a plugin that several kinds use is named once, and one that none uses is dropped with its chunk.
  const sources = (): string =>
    moduleOf(
      'export const registry = {}',
      ...model.plugins.flatMap((plugin) =>
        slicesOf(plugin).names.map((slice, index) => {
          const items = [literal(plugin.meta.name), loaderOf(target.pluginSpecifier(plugin, slice))]
          const hasSetup = plugin.module.lifecycle.includes('setup')
          return `export const ${sourceName(plugin, index)} = ${listOf(hasSetup ? [...items, '1'] : items)}`
        }),
      ),
    )

  function table(kind: string, entries: readonly Entry[]): string {
    const rows = rowsOf(entries)
    const names = rows.map(({ plugin, extension }) => sourceName(plugin, slicesOf(plugin).indexOf(partOf(extension))))
    const eager = new Set(rows.filter(({ extension }) => extension.eager).map(({ plugin }) => plugin))
    const local = (plugin: Plugin): string => `eager${positions.get(plugin)}`
    const extras = rows.map((row) => extrasOf(row, local(row.plugin)))
    const data = rows.map(({ extension }) => extension.data)
    const hasFields = config.contract.kinds.get(kind)!.shape.type !== 'whole'
    const bulky = hasFields ? bulkyData(data as JsonObject[]) : undefined
    const contents = objectOf({
      ids: parsed(rows.map(({ id }) => id)),
      data: bulky ?? parsed(data),
      sources: listOf(names),
      extras: extras.some(Boolean) && `() => ${listOf(extras.map((code) => code ?? ''))}`,
    })
    return moduleOf(
      fromRuntime('createTable', 'table'),
      fromSources(names),
      bulky !== undefined && fromRuntime('withBulk', 'bulk'),
      eager.size > 0 && fromRuntime('eagerOf', 'eager'),
      ...[...eager].map((plugin) => eagerImport(local(plugin), plugin, target)),
      `export default ${PURE} createTable(registry, ${literal(kind)}, ${contents})`,
    )
  }

  function host(): string {
    const { apiVersion } = config.contract
    const needs = model.plugins.map(needsOf)
    const contents = objectOf({
      apiVersion: typeof apiVersion === 'number' ? String(apiVersion) : literal(apiVersion),
      infos: 'infos',
      needs: parsed(needs),
      sources: listOf(model.plugins.map((plugin) => listOf(sourcesOf(plugin)))),
      links: loaderOf(target.moduleSpecifier(inner('links'))),
      options: needs.some(({ schema }) => schema) && loaderOf(target.runtimeSpecifier('deferred/options')),
    })
    return moduleOf(
      fromRuntime('createHost', 'host'),
      fromSources(model.plugins.flatMap(sourcesOf)),
      importInfos(),
      `export default ${PURE} createHost(registry, ${contents})`,
    )
  }

  function configs(): string {
    const contents = objectOf({ manifests: loaderOf(target.moduleSpecifier(inner('manifests'))) })
    return moduleOf(
      fromRuntime('createConfigs', 'configs'),
      fromSources(),
      `export default ${PURE} createConfigs(registry, ${contents})`,
    )
  }

  const plugins = (): string =>
    moduleOf(
      fromRuntime('createPlugins', 'plugins'),
      fromSources(),
      importInfos(),
      `export default ${PURE} createPlugins(registry, { infos })`,
    )

  const hooks = (): string =>
    moduleOf(
      fromRuntime('createHooks', 'hooks'),
      fromSources(),
      `export default ${PURE} createHooks(registry, { events: ${parsed(eventsOf(job))} })`,
    )

  const infos = (): string =>
    moduleOf(`export default ${parsed(model.plugins.map((plugin) => infoOf(plugin, config)))}`)

  return new Map([
    ...[...model.tables].map(([kind, entries]) => [kind, () => table(kind, entries)] as const),
    ...Object.entries({ sources, infos, plugins, host, hooks, configs }).map(
      ([name, emit]) => [inner(name), emit] as const,
    ),
  ])
}
