import type { JsonSchema } from '../../contract/json-schema.ts'
import type { ResolvedConfig } from '../../contract/runtime/configs.ts'
import type { Kit } from '../kit.ts'
import type { Hides } from '../registry.ts'
import type { compileJsonSchema } from './json-schema.ts'
import type { Links } from './links.ts'

export interface ConfigField {
  readonly isRequired?: true
  readonly default?: unknown
  readonly schema?: JsonSchema
  /** For a ref: the kind, and the keys that lead to each id, where `*` is any key. */
  readonly ref?: { readonly kind: string; readonly many: boolean; readonly at: readonly string[] }
}

export interface ManifestRules {
  readonly fields: readonly (readonly [key: string, field: ConfigField])[]
  readonly shared: readonly (readonly [id: string, config: { readonly plugin: string; readonly data: object }])[]
  readonly plugins: readonly (readonly [name: string, isBuiltin: boolean])[]
}

/** Each is there if a field needs it. */
interface Helpers {
  readonly links?: Links
  readonly compileJsonSchema?: typeof compileJsonSchema
}

export type Resolve = (kit: Kit, manifest: unknown, hides?: Hides) => Promise<ResolvedConfig>

type Refuse = (message: string) => never

/** JSON with its keys sorted. It refuses what JSON would change, or two configs could share an identity. */
function canonical(root: object, { isObject }: Kit, refuse: Refuse): string {
  function write(value: unknown, path: readonly unknown[], parents: readonly unknown[]): string {
    const inner = (member: unknown, key: string | number): string => write(member, [...path, key], [...parents, value])
    if (parents.includes(value)) refuse(`${path.join('.')} holds itself.`)
    if (Array.isArray(value)) return `[${Array.from(value, inner).join()}]`
    if (isObject(value) && !value.toJSON?.call) {
      const keys = Object.keys(value).filter((key) => value[key] !== undefined)
      const members = keys.sort().map((key) => `${JSON.stringify(key)}:${inner(value[key], key)}`)
      return `{${members.join()}}`
    }
    const isJson = value === null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value)
    return isJson ? JSON.stringify(value) : refuse(`${path.join('.')} is not JSON.`)
  }
  try {
    return write(root, [], [])
  } catch (error) {
    if (error instanceof RangeError) refuse('it is nested too deeply.')
    throw error
  }
}

async function sha256(text: string): Promise<string> {
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(text))
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, '0')).join('')
}

/** Each id in a ref's value, with its path. */
function idsIn(value: any, [key, ...rest]: readonly string[], path: string, refuse: Refuse): [string, string][] {
  if (key === undefined) return typeof value === 'string' ? [[value, path]] : refuse(`${path} must be an id.`)
  if (typeof value !== 'object' || !value) refuse(`${path} must be an object.`)
  const keys = key === '*' ? Object.keys(value) : [key]
  return keys.flatMap((each) => idsIn(value[each], rest, `${path}.${each}`, refuse))
}

export const createResolve =
  (rules: ManifestRules, { links, compileJsonSchema }: Helpers): Resolve =>
  async (kit, manifest, hides) => {
    const { PluginError, unknownName, isObject } = kit
    function refuse(message: string, plugin?: string): never {
      throw new PluginError('INVALID_MANIFEST', `Invalid manifest: ${message}`, plugin)
    }
    const namesIn = (key: string, value: unknown = []): string[] =>
      Array.isArray(value) && value.every((name) => typeof name === 'string')
        ? value
        : refuse(`${key} must be a list of strings.`)

    if (!isObject(manifest)) refuse('it must be an object.')
    canonical(manifest, kit, refuse)
    const { plugins, extends: bases, ...own } = JSON.parse(JSON.stringify(manifest))
    const fields = new Map(rules.fields)
    for (const key of Object.keys(own))
      if (!fields.has(key)) refuse(unknownName('its keys', key, ['plugins', 'extends', ...fields.keys()]))

    const isBuiltin = new Map(rules.plugins.filter(([name]) => !hides?.(name)))
    const listed = new Set(namesIn('plugins', plugins))
    for (const name of listed) if (!isBuiltin.has(name)) refuse(unknownName('the registry', name, isBuiltin.keys()))
    function requireListed(id: string, owners: readonly string[]): void {
      if (!owners.some((name) => listed.has(name) || isBuiltin.get(name)))
        refuse(`"${id}" comes from the plugin "${owners[0]}". Add that to "plugins".`, owners[0])
    }

    const config: Record<string, unknown> = {}
    const shared = new Map(rules.shared.filter(([, { plugin }]) => isBuiltin.has(plugin)))
    for (const id of namesIn('extends', bases)) {
      const { plugin, data } = shared.get(id) ?? refuse(unknownName('the shared configs', id, shared.keys()))
      requireListed(id, [plugin])
      Object.assign(config, structuredClone(data))
    }
    Object.assign(config, own)

    for (const [key, { isRequired, default: fallback, schema, ref }] of fields) {
      if (!Object.hasOwn(config, key)) {
        if (fallback !== undefined) config[key] = structuredClone(fallback)
        else if (isRequired) refuse(`${key} is required.`)
      } else if (ref) {
        const byId = links!.tables.get(ref.kind)!
        if (ref.many && !Array.isArray(config[key])) refuse(`${key} must be a list.`)
        for (const [id, path] of idsIn(config[key], ref.many ? ['*', ...ref.at] : ref.at, key, refuse)) {
          const rows = byId.get(id) ?? refuse(`${path}: ${unknownName(ref.kind, id, byId.keys())}`)
          const owners = rows.map(([, plugin]) => plugin).filter((plugin) => !hides?.(plugin, ref.kind, id))
          if (owners.length === 0) refuse(`${path}: "${id}" is disabled.`)
          requireListed(id, owners)
        }
      } else if (schema !== undefined && Object.hasOwn(own, key)) {
        const result = compileJsonSchema!(schema)(own[key])
        if (result.issues)
          refuse(result.issues.map(({ path, message }) => `${[key, ...path].join('.')} ${message}.`).join(' '))
        config[key] = result.value
      }
    }
    return { config, identity: await sha256(canonical(config, kit, refuse)) }
  }
