import type { StandardSchemaV1 } from '@standard-schema/spec'
import type { PluginInfo } from '../../../contract/runtime/host.ts'
import type { ConfigField, ManifestRules } from '../../../runtime/deferred/manifest.ts'
import type { Hook } from '../../../runtime/dispatch.ts'
import type { HooksContents } from '../../../runtime/hooks.ts'
import type { Needs } from '../../../runtime/host/contents.ts'
import type { Link, LinksContents } from '../../../runtime/deferred/links.ts'
import { fromRoot } from '../../../shared/paths.ts'
import type { Config, Field } from '../../config.ts'
import { jsonSchemaOf } from '../../json-schema-of.ts'
import type { Plugin, Reference } from '../../model.ts'
import { configIdOf } from '../../names.ts'
import { partOf, rowsOf } from './slices.ts'
import type { Job } from './target.ts'

// The data that each part of the runtime gets. It goes through JSON, which leaves out what is `undefined`.

export function infoOf({ meta, module, source, options }: Plugin, config: Config): PluginInfo {
  const { name, namespace, version, description, apiVersion } = meta
  const schema = module.options?.schema
  return {
    name,
    namespace,
    version,
    description,
    apiVersion,
    source,
    options,
    optionsSchema: schema?.type === 'json' ? schema.schema : undefined,
    files: config.listsSources ? module.files.map((file) => fromRoot(config.root, file)) : undefined,
  }
}

export function needsOf({ meta, module, after, options, givenOptions, optionsPending }: Plugin): Needs {
  const schema = module.options?.schema?.type
  return {
    ...(after.length > 0 && { after }),
    ...Object.fromEntries(module.lifecycle.map((member) => [member, true])),
    ...(meta.lazy && { lazy: true }),
    ...(schema && { schema }),
    ...(schema && JSON.stringify(options) !== JSON.stringify(givenOptions) && { raw: givenOptions }),
    ...((optionsPending || schema === 'code') && { pending: true }),
  }
}

export function eventsOf({ model, config, slicesOf }: Job): HooksContents['events'] {
  // An event of the other side is unknown here. With no hooks, its gate would let everything through.
  const events = [...config.contract.events.values()].filter(({ only }) => !only || only === (config.side ?? only))
  const indexes = new Map(
    events.map(({ name }) => [
      name,
      { hooks: [] as Hook[], always: [] as number[], named: new Map<string, number[]>() },
    ]),
  )
  for (const plugin of model.plugins) {
    for (const { name, on, match } of plugin.module.hooks) {
      const index = indexes.get(on)
      if (!index) continue
      const slice = slicesOf(plugin).indexOf(`hooks/${name}`)
      const position = index.hooks.push({ plugin: plugin.meta.name, name, slice }) - 1
      if (!match) index.always.push(position)
      for (const subject of new Set(match)) index.named.getOrInsert(subject, []).push(position)
    }
  }
  return events.map(({ name, role, subject }) => {
    const { hooks, always, named } = indexes.get(name)!
    return [name, { isGate: role === 'gate', subject, hooks, always, named: [...named] }]
  })
}

/** A Standard Schema that takes `undefined` makes its field optional, and what it gives is the default. */
function whenAbsent(schema: StandardSchemaV1): { readonly value: unknown } | undefined {
  try {
    const result = schema['~standard'].validate(undefined)
    if (!(result instanceof Promise)) return result.issues ? undefined : result
    result.catch(() => {})
  } catch {
    // A transform that expects a value.
  }
  return undefined
}

function configField(field: Field, isManifestOnly: boolean): ConfigField {
  const isRequired = (isManifestOnly && !field.optional) || undefined
  if (field.role === 'ref')
    return { isRequired, ref: { kind: field.kind, many: field.many, at: field.at?.split('.') ?? [] } }
  if (field.role !== 'data') return {}
  const schema = jsonSchemaOf(field, 'input', { isLenient: true })
  const taken = field.standardSchema && whenAbsent(field.standardSchema)
  return {
    isRequired: taken ? undefined : isRequired,
    default: field.default === undefined ? taken?.value : field.default,
    schema: schema === true ? undefined : schema,
  }
}

export function manifestRulesOf({ model, config }: Job): ManifestRules {
  const { shape = [], manifest = [] } = config.contract.configs ?? {}
  return {
    fields: [
      ...[...shape].map(([key, field]) => [key, configField(field, false)] as const),
      ...[...manifest].map(([key, field]) => [key, configField(field, true)] as const),
    ],
    plugins: model.plugins.map(({ meta, source }) => [meta.name, source === 'builtin']),
    shared: model.plugins.flatMap(({ meta, module }) =>
      module.configs.map(({ name, data }) => [configIdOf(meta.namespace, name), { plugin: meta.name, data }] as const),
    ),
  }
}

const targetsOf = (references: readonly Reference[]) => references.map(({ kind, name }) => [kind, name] as const)

export function linksOf({ model, slicesOf }: Job): LinksContents {
  return {
    tables: [...model.tables].map(([kind, entries]) => [
      kind,
      rowsOf(entries).map(({ id, plugin, extension }): Link => {
        const link = [id, plugin.meta.name, extension.name, slicesOf(plugin).indexOf(partOf(extension))] as const
        return extension.references?.length ? [...link, targetsOf(extension.references)] : link
      }),
    ]),
    plugins: model.plugins.map(({ meta, module }) => [
      meta.name,
      meta.dependsOn.map(({ name }) => name),
      targetsOf(module.configs.flatMap(({ references }) => references)),
    ]),
  }
}
