import { pathToFileURL } from 'node:url'
import { emitModules } from '../compiler/5-emit/modules/index.ts'
import type { Config } from '../compiler/config.ts'
import type { Cut, Model } from '../compiler/model.ts'
import { sha256 } from '../project/probes.ts'
import type { ResolverSettings } from '../project/resolver.ts'
import { sliceQuery } from '../shared/slice-id.ts'
import { processDefine } from './surroundings.ts'

export type SlicedCut = Extract<Cut, { type: 'sliced' }>

/** All that Node's module hooks need to serve one registry. */
export interface Plan {
  /** The same for two plans only if they would run the same code. */
  readonly key: string
  readonly id: string
  /** Generated code, by module name. */
  readonly modules: ReadonlyMap<string, string>
  /** By file. */
  readonly cuts: ReadonlyMap<string, SlicedCut>
  readonly resolving: ResolverSettings
  readonly define: Readonly<Record<string, string>>
  /** The plugins' own files, each with a fingerprint of all that decides what it runs as. */
  readonly sources: ReadonlyMap<string, string>
  /** Sources that need an instance of their own, as Node may hold an earlier registry's. */
  readonly fresh: ReadonlySet<string>
  /** Whether modules that no plugin imports are served too. */
  readonly servesProgram?: boolean
  /** Whether a file that only a bundler can compile, such as a `.vue` file, loads as a stand-in. */
  readonly standsIn?: boolean
}

export interface PlanRequest {
  readonly model: Model
  readonly config: Config
  /** Each source with the fingerprint of its content. */
  readonly sources: ReadonlyMap<string, string>
  /** Whether `load` compares data with the table. */
  readonly verifies?: boolean
}

const cutsOf = ({ plugins }: Model): Plan['cuts'] =>
  new Map(plugins.flatMap(({ candidate, module: { cut } }) => (cut?.type === 'sliced' ? [[candidate.file, cut]] : [])))

export function createPlan({ model, config, sources, verifies = false }: PlanRequest): Plan {
  const { id, root, alias, conditions, mainFields, extensions } = config
  const emitted = emitModules(model, config, {
    dev: verifies,
    moduleSpecifier: (name) => `${id}/${name}`,
    runtimeSpecifier: (file) => new URL(`runtime/${file}.js`, import.meta.url).href,
    pluginSpecifier: ({ candidate: { file } }, slice) =>
      pathToFileURL(file).href + (slice === undefined ? '' : sliceQuery(file, slice)),
  })
  const modules = new Map(Array.from(emitted, ([name, emit]) => [name, emit()]))
  const cuts = cutsOf(model)

  const actual = processDefine()
  const define = Object.fromEntries(Object.entries(config.define).filter(([name, text]) => actual[name] !== text))
  const settings = JSON.stringify([config.define, alias, conditions])
  const printOf = (file: string, content: string): string =>
    `${content}${settings}${
      cuts.has(file)
        ? sha256(
            cuts
              .get(file)!
              .slices.map(({ code }) => code)
              .join('\0'),
          )
        : ''
    }`
  const prints = new Map(Array.from(sources, ([file, content]) => [file, printOf(file, content)]))

  return {
    key: sha256([id, ...modules.values(), ...prints].join('\0')).slice(0, 12),
    id,
    modules,
    cuts,
    resolving: { root, alias, conditions, mainFields, extensions },
    define,
    sources: prints,
    fresh: new Set(),
  }
}
