import type { Config } from '../compiler/config.ts'
import type { Plugin } from '../compiler/model.ts'
import type { Side } from '../contract/events.ts'
import { nothingToTry, unknownSubject } from '../diagnostics/catalogue/conformance.ts'
import { isError, type Problem } from '../diagnostics/problem.ts'
import type { Build, Findings, GoodBuild } from '../project/build.ts'
import { findingsOnBothSides } from '../project/check.ts'
import { createFiles } from '../project/files.ts'
import { describe } from '../project/findings.ts'
import type { Files } from '../shared/files.ts'
import { inFolder } from '../shared/paths.ts'
import { suggest } from '../shared/suggest.ts'
import { fileOf, locate, type Located } from './locate.ts'
import { builderFor, openProject, projectHolding, type Setting } from './registries.ts'

/** A plugin to try, in a registry that has passed every static check, the lock's too. */
export interface Subject {
  readonly plugin: Plugin
  readonly build: GoodBuild
  readonly files: Files
  /** The module that the contract came from, if it is known. */
  readonly contractFile?: string
  readonly isNamedAsPackage: boolean
}

export interface Found {
  readonly findings: Findings
  /** Nothing if there are errors. */
  readonly subjects?: readonly Subject[]
}

/** An author's root is a package, unless it offers no entry and has the default plugin folder. */
function isPackageRoot({ root }: Config, files: Files): boolean {
  const own = files.packageOf(inFolder(root, 'package.json'))
  return (
    own?.folder === root && (own.manifest.pluginEntries !== undefined || !files.list(inFolder(root, 'src/plugins')))
  )
}

function pluginsFor({ specifier, files }: Located, { model }: Build): Plugin[] {
  const plugins = model?.plugins ?? []
  const inFiles = plugins.filter(({ candidate }) => files.includes(candidate.file))
  return inFiles.length > 0 ? inFiles : plugins.filter(({ meta }) => meta.name === specifier)
}

/** With no specifier: the project's plugins, or under a contract the author's own. */
function choose(
  located: readonly Located[],
  build: GoodBuild,
  { contract }: Setting,
): { chosen: Set<Plugin>; problems: Problem[] } {
  const { plugins } = build.model
  const own = plugins.filter(({ source }) => contract === undefined || source === 'local')
  const chosen = new Set(located.length > 0 ? located.flatMap((each) => pluginsFor(each, build)) : own)
  const names = plugins.map(({ meta }) => meta.name)
  const unknown = located
    .filter((each) => pluginsFor(each, build).length === 0)
    .map(({ specifier }) => unknownSubject({ specifier, nearest: suggest(specifier, names) }))
  return { chosen, problems: located.length === 0 && chosen.size === 0 ? [nothingToTry({})] : unknown }
}

/** Builds the registry that holds the plugins to try. */
export async function findSubjects(specifiers: readonly string[], setting: Setting): Promise<Found> {
  const { contract, root } = setting
  // Any plugin will do here, since only the config is wanted.
  const first = builderFor(setting, ['.'])
  const config = await first.config()
  if (!config) return { findings: await first.build() }

  const files = createFiles(config)
  const meansRoot = specifiers.length === 0 && contract !== undefined && isPackageRoot(config, files)
  const located = (meansRoot ? ['.'] : specifiers).map((specifier) => locate(specifier, config, files))
  const named = located.flatMap((each) => each.files)
  const holding = contract !== undefined && (await projectHolding(root, named))
  if (holding) return { findings: holding }

  let source = setting
  const buildFor = (side = setting.side): Promise<Build> => builderFor({ ...source, side }, named).build()
  let build = await (contract === undefined ? first.build() : buildFor())
  if (contract === undefined && located.some((each) => each.files.length > 0 && pluginsFor(each, build).length === 0)) {
    source = { ...setting, contract: await openProject(config, files) }
    build = await buildFor()
  }

  const findings = await findingsOnBothSides(build, buildFor)
  if (!build.ok || findings.diagnostics.some(isError)) return { findings }
  const { chosen, problems } = choose(located, build, setting)
  if (problems.length > 0) return { findings: describe(problems, root) }

  const contractFile = typeof contract === 'string' ? fileOf(contract, root, files) : config.file
  const sides = new Map<Side, Build>()
  const subjects: Subject[] = []
  for (const { meta, candidate } of chosen) {
    const side = build.config.side ?? meta.only ?? 'server'
    // The findings are the build's own where sides make no difference to it.
    if (!sides.has(side)) sides.set(side, findings === build ? build : await buildFor(side))
    const sided = sides.get(side)!
    if (!sided.ok) return { findings: sided }
    const plugin = sided.model.plugins.find((each) => each.meta.name === meta.name)!
    const isNamedAsPackage = located.some((each) => each.isPackage && each.files.includes(candidate.file))
    subjects.push({ plugin, build: sided, files, contractFile, isNamedAsPackage })
  }
  return { findings, subjects }
}
