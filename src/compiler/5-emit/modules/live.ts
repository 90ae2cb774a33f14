import type { DescribedExtension, Description } from '../../../runtime/dev/plugin.ts'
import type { Kind } from '../../config.ts'
import { writtenOf } from '../../entries.ts'
import type { Extension, Plugin } from '../../model.ts'
import { eventsOf, infoOf, needsOf } from './contents.ts'
import { importOf, listOf, literal, loaderOf, moduleOf, objectOf, parsed } from './js.ts'
import { inner, PARTS } from './names.ts'
import { eagerImport, eagerValue, partOf, rowsOf } from './slices.ts'
import type { Job, Modules } from './target.ts'

/** The dev server transforms a whole module for each edit, and makes a request for each. This keeps both small. */
const PLUGINS_PER_SHARD = 64

/** By name, not by position, so that adding a plugin changes one shard. */
function hashOf(name: string): number {
  let hash = 0
  for (let index = 0; index < name.length; index++) hash = (hash * 31 + name.charCodeAt(index)) % 1_000_003
  return hash
}

function comparedIn({ data }: Extension, { shape }: Kind): DescribedExtension['compared'] {
  if (shape.type === 'open') return Object.keys(data as object)
  if (shape.type === 'whole') return shape.field.role === 'data' || shape.field.role === 'ref' || []
  return [...shape.fields].filter(([, { role }]) => role === 'data' || role === 'ref').map(([name]) => name)
}

/** A name for a plugin's eager import that no other plugin has, and that doesn't depend on its position. */
const localOf = ({ meta }: Plugin): string =>
  `eager_${meta.name.replace(/[^a-z\d]/gi, (unit) => `_${unit.charCodeAt(0)}_`)}`

const hasEager = ({ module }: Plugin): boolean => module.extensions.some(({ eager }) => eager)

function definitionOf(plugin: Plugin, { config, target, slicesOf }: Job): string {
  const { module, meta, candidate } = plugin
  const revision = target.revision?.(plugin) ?? 0
  const { source, after, givenOptions } = plugin
  const key = JSON.stringify([revision, meta.version, candidate.specifier, source, after, givenOptions])
  const cached = target.cache?.get(module)
  if (cached?.key === key) return cached.code

  const slices = slicesOf(plugin)
  const description: Description = {
    info: infoOf(plugin, config),
    needs: needsOf(plugin),
    extensions: module.extensions.map((extension) => {
      const { kind, name, data, capabilities } = extension
      const written = writtenOf(extension)
      const compared = comparedIn(extension, config.contract.kinds.get(kind)!)
      return { kind, name, data, capabilities, written, compared, slice: slices.indexOf(partOf(extension)) }
    }),
  }
  const definition = objectOf({
    revision: String(revision),
    text: literal(JSON.stringify(description)),
    imports: listOf(slices.names.map((slice) => loaderOf(target.pluginSpecifier(plugin, slice)))),
    eager: hasEager(plugin) && `() => ${listOf(module.extensions.map((each) => eagerValue(localOf(plugin), each)))}`,
  })
  const code = listOf([literal(meta.name), definition])
  target.cache?.set(module, { key, code })
  return code
}

function shard(plugins: readonly Plugin[], job: Job): string {
  const eager = plugins.filter(hasEager)
  return moduleOf(
    eager.length > 0 && importOf('{ eagerOf }', job.target.runtimeSpecifier('eager')),
    ...eager.map((plugin) => eagerImport(localOf(plugin), plugin, job.target)),
    `export default ${listOf(plugins.map((plugin) => definitionOf(plugin, job)))}`,
  )
}

function definitions(shardNames: readonly string[], job: Job): string {
  const { model, config, target } = job
  const positions = new Map<Plugin | Extension, number>()
  model.plugins.forEach((plugin, position) => {
    positions.set(plugin, position)
    plugin.module.extensions.forEach((extension, index) => positions.set(extension, index))
  })
  const data = {
    apiVersion: config.contract.apiVersion,
    order: model.plugins.map(({ meta }) => meta.name),
    tables: [...model.tables].map(([kind, entries]) => [
      kind,
      rowsOf(entries).map(({ id, plugin, extension }) => [id, positions.get(plugin), positions.get(extension)]),
    ]),
    events: eventsOf(job),
  }
  return moduleOf(
    ...shardNames.map((name, index) => importOf(`shard${index}`, target.moduleSpecifier(name))),
    'export default {',
    `  ...${parsed(data)},`,
    `  plugins: ${listOf(shardNames.map((_, index) => `...shard${index}`))},`,
    `  links: ${loaderOf(target.moduleSpecifier(inner('links')))},`,
    `  manifests: ${loaderOf(target.moduleSpecifier(inner('manifests')))},`,
    `  options: ${loaderOf(target.runtimeSpecifier('deferred/options'))},`,
    '}',
  )
}

/**
 * The modules of a dev server. An edit changes only `definitions` and what that imports, and `live` accepts the update.
 * The rest stay as they are for as long as the kinds do.
 */
export function liveModules(job: Job): Modules {
  const { model, target } = job
  const count = 2 ** Math.ceil(Math.log2(Math.max(1, model.plugins.length / PLUGINS_PER_SHARD)))
  const shards = Array.from({ length: count }, (): Plugin[] => [])
  for (const plugin of model.plugins) shards[hashOf(plugin.meta.name) % count]!.push(plugin)
  const shardNames = shards.map((_, index) => inner(`shard-${index}`))

  const importState = (): string => importOf('live', target.moduleSpecifier(inner('state')))
  // `state` is apart from `live`, so it has run even where an eager plugin that imports the registry makes a cycle.
  const exporting = (value: string) => (): string =>
    moduleOf(importState(), `import ${literal(target.moduleSpecifier(inner('live')))}`, `export default ${value}`)

  const state = (): string =>
    moduleOf(importOf('{ createLive }', target.runtimeSpecifier('dev/live')), 'export default createLive()')

  function live(): string {
    const specifier = target.moduleSpecifier(inner('definitions'))
    return moduleOf(
      importState(),
      importOf('definitions', specifier),
      'live.define(definitions)',
      `import.meta.hot?.accept(${literal(specifier)}, (next) => next && live.swap(next.default))`,
    )
  }

  return new Map([
    ...[...model.tables.keys()].map((kind) => [kind, exporting(`live.table(${literal(kind)})`)] as const),
    ...PARTS.map((part) => [inner(part), exporting(`live.${part}`)] as const),
    ...shards.map((plugins, index) => [shardNames[index]!, () => shard(plugins, job)] as const),
    [inner('state'), state],
    [inner('live'), live],
    [inner('definitions'), () => definitions(shardNames, job)],
  ])
}
