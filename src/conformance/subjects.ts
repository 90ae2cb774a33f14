import type { Plugin } from '../compiler/model.ts'
import type { Side } from '../contract/events.ts'
import { nothingToTry, unknownSubject } from '../diagnostics/catalogue/conformance.ts'
import { isError, type Problem } from '../diagnostics/problem.ts'
import { processSurroundings } from '../node/surroundings.ts'
import type { Build, Builder, Findings, GoodBuild } from '../project/build.ts'
import { createBuilder } from '../project/builder.ts'
import { findingsOnBothSides } from '../project/check.ts'
import { createFiles } from '../project/files.ts'
import { describe } from '../project/findings.ts'
import type { Files } from '../shared/files.ts'
import { inFolder } from '../shared/paths.ts'
import { suggest } from '../shared/suggest.ts'
import { fileOf, locate, type Located } from './locate.ts'

export interface Request {
  /** With none: the project's plugins, or under a contract the author's own. */
  readonly specifiers: readonly string[]
  readonly contract?: object | string
  readonly config?: string
  readonly root: string
  readonly side?: Side
}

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

/** A builder for the contract with these plugins, or for the project as it is. */
function builderFor({ contract, config, root, side }: Request, plugins: readonly string[]): Builder {
  const surroundings = { ...processSurroundings(root), side: 'both' } as const
  if (contract === undefined) return createBuilder({ config, side }, surroundings)
  if (typeof contract === 'string')
    return createBuilder({ side }, surroundings, { contract: { specifier: contract, plugins } })
  const { plugins: beside = [] } = contract as { plugins?: unknown[] }
  const whole = { dirs: [], ...contract, plugins: [beside, plugins].flat(), ...(side && { side }) }
  return createBuilder(whole, surroundings, { ignoresConfigFile: true })
}

function pluginsFor(specifier: string, { files }: Located, { model }: Build): Plugin[] {
  const plugins = model?.plugins ?? []
  const inFiles = plugins.filter(({ candidate }) => files.includes(candidate.file))
  return inFiles.length > 0 ? inFiles : plugins.filter(({ meta }) => meta.name === specifier)
}

/** Builds the registry that holds the plugins to try. */
export async function findSubjects(request: Request): Promise<Found> {
  const { contract, root, side } = request
  const first = builderFor(request, request.specifiers.length > 0 ? request.specifiers : ['.'])
  const config = await first.config()
  if (!config) return { findings: await first.build() }

  const files = createFiles(config)
  const own = files.packageOf(inFolder(config.root, 'package.json'))
  const isOwnPackage =
    contract !== undefined && own?.folder === config.root && !files.list(inFolder(config.root, 'src/plugins'))
  const specifiers =
    request.specifiers.length === 0 && (isOwnPackage || (contract && own?.manifest.pluginEntries))
      ? ['.']
      : request.specifiers
  const located = new Map(specifiers.map((specifier) => [specifier, locate(specifier, config, files)]))
  const named = [...located.values()].flatMap((each) => each.files)

  const buildFor = (chosen = side): Promise<Build> => builderFor({ ...request, side: chosen }, named).build()
  const build = await (contract === undefined ? first.build() : buildFor())
  const absent = [...located].filter(([specifier, each]) => pluginsFor(specifier, each, build).length === 0)
  // A plugin that isn't part of the project is tried against the project's contract.
  if (contract === undefined && config.file && absent.some(([, each]) => each.files.length > 0) && build.ok)
    return findSubjects({ ...request, contract: config.file, config: undefined, root: config.root })

  const findings = await findingsOnBothSides(build, buildFor)
  if (!build.ok || findings.diagnostics.some(isError)) return { findings }
  const refuse = (problems: Problem[]): Found => ({ findings: describe(problems, root) })
  const names = build.model.plugins.map(({ meta }) => meta.name)
  if (absent.length > 0)
    return refuse(absent.map(([specifier]) => unknownSubject({ specifier, nearest: suggest(specifier, names) })))

  const chosen =
    located.size > 0
      ? new Map(
          [...located].flatMap(([specifier, each]) =>
            pluginsFor(specifier, each, build).map((plugin) => [plugin, each.isPackage]),
          ),
        )
      : new Map(
          build.model.plugins.filter(({ source }) => !contract || source === 'local').map((plugin) => [plugin, false]),
        )
  if (chosen.size === 0) return refuse([nothingToTry({})])

  const contractFile = typeof contract === 'string' ? fileOf(contract, root, files) : config.file
  const sides = new Map<Side, Build>()
  const subjects: Subject[] = []
  for (const [{ meta }, isNamedAsPackage] of chosen) {
    const its = build.config.side ?? meta.only ?? 'server'
    if (!sides.has(its)) sides.set(its, findings === build ? build : await buildFor(its))
    const sided = sides.get(its)!
    if (!sided.ok) return { findings: sided }
    const plugin = sided.model.plugins.find((each) => each.meta.name === meta.name)!
    subjects.push({ plugin, build: sided, files, contractFile, isNamedAsPackage })
  }
  return { findings, subjects }
}
