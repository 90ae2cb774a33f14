import type { Member, Seen } from '../../reader/seen.ts'
import type { KeyPath } from '../../slicer/layout.ts'
import type { CutRequest } from './request.ts'

const LIFECYCLE_KEYS = ['options', 'setup', 'teardown', 'health']

export interface PartGroup {
  readonly name: string
  readonly parts: KeyPath[]
  /** What `Cut.parts` calls them. */
  readonly labels: string[]
}

/** This side's parts, in the groups that `split` loads together. */
export function groupsOf({ module, reading, config: { split } }: CutRequest): PartGroup[] {
  const groups = new Map<string, PartGroup>()
  function add(label: string, kind: string, parts: readonly KeyPath[]): void {
    const name = { plugin: 'main', kind, extension: label }[split]
    const group = groups.getOrInsert(name, { name, parts: [], labels: [] })
    group.parts.push(...parts)
    group.labels.push(label)
  }
  for (const { kind, name } of module.extensions) add(`${kind}/${name}`, kind, [[kind, name]])
  for (const { name } of module.hooks) add(`hooks/${name}`, 'hooks', [['hooks', name]])
  const isLoaded = module.lifecycle.length > 0 || module.options?.schema?.type === 'code'
  if (isLoaded && !module.staysOnServer) add('lifecycle', 'lifecycle', presentKeys(reading.value, LIFECYCLE_KEYS))
  return [...groups.values()]
}

export const eagerPartsOf = ({ module }: CutRequest): KeyPath[] =>
  module.extensions.flatMap(({ kind, name, eager = [] }) =>
    eager === true ? [[kind, name]] : eager.map((field) => [kind, name, field]),
  )

/** What the author wrote for the other side. */
export function omittedPartsOf({ module, reading: { value }, config: { contract, side } }: CutRequest): KeyPath[] {
  if (!side) return []
  const kinds = [...contract.kinds.values()].filter(({ only }) => only && only !== side).map(({ name }) => name)
  const ownHooks = new Set(module.hooks.map(({ name }) => name))
  const hooks = keysOf(memberAt(value, ['hooks'])?.value).filter((name) => !ownHooks.has(name))
  return [
    ...presentKeys(value, kinds).filter((path) => keysOf(memberAt(value, path)?.value).length > 0),
    ...(ownHooks.size === 0 && hooks.length > 0 ? [['hooks']] : hooks.map((name) => ['hooks', name])),
    ...presentKeys(value, module.staysOnServer ? LIFECYCLE_KEYS : []),
  ]
}

export function memberAt(value: Seen, [key, ...rest]: KeyPath): Member | undefined {
  const member = value.type === 'object' ? value.members.get(key!) : undefined
  return member && rest.length > 0 ? memberAt(member.value, rest) : member
}

export const keysOf = (value: Seen | undefined): string[] => (value?.type === 'object' ? [...value.members.keys()] : [])

const presentKeys = (value: Seen, keys: readonly string[]): KeyPath[] =>
  keys.map((key) => [key]).filter((path) => memberAt(value, path))
