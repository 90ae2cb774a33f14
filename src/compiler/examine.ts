import { createReader } from '../reader/index.ts'
import type { Reading, SharedWrite } from '../reader/seen.ts'
import type { Tracked } from '../shared/files.ts'
import { pluginReader } from './2-read/index.ts'
import { acceptorOf } from './3-check/api-version.ts'
import { checkPlugin } from './3-check/index.ts'
import { Inspector } from './3-check/inspector.ts'
import { forSide } from './3-check/side.ts'
import { standardSchemasOf, Verdicts } from './3-check/verdicts.ts'
import { addClaims, type Claimed } from './claims.ts'
import type { Config } from './config.ts'
import { createValidator } from './json-schemas.ts'
import { mayCut } from './may-cut.ts'
import type { Candidate, PluginModule } from './model.ts'
import type { Examination, Examined, Workplace } from './workplace.ts'

export interface Task {
  readonly candidate: Candidate
  readonly foreignWrites: readonly SharedWrite[]
}

/** Takes each plugin, by itself, from its file to all that linking needs. Await each result before the next. */
export type Examine = (tasks: readonly Task[]) => Iterable<Examination | Promise<Examination>>

/** The system, the parser, the reader and the checks push each other out of the processor's caches, so they take turns. */
const BATCH = 32
/** Readings with more parts than this between them don't wait for the rest of their batch. */
const MOST_PARTS_WAITING = 50_000

/** What the plugins claim is added to `claimed`. */
export async function createExaminer(
  config: Config,
  builtins: Tracked<ReadonlySet<string>>,
  claimed: Claimed,
  { files }: Workplace,
): Promise<Examine> {
  const { contract, root, side } = config
  const reader = createReader(files, { define: config.define, keepsPaths: false, mayRename: config.isForBundler })
  const read = pluginReader(reader, contract)
  const accepts = acceptorOf(contract.version)
  const validate = createValidator()
  const memo = { outlines: new Map(), imports: new Map() }
  const schemas = standardSchemasOf(contract)
  const sourcesOf = config.listsSources ? (await import('./3-check/sources.ts')).sourceLister(root, files) : undefined
  const forbidden =
    contract.forbid && (await import('./3-check/forbid.ts')).forbidder(contract.forbid, config, builtins, files)
  const cutPlugin = mayCut(config) ? (await import('./cut/index.ts')).cutPlugin : undefined

  const needsCut = (module: PluginModule, whole: PluginModule): boolean =>
    (!side || (module.meta?.only ?? side) === side) &&
    (config.split !== 'plugin' || module !== whole || module.extensions.some(({ eager }) => eager))

  function judge(candidate: Candidate, { value: reading, inputs }: Tracked<Reading>, verdicts: Verdicts): Examined {
    files.dependOn(inputs)
    const { value: whole, problems: faults } = checkPlugin(
      reading,
      { candidate, contract, files, inspector: new Inspector(), accepts, validate, verdicts },
      config,
    )
    const sided = forSide(whole, contract, side)
    const breaches = forbidden && candidate.layer !== 'builtins' ? forbidden(candidate.file) : []
    const isSound = reading.type === 'read' && !whole.isBroken
    const cut =
      isSound && needsCut(sided, whole)
        ? cutPlugin?.({ candidate, module: sided, reading, config, files, reader, claimed, memo })
        : undefined
    return {
      module: cut?.value || sourcesOf ? { ...sided, cut: cut?.value, files: sourcesOf?.(candidate.file) ?? [] } : sided,
      whole: sided === whole ? undefined : whole,
      problems: [...faults, ...breaches, ...(cut?.problems ?? [])],
      rulings: verdicts.rulings,
      modules: reading.type === 'read' ? reading.modules : [],
      sharedWrites: reading.type === 'read' ? reading.sharedWrites : [],
      packages: reading.packages,
    }
  }

  function finish(candidate: Candidate, reading: Tracked<Reading>): Examination | Promise<Examination> {
    const verdicts = new Verdicts(schemas)
    const attempt = (): Examination => files.track(() => judge(candidate, reading, verdicts))
    const first = attempt()
    return verdicts.pending.length === 0 ? first : Promise.all(verdicts.pending).then(attempt)
  }

  /** Reads the first of these plugins, and as many more as may wait for their checks. */
  function readSome(tasks: readonly Task[]): Tracked<Reading>[] {
    const readings: Tracked<Reading>[] = []
    let parts = 0
    for (const { candidate, foreignWrites } of tasks) {
      const reading = files.track(() => read(candidate.file, foreignWrites, claimed))
      addClaims(claimed, reading.value)
      readings.push(reading)
      if (reading.value.type === 'read' && (parts += reading.value.parts) > MOST_PARTS_WAITING) break
    }
    return readings
  }

  return function* (tasks) {
    for (let start = 0; start < tasks.length; start += BATCH) {
      const batch = tasks.slice(start, start + BATCH)
      reader.expect(batch.map(({ candidate }) => candidate.file))
      while (batch.length > 0) for (const reading of readSome(batch)) yield finish(batch.shift()!.candidate, reading)
    }
  }
}
