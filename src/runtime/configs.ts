import type { JsonSchema } from '../contract/json-schema.ts'
import type { Configs } from '../contract/runtime/configs.ts'
import { PluginError } from './error.ts'
import { download } from './host/contents.ts'
import type { LoadJsonSchema } from './host/options.ts'
import type { LoadLinks } from './links.ts'
import type { PluginsContents } from './plugins.ts'
import type { Registry } from './registry.ts'
import { isObject } from './same.ts'
import { unknownName } from './unknown.ts'

export interface ConfigField {
  readonly isRequired?: true
  readonly default?: unknown
  readonly schema?: JsonSchema
  /** For a ref: the kind, and the keys that lead to each id, where `*` is any key. */
  readonly ref?: { readonly kind: string; readonly many: boolean; readonly at: readonly string[] }
}

export interface ConfigsContents extends PluginsContents {
  readonly fields: readonly (readonly [key: string, field: ConfigField])[]
  readonly shared: readonly (readonly [id: string, config: { readonly plugin: string; readonly data: object }])[]
  /** Each is there if a field needs it. */
  readonly links?: LoadLinks
  readonly jsonSchema?: LoadJsonSchema
}

function refuse(message: string): never {
  throw new PluginError('INVALID_MANIFEST', `Invalid manifest: ${message}`)
}

/** JSON with its keys sorted. It refuses what JSON would change, or two configs could share an identity. */
function canonical(value: unknown, path: string, parents: readonly unknown[] = []): string {
  const inner = (member: unknown, key: string | number): string =>
    canonical(member, path ? `${path}.${key}` : `${key}`, [...parents, value])
  if (parents.includes(value)) refuse(`${path} holds itself.`)
  if (Array.isArray(value)) return `[${Array.from(value, inner).join()}]`
  if (isObject(value)) {
    const keys = Object.keys(value).filter((key) => value[key] !== undefined)
    return `{${keys
      .sort()
      .map((key) => `${JSON.stringify(key)}:${inner(value[key], key)}`)
      .join()}}`
  }
  const isJson = value === null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value)
  return isJson ? JSON.stringify(value) : refuse(`${path} is not JSON.`)
}

function namesIn(key: string, value: unknown = []): string[] {
  const isList = Array.isArray(value) && value.every((name) => typeof name === 'string')
  return isList ? value : refuse(`${key} must be a list of strings.`)
}

/** Each id in a ref's value, with its path. */
function idsIn(value: any, [key, ...rest]: readonly string[], path: string): [id: string, path: string][] {
  if (key === undefined) return typeof value === 'string' ? [[value, path]] : refuse(`${path} must be an id.`)
  if (typeof value !== 'object' || !value) refuse(`${path} must be an object.`)
  return (key === '*' ? Object.keys(value) : [key]).flatMap((each) => idsIn(value[each], rest, `${path}.${each}`))
}

export function createConfigs(registry: Registry, contents: ConfigsContents): Configs {
  async function resolve(manifest: unknown) {
    if (!isObject(manifest)) refuse('it must be an object.')
    canonical(manifest, '')
    const { plugins, extends: bases, ...own } = JSON.parse(JSON.stringify(manifest))
    const fields = new Map(contents.fields)
    for (const key of Object.keys(own))
      if (!fields.has(key)) refuse(unknownName('its keys', key, ['plugins', 'extends', ...fields.keys()]))

    const enabled = new Map(
      contents.infos.filter(({ name }) => !registry.hides?.(name)).map((info) => [info.name, info]),
    )
    const listed = namesIn('plugins', plugins)
    for (const name of listed) if (!enabled.has(name)) refuse(unknownName('plugins', name, enabled.keys()))
    const requireListed = (id: string, owners: readonly string[]): void => {
      if (!owners.some((name) => listed.includes(name) || enabled.get(name)?.source === 'builtin'))
        refuse(`"${id}" comes from the plugin "${owners[0]}". Add that to "plugins".`)
    }

    const shared = new Map(contents.shared.filter(([, { plugin }]) => enabled.has(plugin)))
    const layers = namesIn('extends', bases).map((id) => {
      const { plugin, data } = shared.get(id) ?? refuse(unknownName('the shared configs', id, shared.keys()))
      requireListed(id, [plugin])
      return structuredClone(data)
    })
    const config: Record<string, unknown> = Object.assign({}, ...layers, own)

    for (const [key, { isRequired, default: fallback, schema, ref }] of fields) {
      if (!Object.hasOwn(config, key)) {
        if (fallback !== undefined) config[key] = structuredClone(fallback)
        else if (isRequired) refuse(`${key} is required.`)
      } else if (ref) {
        const byId = (await download(contents.links!)).default.tables.get(ref.kind)!
        if (ref.many && !Array.isArray(config[key])) refuse(`${key} must be a list.`)
        for (const [id, path] of idsIn(config[key], ref.many ? ['*', ...ref.at] : ref.at, key)) {
          const owners = byId.get(id)?.flatMap(([, plugin]) => (registry.hides?.(plugin, ref.kind, id) ? [] : plugin))
          if (!owners?.length)
            refuse(`${path}: ${owners ? `"${id}" is disabled.` : unknownName(ref.kind, id, byId.keys())}`)
          requireListed(id, owners)
        }
      } else if (schema !== undefined && Object.hasOwn(own, key)) {
        const result = (await download(contents.jsonSchema!)).compileJsonSchema(schema)(own[key])
        if (result.issues)
          refuse(result.issues.map(({ path, message }) => `${[key, ...path].join('.')} ${message}.`).join(' '))
        config[key] = result.value
      }
    }

    const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(canonical(config, '')))
    const identity = Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, '0')).join('')
    return { config, identity }
  }
  return { resolve }
}
