import { normalize, resolve } from 'pathe'
import type { Config } from '../compiler/config.ts'
import { isError, type Problem } from '../diagnostics/problem.ts'
import type { AskBundler, Build, Builder, BuilderSettings, ImportByName, Request, Surroundings } from './build.ts'
import { loadConfig, type LoadedConfig } from './config/load.ts'
import type { Corrector } from './corrections.ts'
import { createFiles, type Disk } from './files.ts'
import { describe } from './findings.ts'
import { openSession, type Result, type Session } from './session.ts'
import { watchListOf } from './watch-list.ts'
import { writeTypes } from './write.ts'

/** A config as it was loaded, and all that lasts for as long as it does. */
interface Epoch extends LoadedConfig {
  readonly disk: Disk
  session?: Session
  last?: { readonly result?: Result; readonly build: Build }
}

/** Gives each fault in the config the place where its key is written. */
async function withPlaces(problems: readonly Problem[], { file, disk }: Epoch): Promise<readonly Problem[]> {
  const content = file !== undefined && problems.some(({ configKey }) => configKey) ? disk.read(file) : undefined
  if (file === undefined || content?.type !== 'text') return problems
  const { placeOfKey } = await import('./config/key-place.ts')
  return problems.map((problem) =>
    problem.configKey ? { ...problem, at: placeOfKey(file, content.text, problem.configKey) } : problem,
  )
}

async function buildOf(epoch: Epoch, result: Result | undefined): Promise<Build> {
  const { config, root, disk, session } = epoch
  const problems = await withPlaces(result?.problems ?? epoch.problems, epoch)
  const watched = () => watchListOf([disk.record, ...(session ? [session.record] : [])], root, config?.alias)
  const importsByName = () => session?.importsByName() ?? []
  const standings = result?.value.standings ?? []
  const common = { ...describe(problems, root), root, problems, watched, importsByName, standings }
  const compiled = result?.value.compiled
  if (!config || !compiled || problems.some(isError)) return { ...common, ok: false, config, model: compiled?.model }

  let text: string | undefined
  const types = async (): Promise<string> =>
    (text ??= (await import('../compiler/5-emit/types/index.ts')).emitTypes(compiled.bothSides(), config))
  return { ...common, ok: true, config, model: compiled.model, bothSides: compiled.bothSides, types }
}

/** `input` is what the user passed to the bundler plugin: a whole config, where to find one, or nothing. */
export function createBuilder(input: unknown, surroundings: Surroundings, settings: BuilderSettings = {}): Builder {
  let epoch: Epoch | undefined
  let queue: Promise<unknown> = Promise.resolve()

  function inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = queue.then(work)
    queue = done.catch(() => {})
    return done
  }

  async function currentEpoch(): Promise<Epoch> {
    if (epoch?.disk.refresh().size === 0) return epoch
    const disk = createFiles({ root: resolve(surroundings.root) })
    return (epoch = { ...(await loadConfig(input ?? {}, surroundings, settings, disk)), disk })
  }

  const sessionOf = (current: Epoch): Session | undefined =>
    current.config && (current.session ??= openSession(current.config, settings))

  async function build(changed?: readonly string[]): Promise<Build> {
    const current = await currentEpoch()
    const result = await sessionOf(current)?.compile(changed)
    if (current.last && current.last.result === result) return current.last.build

    const next = await buildOf(current, result)
    if (!settings.savesLate || !next.ok) current.session?.save()
    if (settings.writesTypes && next.ok && next.config.dts) writeTypes(next.config.dts, await next.types())
    current.last = { result, build: next }
    return next
  }

  const correctorFor = async (ask: AskBundler, config: Config): Promise<Corrector> =>
    (await import('./corrections.ts')).createCorrector(ask, config, surroundings.alias)

  async function confirm(ask: AskBundler): Promise<Build> {
    let latest = epoch?.last?.build ?? (await build())
    let correctionsFor: Corrector | undefined
    // The right file may import other names in its turn.
    for (let imports; latest.config && (imports = latest.importsByName()).length > 0; latest = await build()) {
      correctionsFor ??= await correctorFor(ask, latest.config)
      const corrections = await correctionsFor(imports)
      if (corrections.size === 0) break
      epoch?.session?.correct(corrections)
    }
    return latest
  }

  async function agrees(ask: AskBundler, imports: readonly ImportByName[]): Promise<boolean> {
    if (imports.length === 0) return true
    const correctionsFor = epoch?.config && (await correctorFor(ask, epoch.config))
    return (await correctionsFor?.(imports))?.size === 0
  }

  async function recall(request: Request): Promise<Buffer | undefined> {
    const current = await currentEpoch()
    const answer = sessionOf(current)?.recall(request)
    // A compile is now unlikely, and the record would weigh on each garbage collection of a bundler's long run.
    if (answer) current.session = undefined
    return answer
  }

  return {
    config: () => inTurn(async () => (await currentEpoch()).config),
    build(changed) {
      const paths = changed && Array.from(changed, normalize)
      return inTurn(() => build(paths))
    },
    confirm: (ask) => inTurn(() => confirm(ask)),
    agrees,
    save: () => inTurn(async () => epoch?.session?.save()),
    recall: (request) => inTurn(() => recall(request)),
    remember: (request, answer) => epoch?.session?.remember(request, answer),
  }
}
