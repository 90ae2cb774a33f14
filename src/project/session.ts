import { homedir } from 'node:os'
import { normalize } from 'pathe'
import type { Config } from '../compiler/config.ts'
import { compile, type Compiled } from '../compiler/index.ts'
import type { Outcome } from '../compiler/model.ts'
import type { Examination } from '../compiler/workplace.ts'
import type { Inputs } from '../shared/files.ts'
import { answersFor } from './answers.ts'
import type { Builder, BuilderSettings, ImportByName, Request } from './build.ts'
import { loadCache, saveCache, type Stored } from './cache.ts'
import type { Corrections } from './corrections.ts'
import { tuneForReading } from './engine.ts'
import { createFiles, type DiskRecord } from './files.ts'
import { importsByNameIn } from './imports-by-name.ts'
import { realPathOf } from './probes.ts'
import { checkTrust, type Standing } from './trust/index.ts'

export type Result = Outcome<{ readonly compiled: Compiled; readonly standings: readonly Standing[] }>

/** The compiles of one config, each of which builds on the last. */
export interface Session {
  readonly record: DiskRecord
  /** Gives the last result itself where nothing has changed. */
  compile(changed?: readonly string[]): Promise<Result>
  importsByName(): ImportByName[]
  /** Takes effect in the next compile, which must be given no paths. */
  correct(corrections: Corrections): void
  /** Writes a first or corrected compile to the cache, if it learnt anything. A watcher would pay for a write at each edit. */
  save(): void
  readonly recall: (request: Request) => Buffer | undefined
  readonly remember: Builder['remember']
}

/** From about this many plugins to read, tuning the engine saves more than it costs. */
const LONG_JOB = 150

function overlap(a: Inputs, b: Inputs): boolean {
  if (a.size > b.size) return overlap(b, a)
  for (const key of a) if (b.has(key)) return true
  return false
}

export function openSession(config: Config, settings: BuilderSettings): Session {
  const home = realPathOf(homedir()) ?? normalize(homedir())
  const answers = answersFor(config, home)
  /** Until the first compile takes it over. `recall` may hold it against the disk before that. */
  let stored: Stored | undefined = loadCache(config)
  let staleInStored: Inputs | undefined
  const disk = createFiles(config, stored.record, stored.detours)
  /** Of the record on disk, while the last compile is known to follow from it. */
  let checksum: number | undefined
  let isUnsaved = false
  let isCorrected = false
  let known: ReadonlyMap<string, Examination> = new Map()
  let last: Result | undefined
  let undoTuning: (() => void) | undefined

  function onProgress(done: number, total: number): void {
    if (total >= LONG_JOB) undoTuning ??= tuneForReading()
    settings.onProgress?.(done, total)
  }

  function endTuning(): void {
    undoTuning?.()
    undoTuning = undefined
  }

  async function compileAndTrust(examinations: ReadonlyMap<string, Examination>): Promise<Result> {
    const { value: compiled, problems } = await compile(config, { files: disk, home, examinations, onProgress })
    const trust = checkTrust(compiled, config, disk, home)
    return { value: { compiled, standings: trust.value }, problems: [...problems, ...trust.problems] }
  }

  function save(): void {
    if (isUnsaved) checksum = saveCache(config, disk, known)
    isUnsaved = false
  }

  async function recompile(changed?: readonly string[]): Promise<Result> {
    const isCorrection = isCorrected
    isCorrected = false
    if (!isCorrection) save()
    const stale = staleInStored ?? disk.refresh(last && changed)
    const earlier = stored
    staleInStored = stored = undefined
    if (earlier) known = await earlier.examinations()
    if (last && stale.size === 0 && last.value.standings.length === 0) return last

    const fresh = stale.size === 0 ? known : new Map([...known].filter(([, { inputs }]) => !overlap(inputs, stale)))
    known = fresh
    checksum = undefined
    const { size: recorded } = disk.record
    const { value: result, inputs } = await disk.trackAsync(() => compileAndTrust(fresh))
    const { examinations } = result.value.compiled
    const hasNews =
      stale.size > 0 || disk.record.size > recorded || [...examinations.keys()].some((key) => !fresh.has(key))
    disk.keepOnly(inputs)
    if (isCorrection || (earlier && hasNews)) isUnsaved = true
    else checksum = earlier?.checksum
    known = examinations

    const isAsBefore = last && stale.size === 0 && JSON.stringify(result.problems) === JSON.stringify(last.problems)
    return (last = isAsBefore && last ? last : result)
  }

  function correct(corrections: Corrections): void {
    for (const [key, detour] of corrections) {
      if (detour) disk.detours.set(key, detour)
      else disk.detours.delete(key)
    }
    isCorrected = true
  }

  function recall(request: Request): Buffer | undefined {
    if (!stored) return undefined
    staleInStored = new Set([...(staleInStored ?? []), ...disk.refresh()])
    return staleInStored.size === 0 ? answers.read(request, stored.checksum) : undefined
  }

  function remember(request: Request, answer: Uint8Array): void {
    // Trust is never cached.
    if (checksum !== undefined && last?.value.standings.length === 0) answers.write(request, checksum, answer)
  }

  return {
    record: disk.record,
    compile: (changed) => recompile(changed).finally(endTuning),
    importsByName: () => importsByNameIn(disk, config),
    correct,
    save,
    recall,
    remember,
  }
}
