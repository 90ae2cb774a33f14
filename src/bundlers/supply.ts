import type { Config } from '../compiler/config.ts'
import type { Slice } from '../compiler/model.ts'
import type { RegistryOptions } from '../contract/config.ts'
import { unknownModule } from '../diagnostics/catalogue/bundlers.ts'
import type { Problem } from '../diagnostics/problem.ts'
import type { Build, Surroundings } from '../project/build.ts'
import { createBuilder } from '../project/builder.ts'
import { describe } from '../project/findings.ts'
import { suggest } from '../shared/suggest.ts'
import type { Generate, Generator } from './generate.ts'
import { DEFAULT_ID, SLICE_QUERY, splitQuery } from './ids.ts'

export interface Loaded {
  readonly code: string
  readonly map?: string
}

interface Replacement {
  readonly facade: Loaded
  readonly slices: readonly Slice[]
}

/** What one build has for a bundler. */
export interface Supply {
  readonly build: Build
  readonly id: string
  /** Files whose own text must not be bundled: those that were cut, and after a failure all that might have been. */
  readonly replaced: ReadonlyMap<string, Replacement | undefined>
  readonly generate: Generate
  /** As `generate`, but it throws a message for the user if there is no such module. */
  module(specifier: string): string
  /** A slice, or what stands in for a replaced file. `id` is a path, perhaps with a query. */
  source(id: string): Loaded | undefined
}

/** Compiles one registry for one of a bundler's targets, again and again. */
export interface Supplier {
  config(): Promise<Config | undefined>
  /** The same `Supply` as last time where nothing changed. */
  next(changed?: Iterable<string>): Promise<Supply>
}

/** Some bundlers go on after an error. Having no ES exports, this spares their users an error for each import. */
const AFTER_FAILURE = `throw new Error('The plugin registry has errors: see the output of the build.')
module.exports = {}\n`

const EMPTY: Loaded = { code: 'export {}\n' }

/** For a plugin that `meta.only` keeps on the other side, should the app import its file. */
const ON_OTHER_SIDE: Replacement = { facade: EMPTY, slices: [] }

/** Such an import asks for a file as an asset, and runs none of it. */
const AS_ASSET = /[?&](?:raw|url)(?:&|$)/

/** For a problem with the bundler, which lies in no file. */
export const textOf = (problem: Problem): string => describe([problem], process.cwd()).render()

/** A message for the user, whom a trace of our own calls would only distract. */
export const userError = (message: string): Error => Object.assign(new Error(message), { stack: '', hideStack: true })

function refuse(specifier: string, { id, contract }: Config): never {
  const kind = suggest(specifier.slice(id.length + 1), contract.kinds.keys())
  throw userError(textOf(unknownModule({ specifier, id, nearest: kind && `${id}/${kind}` })))
}

function replacedFiles(build: Build, previous: Supply | undefined): Supply['replaced'] {
  const plugins = build.model?.plugins ?? []
  if (!build.ok) {
    const files = [...(previous?.replaced.keys() ?? []), ...plugins.map(({ candidate }) => candidate.file)]
    return new Map(files.map((file) => [file, undefined]))
  }
  const { side } = build.config
  const elsewhere = build.bothSides().plugins.filter(({ meta: { only } }) => only && side && only !== side)
  return new Map([
    ...elsewhere.map(({ candidate }) => [candidate.file, ON_OTHER_SIDE] as const),
    ...plugins.flatMap(({ candidate, module: { cut } }) =>
      cut?.type === 'sliced' ? [[candidate.file, cut] as const] : [],
    ),
  ])
}

function supplyOf(build: Build, generator: Generator, previous: Supply | undefined): Supply {
  const replaced = replacedFiles(build, previous)
  const generate = build.ok ? generator(build) : () => AFTER_FAILURE
  return {
    build,
    id: build.config?.id ?? previous?.id ?? DEFAULT_ID,
    replaced,
    generate,
    module: (specifier) => generate(specifier) ?? refuse(specifier, build.config!),
    source(id) {
      const [file, query] = splitQuery(id)
      if (!replaced.has(file) || AS_ASSET.test(query)) return undefined
      const cut = replaced.get(file)
      if (!cut) return { code: AFTER_FAILURE }
      const slice = SLICE_QUERY.exec(query)?.[1]
      if (slice === undefined) return cut.facade
      // A watcher may still ask for a slice of an earlier cut.
      return cut.slices.find(({ name }) => name === slice) ?? EMPTY
    },
  }
}

export function createSupplier(
  options: RegistryOptions | undefined,
  surroundings: Surroundings,
  generator: Generator,
): Supplier {
  const builder = createBuilder(options, { ...surroundings, listsSources: true }, { writesTypes: true })
  let last: Supply | undefined
  return {
    config: () => builder.config(),
    async next(changed) {
      const build = await builder.build(changed)
      return (last = build === last?.build ? last : supplyOf(build, generator, last))
    },
  }
}
