import * as reportConfig from '../../diagnostics/catalogue/config.ts'
import * as report from '../../diagnostics/catalogue/link.ts'
import { fromRoot, packageNameOf } from '../../shared/paths.ts'
import type { Config } from '../config.ts'
import type { Candidate, Meta, PluginModule, Skip } from '../model.ts'
import { idOf } from '../names.ts'
import type { CheckedPlugin, Linking, NamedPlugin } from './linking.ts'

export interface AbsentPlugin {
  readonly module: PluginModule
  readonly names: readonly string[]
  readonly why: 'disabled' | 'other-side' | 'broken'
}

export interface Roster {
  /** In the order of the layers, with no name or namespace twice. */
  readonly present: readonly NamedPlugin[]
  readonly absent: readonly AbsentPlugin[]
  /** Each module that could be loaded, broken or not. */
  readonly enabled: readonly CheckedPlugin[]
}

/** A plugin that is too broken to say its name can still be disabled, and so can a package by its own name. */
function namesOf(candidate: Candidate, { meta, partial }: PluginModule): string[] {
  const own = meta ? [meta.name] : (partial?.names ?? [])
  return [...own, ...(candidate.specifier ? [packageNameOf(candidate.specifier)] : [])]
}

export const isDisabled = (candidate: Candidate, module: PluginModule, { disable }: Config): boolean =>
  candidate.isSwitchedOff === true ||
  (disable.plugins.length > 0 && namesOf(candidate, module).some((name) => disable.plugins.includes(name)))

/** Gives whether a plugin is the first with its name and its namespace. */
function identityChecker({ config, problems }: Linking): (plugin: NamedPlugin) => boolean {
  const byName = new Map<string, NamedPlugin>()
  const byNamespace = new Map<string, NamedPlugin>()
  const sourceOf = ({ candidate, meta }: NamedPlugin): string =>
    candidate.specifier
      ? `${candidate.specifier}${meta.version ? `@${meta.version}` : ''}`
      : fromRoot(config.root, candidate.file)
  const firstUse = (at: Meta['nameAt'] | undefined) => (at ? [{ message: 'first used here', at }] : [])

  return (plugin) => {
    const { name, namespace, nameAt, namespaceAt } = plugin.meta
    const namesake = byName.get(name)
    const neighbour = namespace === undefined ? undefined : byNamespace.get(namespace.toLowerCase())
    if (namesake) {
      const sources = { name, first: sourceOf(namesake), second: sourceOf(plugin) }
      problems.push(report.duplicatePlugin(sources, nameAt, firstUse(namesake.meta.nameAt)))
    } else if (neighbour) {
      const names = { namespace, first: neighbour.meta.name, second: name }
      problems.push(report.duplicateNamespace(names, namespaceAt, firstUse(neighbour.meta.namespaceAt)))
    } else {
      byName.set(name, plugin)
      if (namespace !== undefined) byNamespace.set(namespace.toLowerCase(), plugin)
    }
    return !namesake && !neighbour
  }
}

function refuseUnknownNames(
  checked: readonly CheckedPlugin[],
  alsoKnown: readonly Skip[],
  { config, problems }: Linking,
): void {
  if (config.disable.plugins.length === 0 && config.options.size === 0) return
  const skips = alsoKnown.flatMap(({ what, file }) => (file ? [] : what))
  const names = new Set([...checked.flatMap(({ candidate, module }) => namesOf(candidate, module)), ...skips])
  const ownNames = new Set(checked.flatMap(({ module }) => module.meta?.name ?? module.partial?.names ?? []))
  for (const name of config.disable.plugins) {
    if (!names.has(name)) problems.push(reportConfig.unknownName(['disable', 'plugins'], 'plugin', name, names))
  }
  for (const name of config.options.keys()) {
    if (!ownNames.has(name)) problems.push(reportConfig.unknownName(['options'], 'plugin', name, ownNames))
  }
}

/** Settles which plugins take part. Those that are disabled take their problems with them. */
export function rosterOf(checked: readonly CheckedPlugin[], linking: Linking): Roster {
  const { config, problems, skipped } = linking
  refuseUnknownNames(checked, skipped, linking)
  const isFirst = identityChecker(linking)
  const roster = { present: [] as NamedPlugin[], absent: [] as AbsentPlugin[], enabled: [] as CheckedPlugin[] }

  for (const plugin of checked) {
    const { candidate, module } = plugin
    const { meta } = module
    const leaveOut = (why: AbsentPlugin['why'], reason: string): void => {
      roster.absent.push({ module, names: meta ? [meta.name] : namesOf(candidate, module), why })
      const ids = [...module.extensions, ...module.elsewhere].map(({ kind, name }) =>
        idOf(config.contract.kinds.get(kind)!, meta?.namespace, name),
      )
      skipped.push({
        what: meta?.name ?? fromRoot(config.root, candidate.file),
        reason,
        file: candidate.file,
        ids,
        module,
      })
    }

    if (isDisabled(candidate, module, config)) {
      leaveOut(
        'disabled',
        candidate.isSwitchedOff ? 'its entry in the config is not enabled' : 'it is disabled in the config',
      )
      continue
    }
    roster.enabled.push(plugin)
    for (const problem of plugin.problems) problems.push(problem)
    if (meta?.only && !config.side && !config.coversBothSides)
      problems.push(reportConfig.sideNeeded({ plugin: meta.name, only: meta.only }, meta.nameAt))

    const isNamed = meta && (meta.namespace !== undefined || candidate.layer === 'builtins')
    if (!isNamed) leaveOut('broken', 'it has errors')
    else if (!isFirst({ candidate, module, meta })) leaveOut('broken', 'another plugin has its name or namespace')
    else if (meta.only && config.side && meta.only !== config.side) leaveOut('other-side', `it is ${meta.only}-only`)
    else roster.present.push({ candidate, module, meta })
  }
  return roster
}
