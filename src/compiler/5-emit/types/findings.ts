import { fromRoot, installedFolderOf, isInside } from '../../../shared/paths.ts'
import type { Config, Contract } from '../../config.ts'
import { chainOf } from '../../entries.ts'
import type { Entry, Model, Plugin } from '../../model.ts'
import { contractType } from './contract.ts'
import { typeOfAll } from './data.ts'
import { block, literal, member, oneOf } from './text.ts'

// Without it, JavaScript that has no types is an error. With it, the types fall back on what the compile found.
const MAY_HAVE_NO_TYPES = '// @ts-ignore'

/** Declares `Contract` and `Findings`, with what they need, for a d.ts in this folder. */
export function declareFindings(model: Model, config: Config, folder: string): string[] {
  const tables = [...model.tables]
  const openTables = tables.filter(([kind]) => config.contract.kinds.get(kind)?.shape.type === 'open')

  const modules = new Map<Plugin, string>()
  for (const plugin of new Set(openTables.flatMap(([, entries]) => entries.map((entry) => entry.plugin)))) {
    const specifier = specifierOf(plugin, config, folder)
    if (specifier) modules.set(plugin, `${MAY_HAVE_NO_TYPES}\n${member(plugin.meta.name, typeOfModule(specifier))}`)
  }

  const findings = [
    member('contract', 'Contract'),
    member('plugins', oneOf(model.plugins.map(({ meta }) => meta.name))),
    member('ids', block(tables.map(([kind, entries]) => member(kind, oneOf(entries.map(({ id }) => id)))))),
    member('open', block(openTables.map(([kind, entries]) => member(kind, openKindType(entries, modules))))),
  ]
  return [
    declareContract(config, folder),
    `interface Modules ${block([...modules.values()])}`,
    `interface Findings ${block(findings)}`,
  ]
}

function declareContract({ contract, file }: Config, folder: string): string {
  const resolved = contractType(contract)
  if (!file || !mayHaveTypeArguments(contract)) return `type Contract = ${resolved}`
  const config = `${typeOfModule(pathFrom(folder, file))}["default"]`
  return `${MAY_HAVE_NO_TYPES}\ntype ConfigFile = ${config}\n\ntype Contract = ContractOr<ConfigFile, ${resolved}>`
}

/** An import makes the config part of the app's program, and subject to its `rootDir`, so it must be worth it. */
function mayHaveTypeArguments({ kinds, events, configs, hasApi }: Contract): boolean {
  return hasApi || events.size > 0 || !!configs || [...kinds.values()].some(({ shape }) => shape.type !== 'open')
}

function openKindType(entries: readonly Entry[], modules: ReadonlyMap<Plugin, string>): string {
  const written = entries
    .filter(({ plugin }) => modules.has(plugin))
    .map(({ id, plugin, extension: { kind, name } }) =>
      member(id, `WrittenIn<Modules[${literal(plugin.meta.name)}], ${literal(kind)}, ${literal(name)}>`),
    )
  const values = entries.flatMap((entry) => [...chainOf(entry)]).map(({ extension }) => extension.data)
  // With no plugin yet, the host's code must still compile, whatever it expects of them.
  const data = entries.length === 0 ? '{ readonly [field: string]: any }' : typeOfAll(values)
  return block([member('data', data), member('written', block(written))])
}

/** Nothing where the way to the file is this machine's own: into the home folder, or a package manager's store. */
function specifierOf({ candidate }: Plugin, config: Config, folder: string): string | undefined {
  if (candidate.specifier) return candidate.specifier
  if (installedFolderOf(config.root, candidate.file)) return undefined
  const usesHome = [...config.dirs, ...config.after].some(({ path }) => path.startsWith('~'))
  const mayBeInHome = usesHome && !isInside(config.root, candidate.file)
  return mayBeInHome ? undefined : pathFrom(folder, candidate.file)
}

function pathFrom(folder: string, file: string): string {
  const path = fromRoot(folder, file)
  return path.startsWith('../') ? path : `./${path}`
}

/** An ambient module may have no relative import declaration, but it may have this. */
const typeOfModule = (specifier: string): string => `typeof import(${literal(specifier)})`
