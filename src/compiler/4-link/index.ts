import { installedFolderOf } from '../../shared/paths.ts'
import type { Config } from '../config.ts'
import type { Validate } from '../json-schemas.ts'
import type { Candidate, Entry, Model, Outcome, Plugin, Skip } from '../model.ts'
import { idOf } from '../names.ts'
import { Absences } from './absences.ts'
import { checkGates } from './gates.ts'
import type { CheckedPlugin, Linking } from './linking.ts'
import { optionsOf } from './options.ts'
import { inDependencyOrder } from './order.ts'
import { checkReferences } from './references.ts'
import { checkRelations } from './relations.ts'
import { rosterOf } from './roster.ts'
import { type Claim, settleIds } from './table.ts'
import { checkConfigIds, checkUniqueValues } from './values.ts'

export interface Linked {
  readonly model: Model
  /** Each module that is not disabled, whether or not it is in the model. */
  readonly enabled: readonly CheckedPlugin[]
}

const sourceOf = ({ layer, specifier, file }: Candidate, root: string): Plugin['source'] =>
  layer === 'builtins' ? 'builtin' : specifier || installedFolderOf(root, file) ? 'package' : 'local'

function claimsOf(plugins: readonly Plugin[]): Map<string, Claim[]> {
  const claims: Claim[] = []
  for (const plugin of plugins)
    for (const extension of plugin.module.extensions) claims.push({ plugin, extension, rank: claims.length })
  return Map.groupBy(claims, ({ extension }) => extension.kind)
}

function noteOtherSide({ meta, module, candidate }: Plugin, { config, skipped }: Linking): void {
  for (const { kind: kindName, name } of module.elsewhere) {
    const kind = config.contract.kinds.get(kindName)!
    skipped.push({ what: idOf(kind, meta.namespace, name), reason: `it is ${kind.only}-only`, file: candidate.file })
  }
}

/** Settles all that lies between plugins. It is the only phase that removes or reorders, and it records why. */
export function link(
  checked: readonly CheckedPlugin[],
  config: Config,
  skippedBefore: readonly Skip[],
  validate?: Validate,
): Outcome<Linked> {
  const linking: Linking = { config, validate, problems: [], skipped: [...skippedBefore] }
  const { kinds } = config.contract
  const roster = rosterOf(checked, linking)
  const absences = new Absences(roster, kinds)

  const byLayer = Array.from(checkRelations(roster, linking), ([named, after]): Plugin => {
    const { candidate, module, meta } = named
    const { givenOptions, options, optionsPending } = optionsOf(named, linking)
    return {
      candidate,
      module,
      meta,
      source: sourceOf(candidate, config.root),
      after,
      givenOptions,
      options,
      optionsPending,
    }
  })
  const plugins = inDependencyOrder(byLayer, linking.problems)

  const claims = claimsOf(byLayer)
  const settled = new Map(
    Array.from(kinds, ([name, kind]) => [name, settleIds(claims.get(name) ?? [], kind, absences, linking)]),
  )
  const tables = new Map(Array.from(kinds.keys(), (name) => [name, [] as Entry[]]))
  for (const plugin of plugins) {
    noteOtherSide(plugin, linking)
    checkGates(plugin, linking)
    for (const extension of plugin.module.extensions) {
      const entry = settled.get(extension.kind)?.get(extension)
      if (entry) tables.get(extension.kind)?.push(entry)
    }
  }

  for (const entries of tables.values()) checkUniqueValues(entries, linking)
  checkConfigIds(byLayer, linking)
  checkReferences({ plugins, tables }, absences, linking)
  return {
    value: { model: { plugins, tables, skipped: linking.skipped }, enabled: roster.enabled },
    problems: linking.problems,
  }
}
