import type { Config } from '../compiler/config.ts'
import { NOTHING_ON_THIS_SIDE } from '../compiler/cut/nothing.ts'
import type { Cut, PluginModule } from '../compiler/model.ts'
import type { RegistryOptions } from '../contract/config.ts'
import { unknownModule } from '../diagnostics/catalogue/bundlers.ts'
import type { Problem } from '../diagnostics/problem.ts'
import type { AskBundler, Build, Request, Surroundings } from '../project/build.ts'
import { createBuilder } from '../project/builder.ts'
import { describe } from '../project/findings.ts'
import { realPathOf } from '../project/probes.ts'
import { nameOf } from '../shared/paths.ts'
import { suggest } from '../shared/suggest.ts'
import { withSourceMap } from '../slicer/source-map.ts'
import type { Generate, Generator } from './generate.ts'
import { DEFAULT_ID, escapePattern, SLICE_QUERY, splitQuery } from './ids.ts'
import { keepModules, type KeptModules, recallModules } from './kept-modules.ts'

export interface Loaded {
  readonly code: string
  readonly map?: string
}

type Replacement = Extract<Cut, { type: 'sliced' }>

/** What one build has for a bundler. */
export interface Supply {
  readonly build: Build
  /** The supply that this one replaced because the bundler resolves otherwise. */
  readonly corrects?: WeakRef<Supply>
  readonly id: string
  /** Files whose own text must not be bundled: those that were cut, and after a failure all that might have been. */
  readonly replaced: ReadonlyMap<string, Replacement | undefined>
  /** The replaced files that have parts for the other side. */
  readonly partial: ReadonlySet<string>
  /** The replaced files that hold what a client must not get. */
  readonly sealed: ReadonlySet<string>
  /** The replaced file that a path leads to. Rollup, and any bundler that is told to, keeps the links in a path. */
  replacedAt(path: string): string | undefined
  readonly generate: Generate
  /** As `generate`, but it throws a message for the user if there is no such module. */
  module(specifier: string): string
  /** What `module` has given so far. */
  readonly served: ReadonlyMap<string, string>
  /** A slice, or what stands in for a replaced file. `id` is a path, perhaps with a query. */
  source(id: string, wantsMap?: boolean): Loaded | undefined
}

/** Compiles one registry for one of a bundler's targets, again and again. */
export interface Supplier {
  /** The same `Supply` as last time where nothing changed. */
  next(changed?: Iterable<string>): Promise<Supply>
  /** Holds the last supply against the bundler's own resolver. Serve none that hasn't been through this. */
  confirm(ask: AskBundler): Promise<Supply>
  /** Spares a single build its compile, where nothing has changed since `remember`. Ask before `next`. */
  recall?(): Promise<KeptModules | undefined>
  /** Such a build must end with this, or it leaves no cache. */
  remember?(): Promise<void>
}

/** Some bundlers go on after an error. Having no ES exports, this spares their users an error for each import. */
const AFTER_FAILURE = `function fail() {
  throw new Error('The plugin registry has errors: see the output of the build.')
}
module.exports = fail()\n`

const EMPTY: Loaded = { code: 'export {}\n' }

/** Such an import asks for a file as an asset, and runs none of it. */
const AS_ASSET = /[?&](?:raw|url)(?:&|$)/

/** For a problem with the bundler, which lies in no file. */
export const textOf = (problem: Problem): string => describe([problem], process.cwd()).render()

/** A message for the user, whom a trace of our own calls would only distract. */
export const userError = (message: string): Error => Object.assign(new Error(message), { stack: '', hideStack: true })

export const errorFor = (problem: Problem): Error => userError(textOf(problem))

/** Matches every path that may lead to one of these files, with any query. Nothing if there is none. */
export function replacedPattern(files: Iterable<string>): RegExp | undefined {
  const names = new Set(Array.from(files, (file) => escapePattern(nameOf(file))))
  return names.size > 0 ? new RegExp(`[\\\\/](?:${[...names].join('|')})(?:\\?|$)`) : undefined
}

function refuse(specifier: string, { id, contract }: Config): never {
  const kind = suggest(specifier.slice(id.length + 1), contract.kinds.keys())
  throw errorFor(unknownModule({ specifier, id, nearest: kind && `${id}/${kind}` }))
}

const hasOtherSide = ({ meta, elsewhere, staysOnServer }: PluginModule, { side }: Config): boolean =>
  elsewhere.length > 0 || Boolean(staysOnServer || (meta?.only && side && meta.only !== side))

/** A plugin that is not in the table counts too: the app may import its file all the same. */
function replacementOf(module: PluginModule, config: Config): Replacement | undefined {
  if (module.cut?.type === 'sliced') return module.cut
  return hasOtherSide(module, config) ? NOTHING_ON_THIS_SIDE : undefined
}

function replacedFiles(build: Build, previous: Supply | undefined): Pick<Supply, 'replaced' | 'partial'> {
  const modules = [
    ...(build.model?.plugins.map(({ candidate, module }) => [candidate.file, module] as const) ?? []),
    ...(build.model?.skipped.flatMap(({ file, module }) => (file && module ? [[file, module] as const] : [])) ?? []),
  ]
  const { config, problems } = build
  const areCutsSound = !problems.some(({ code }) => code === 'cannot-split')
  // After a failure, a file stays back until it is known to be safe.
  const replaced = new Map<string, Replacement | undefined>()
  const partial = new Set<string>()
  if (!build.ok) for (const file of previous?.replaced.keys() ?? []) replaced.set(file, undefined)
  for (const [file, module] of modules) {
    const isSafe = config && (build.ok || (areCutsSound && !module.isBroken))
    const replacement = isSafe ? replacementOf(module, config) : undefined
    if (isSafe && !replacement) replaced.delete(file)
    else replaced.set(file, replacement)
    if (replacement && config && hasOtherSide(module, config)) partial.add(file)
  }
  return { replaced, partial }
}

function supplyOf(build: Build, generator: Generator, previous: Supply | undefined): Supply {
  const { replaced, partial } = replacedFiles(build, previous)
  const generate = build.ok ? generator(build) : () => AFTER_FAILURE
  const names = new Set(Array.from(replaced.keys(), nameOf))
  const served = new Map<string, string>()

  function replacedAt(path: string): string | undefined {
    const file = replaced.has(path) || !names.has(nameOf(path)) ? path : realPathOf(path)
    return file !== undefined && replaced.has(file) ? file : undefined
  }

  return {
    build,
    id: build.config?.id ?? previous?.id ?? DEFAULT_ID,
    replaced,
    partial,
    sealed: build.config?.side === 'client' ? partial : new Set(),
    replacedAt,
    generate,
    served,
    module(specifier) {
      const code = generate(specifier) ?? refuse(specifier, build.config!)
      served.set(specifier, code)
      return code
    },
    source(id, wantsMap = true) {
      const [path, query] = splitQuery(id)
      const file = replacedAt(path)
      if (!file || AS_ASSET.test(query)) return undefined
      const cut = replaced.get(file)
      if (!cut) return { code: AFTER_FAILURE }
      const slice = SLICE_QUERY.exec(query)?.[1]
      const source = slice === undefined ? cut.facade : cut.slices.find(({ name }) => name === slice)
      // A seal imports a slice that isn't there, and a watcher may still ask for one of an earlier cut.
      if (!source) return EMPTY
      return wantsMap ? withSourceMap(source, cut) : { code: source.code }
    },
  }
}

/** `keptAs` names all that the generator's code depends on, beside the build. Without it, no code is kept. */
export function createSupplier(
  options: RegistryOptions | undefined,
  surroundings: Surroundings,
  generator: Generator,
  keptAs?: Request,
): Supplier {
  const builder = createBuilder(
    options,
    { ...surroundings, isBundler: true, listsSources: true },
    { writesTypes: true, savesLate: keptAs !== undefined },
  )
  let last: Supply | undefined
  return {
    async next(changed) {
      const build = await builder.build(changed)
      return (last = build === last?.build ? last : supplyOf(build, generator, last))
    },
    async confirm(ask) {
      const build = await builder.confirm(ask)
      if (build === last?.build) return last
      return (last = { ...supplyOf(build, generator, last), corrects: last && new WeakRef(last) })
    },
    recall: async () => keptAs && recallModules(builder, keptAs),
    remember: async () => keptAs && last && keepModules(builder, keptAs, last),
  }
}
