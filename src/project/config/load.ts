import { resolve } from 'pathe'
import type { Config } from '../../compiler/config.ts'
import type { ConfigLocation, UserConfig } from '../../contract/config.ts'
import * as report from '../../diagnostics/catalogue/config.ts'
import type { Problem } from '../../diagnostics/problem.ts'
import type { Files } from '../../shared/files.ts'
import { isRecord } from '../../shared/json.ts'
import { folderOf, fromRoot, inFolder } from '../../shared/paths.ts'
import type { BuilderSettings, Surroundings } from '../build.ts'
import { importHostModule } from './import.ts'
import { resolveConfig } from './resolve.ts'
import type { Fault } from './rules.ts'
import { configRule, crossCheck, locationRule } from './validate.ts'

export const CONFIG_FILES = ['ts', 'mts', 'js', 'mjs'].map((extension) => `registry.config.${extension}`)

export interface LoadedConfig {
  /** Nothing if there are problems. */
  readonly config?: Config
  readonly problems: readonly Problem[]
  readonly file?: string
  /** The config's, or else where it was looked for. */
  readonly root: string
}

type Loaded = Omit<LoadedConfig, 'root'>

const failed = (...problems: Problem[]): Loaded => ({ problems })

const refused = (faults: readonly Fault[]): Loaded => failed(...faults.map(report.badKey))

const configFilesIn = (folder: string, files: Files): string[] =>
  CONFIG_FILES.map((name) => inFolder(folder, name)).filter((file) => files.read(file).type !== 'missing')

function accept(
  written: unknown,
  from: { base: string; file?: string },
  surroundings: Surroundings,
  files: Files,
): Loaded {
  const faults = configRule(written, [])
  if (faults.length > 0) return refused(faults)
  const user = written as UserConfig
  const path = user.root === undefined ? from.base : resolve(folderOf(from.file ?? ''), user.root)
  const root = files.realPath(path)
  if (!root) return refused([{ path: ['root'], complaint: 'is not a folder' }])
  const config = resolveConfig(user, { root, file: from.file }, surroundings)
  const conflicts = crossCheck(config)
  return conflicts.length > 0 ? refused(conflicts) : { config, problems: [] }
}

async function loadFile(
  location: ConfigLocation,
  base: string,
  surroundings: Surroundings,
  files: Files,
): Promise<Loaded> {
  const found = location.config === undefined ? configFilesIn(base, files) : [resolve(base, location.config)]
  if (found.length > 1) return failed(report.severalFiles({ files: found.map((path) => fromRoot(base, path)) }))
  const file = found[0] && files.realPath(found[0])
  if (!file) return failed(report.noFile({ path: location.config && fromRoot(base, resolve(base, location.config)) }))

  const start = { file, start: 0, end: 0 }
  const imported = await importHostModule(file, files)
  if (imported.error !== undefined) {
    return failed(report.doesNotLoad({ error: imported.error.replaceAll(`${base}/`, '') }, imported.at ?? start))
  }
  const written = imported.exports.default
  if (!isRecord(written)) return failed(report.noExport({}, start))
  // One file serves each of a project's builds, so its word alone must not put the server's code into a browser's.
  const isDisputed = written.side === 'server' && surroundings.side === 'client'
  const side = location.side ?? (isDisputed ? undefined : written.side)
  const around = isDisputed ? { ...surroundings, side: undefined } : surroundings
  return { ...accept({ ...written, side }, { base, file }, around, files), file }
}

async function loadFrom(
  input: Record<string, unknown>,
  base: string,
  surroundings: Surroundings,
  settings: BuilderSettings,
  files: Files,
): Promise<Loaded> {
  const { config, root, side, ...rest } = input
  const faults = locationRule({ config, root, side }, [])
  if (faults.length > 0) return refused(faults)
  if (settings.contract) {
    const author = await (await import('./author.ts')).configForAuthor(settings.contract, base, files)
    return author.problem ? failed(author.problem) : accept({ ...author.written, side }, { base }, surroundings, files)
  }
  const inlineKeys = Object.keys(rest).filter((key) => rest[key] !== undefined)
  if (inlineKeys.length === 0) return loadFile(input, base, surroundings, files)

  const [beside] = typeof config === 'string' ? [config] : settings.ignoresConfigFile ? [] : configFilesIn(base, files)
  if (beside) return failed(report.fileAndInline({ file: fromRoot(base, resolve(base, beside)), keys: inlineKeys }))
  return accept({ ...rest, side }, { base }, surroundings, files)
}

export async function loadConfig(
  input: unknown,
  surroundings: Surroundings,
  settings: BuilderSettings,
  files: Files,
): Promise<LoadedConfig> {
  const named = resolve(surroundings.root, isRecord(input) && typeof input.root === 'string' ? input.root : '.')
  const base = files.realPath(named)
  if (!base) return { ...refused([{ path: ['root'], complaint: 'is not a folder' }]), root: named }
  const loaded = isRecord(input)
    ? await loadFrom(input, base, surroundings, settings, files)
    : refused(locationRule(input, []))
  return { ...loaded, root: loaded.config?.root ?? base }
}
