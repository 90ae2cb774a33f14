import type { Config } from '../compiler/config.ts'
import type { Side } from '../contract/events.ts'
import { processSurroundings } from '../node/surroundings.ts'
import type { Build, Builder } from '../project/build.ts'
import { createBuilder } from '../project/builder.ts'
import { importHostModule } from '../project/config/import.ts'
import { isHeld } from '../project/trust/index.ts'
import type { Files } from '../shared/files.ts'

/** Where the contract comes from. With neither `contract` nor `config`, from the config file in the root. */
export interface Setting {
  readonly contract?: object | string
  readonly config?: string
  readonly root: string
  readonly side?: Side
}

/** A builder for the contract with these plugins, or for the project as it is. With no side it shows both. */
export function builderFor({ contract, config, root, side }: Setting, plugins: readonly string[] = []): Builder {
  const surroundings = { ...processSurroundings(root), side: 'both' } as const
  if (contract === undefined) return createBuilder({ config, side }, surroundings)
  if (typeof contract === 'string')
    return createBuilder({ side }, surroundings, { contract: { specifier: contract, plugins } })
  const { plugins: beside = [] } = contract as { plugins?: unknown }
  const whole = { dirs: [], ...contract, plugins: [beside, plugins].flat(), ...(side && { side }) }
  return createBuilder(whole, surroundings, { ignoresConfigFile: true })
}

/** The project's whole config as a contract, so that a plugin from elsewhere can join it. */
export async function openProject({ file, root, dirs }: Config, files: Files): Promise<object> {
  const imported = await importHostModule(file!, files)
  return { ...(imported.error === undefined && (imported.exports.default as object)), root, dirs }
}

/** The project's build, if it holds one of these files. A contract knows nothing of folders marked `acknowledge`. */
export async function projectHolding(root: string, files: readonly string[]): Promise<Build | undefined> {
  const builder = builderFor({ root })
  const { dirs = [], after = [] } = (await builder.config()) ?? {}
  if (![...dirs, ...after].some(({ acknowledge }) => acknowledge)) return undefined
  const build = await builder.build()
  const held = build.standings.filter(isHeld).flatMap(({ plugins }) => plugins)
  return held.some(({ candidate }) => files.includes(candidate.file)) ? build : undefined
}
