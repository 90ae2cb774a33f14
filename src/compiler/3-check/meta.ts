import * as report from '../../diagnostics/catalogue/check.ts'
import type { Member } from '../../reader/seen.ts'
import type { Mention, Meta } from '../model.ts'
import { NAME, PLUGIN_NAME, VERSION } from '../names.ts'
import type { Checking } from './checking.ts'
import { isBoolean, isText, present } from './inspector.ts'

const META_KEYS = [
  'name',
  'namespace',
  'apiVersion',
  'version',
  'description',
  'dependsOn',
  'optionalDependsOn',
  'conflictsWith',
  'lazy',
  'only',
]

const NAME_CHARACTERS = 'letters, digits and _ . : -, starting with a letter or digit'

const matching =
  (pattern: RegExp) =>
  (value: unknown): value is string =>
    typeof value === 'string' && pattern.test(value)

const isPluginName = matching(PLUGIN_NAME)
const isNamespace = matching(NAME)
const isVersion = matching(VERSION)
const isSide = (value: unknown): value is 'server' | 'client' => value === 'server' || value === 'client'

/** Gives nothing only where the plugin has no usable name. */
export function checkMeta(member: Member, { inspector, contract, candidate, accepts }: Checking): Meta | undefined {
  const meta = inspector.object(member, ['meta'], report.wrongMeta)
  if (!meta) return undefined
  inspector.knownKeys(meta, ['meta'], META_KEYS)

  const read = <T>(key: string, expected: string, fits: (value: unknown) => value is T): T | undefined => {
    const value = present(meta, key)
    return value && inspector.primitive(value, ['meta', key], expected, fits, report.wrongMeta)
  }

  const mentions = (key: string): Mention[] => {
    const list = present(meta, key)
    if (!list) return []
    if (list.value.type !== 'array')
      return inspector.refuse(list, ['meta', key], 'a list of plugin names', report.wrongMeta) ?? []
    return list.value.items.flatMap((item, index) => {
      const name = inspector.primitive(item, ['meta', key, index], "a plugin's name", isPluginName, report.wrongMeta)
      return name === undefined ? [] : { name, at: item.valueAt }
    })
  }

  const isBuiltin = candidate.layer === 'builtins'
  const missing = (isBuiltin ? ['name'] : ['name', 'namespace', 'apiVersion']).filter((key) => !present(meta, key))
  for (const key of missing)
    inspector.add(report.missingMetaKey({ key, apiVersion: contract.apiVersion }, member.keyAt))
  const namespaceMember = present(meta, 'namespace')
  if (isBuiltin && namespaceMember) inspector.add(report.builtinWithNamespace({}, namespaceMember.keyAt))

  const name = read('name', `a package name, or ${NAME_CHARACTERS}`, isPluginName)
  const isWanted = (value: unknown): value is number | string => accepts(value) !== undefined
  const apiVersion = read('apiVersion', 'an integer or a semver range', isWanted)
  if (apiVersion !== undefined && !accepts(apiVersion)) {
    const versions = { plugin: name, wanted: apiVersion, host: contract.version }
    inspector.add(report.apiVersionMismatch(versions, meta.members.get('apiVersion')?.valueAt))
  }

  const nameAt = (meta.members.get('name') ?? member).valueAt
  const checked = {
    name: name ?? '',
    nameAt,
    namespace: isBuiltin ? undefined : read('namespace', NAME_CHARACTERS, isNamespace),
    apiVersion,
    version: read('version', 'a version such as "1.0.0"', isVersion),
    description: read('description', 'a string', isText),
    dependsOn: mentions('dependsOn'),
    optionalDependsOn: mentions('optionalDependsOn'),
    conflictsWith: mentions('conflictsWith'),
    lazy: read('lazy', 'true or false', isBoolean) ?? false,
    only: read('only', '"server" or "client"', isSide),
    namespaceAt: namespaceMember?.valueAt,
  }
  return name === undefined ? undefined : checked
}
