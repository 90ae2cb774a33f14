import type { StandardSchemaV1 } from '@standard-schema/spec'
import { resolve } from 'pathe'
import type { Config, Contract, Field, Fields, Folder, Kind } from '../../compiler/config.ts'
import type { KindDefinition, UserConfig } from '../../contract/config.ts'
import type * as written from '../../contract/fields.ts'
import type { Json, JsonObject } from '../../shared/json.ts'
import { inFolder, isRelative } from '../../shared/paths.ts'
import type { Surroundings } from '../build.ts'
import { statOf } from '../probes.ts'
import { isStandardSchema, roleOf } from './contract-rules.ts'

export const DEFAULT_ID = 'virtual:plugins'
const DEFAULT_DIRS = [{ path: 'src/plugins', optional: true }]
export const RESOLVING = {
  server: { conditions: ['node', 'node-addons', 'module-sync'], mainFields: ['main'] },
  client: { conditions: ['browser', 'module'], mainFields: ['browser', 'module', 'main'] },
}

/** Without the keys whose value is undefined, and out of reach of later changes to the user's object. */
const copyOf = <T extends Json>(value: unknown): T => JSON.parse(JSON.stringify(value))

const mapOf = <T, U>(
  record: Readonly<Record<string, T>> | undefined,
  convert: (value: T, key: string) => U,
): Map<string, U> => new Map(Object.entries(record ?? {}).map(([key, value]) => [key, convert(value, key)]))

function fieldOf(field: written.Field): Field {
  const { optional = false } = field
  if (field.role === 'ref') return { role: 'ref', optional, kind: field.kind, many: field.many ?? false, at: field.at }
  if (field.role !== 'data') return { role: field.role, optional, eager: field.eager ?? false }
  const { schema, unique = false } = field
  const isStandard = isStandardSchema(schema)
  const jsonSchema = schema === undefined || isStandard ? undefined : copyOf<JsonObject | boolean>(schema)
  const fallback =
    field.default !== undefined ? field.default : typeof jsonSchema === 'object' ? jsonSchema.default : undefined
  return {
    role: 'data',
    optional,
    unique,
    default: fallback === undefined ? undefined : copyOf(fallback),
    jsonSchema,
    standardSchema: isStandard ? (schema as StandardSchemaV1) : undefined,
  }
}

const fieldsOf = (fields: written.Fields | undefined): Fields => mapOf(fields, fieldOf)

function shapeOf(shape: KindDefinition['shape']): Kind['shape'] {
  if (!shape) return { type: 'open' }
  return roleOf(shape)
    ? { type: 'whole', field: fieldOf(shape as written.Field) }
    : { type: 'fields', fields: fieldsOf(shape as written.Fields) }
}

const kindOf = (kind: KindDefinition, name: string): Kind => ({
  name,
  shape: shapeOf(kind.shape),
  // With `g` or `y`, a pattern would remember where its last match ended.
  names: kind.names && new RegExp(kind.names.source, kind.names.flags.replace(/[gy]/g, '')),
  flat: kind.flat ?? false,
  collisions: kind.collisions ?? 'refuse',
  capabilities: mapOf(kind.capabilities, (need) => need),
  builtinOnly: kind.builtinOnly ?? false,
  only: kind.only,
  conformance: kind.conformance,
  formerly: kind.formerly ?? [],
})

const contractOf = ({
  name,
  apiVersion,
  kinds,
  builtins,
  hooks,
  configs,
  api,
  requires,
  forbid,
}: UserConfig): Contract => ({
  name,
  apiVersion,
  version: typeof apiVersion === 'number' ? `${apiVersion}.0.0` : apiVersion,
  kinds: mapOf(kinds, kindOf),
  builtins: builtins ?? [],
  events: mapOf(hooks, ({ role, subject, only }, event) => ({ name: event, role, subject, only })),
  configs: configs && { shape: fieldsOf(configs.shape), manifest: fieldsOf(configs.manifest) },
  hasApi: api !== undefined,
  requires: requires ?? [],
  forbid: forbid && { imports: forbid.imports ?? [], globals: forbid.globals ?? [] },
})

const foldersOf = (folders: UserConfig['dirs'] = []): Folder[] =>
  folders.map((folder) => {
    const { path, optional = false, acknowledge = false } = typeof folder === 'string' ? { path: folder } : folder
    return { path, optional, acknowledge }
  })

function dtsOf(root: string, id: string, dts: boolean | string = true): string | undefined {
  if (dts !== true) return dts ? resolve(root, dts) : undefined
  const src = inFolder(root, 'src')
  const name = id.replace(/[^\w-]+/g, '-').replace(/^-/, '')
  return inFolder(statOf(src)?.isDirectory() ? src : root, `${name}.d.ts`)
}

const toldOfBundler = (
  { define, alias = {}, conditions }: UserConfig,
  root: string,
): Pick<Surroundings, 'define' | 'alias' | 'conditions'> => ({
  define: Object.fromEntries(mapOf(define, (value) => (typeof value === 'string' ? value : JSON.stringify(value)))),
  alias: Object.entries(alias).map(([find, to]) => ({
    find,
    replacement: isRelative(to) ? resolve(root, to) + (to.endsWith('/') ? '/' : '') : to,
  })),
  conditions,
})

/** Fills in the defaults of a config that has passed `configRule`. */
export function resolveConfig(
  user: UserConfig,
  place: { root: string; file?: string },
  surroundings: Surroundings,
): Config {
  const { root, file } = place
  const { id = DEFAULT_ID } = user
  const side = user.side ?? (surroundings.side === 'both' ? undefined : surroundings.side)
  const mayBeClient = side ? side === 'client' : surroundings.isBundler && surroundings.side !== 'both'
  const resolving = RESOLVING[side ?? 'server']
  const { plugins: disabledPlugins = [], ...disabledIds } = user.disable ?? {}
  const told = toldOfBundler(user, root)
  const [stronger, weaker] = surroundings.isBundler ? [surroundings, told] : [told, surroundings]
  return {
    contract: contractOf(user),
    root,
    file,
    id,
    side,
    coversBothSides: !side && surroundings.side === 'both',
    dirs: foldersOf(user.dirs ?? DEFAULT_DIRS),
    plugins: (user.plugins ?? []).map((plugin) => {
      const { from, enabled = true, options } = typeof plugin === 'string' ? { from: plugin } : plugin
      return { from, enabled, options: options && copyOf<JsonObject>(options) }
    }),
    packages: user.packages ?? true,
    after: foldersOf(user.after),
    disable: { plugins: disabledPlugins, ids: mapOf(disabledIds, (ids = []) => ids) },
    options: mapOf(user.options, (options) => copyOf<JsonObject>(options)),
    acknowledge: user.acknowledge ?? true,
    split: user.split ?? 'plugin',
    define: { ...weaker.define, ...stronger.define },
    alias: [...(stronger.alias ?? []), ...(weaker.alias ?? [])],
    conditions: stronger.conditions ?? weaker.conditions ?? resolving.conditions,
    mainFields: surroundings.mainFields ?? resolving.mainFields,
    extensions: surroundings.extensions,
    extensionAlias: surroundings.extensionAlias,
    transpiler: surroundings.transpiler,
    isForBundler: surroundings.isBundler ?? false,
    listsSources: !mayBeClient && (surroundings.listsSources ?? false),
    dts: dtsOf(root, id, user.dts),
  }
}
