import { createReader } from '../reader/index.ts'
import type { Reader, SharedWrite } from '../reader/seen.ts'
import { pluginReader } from './2-read/index.ts'
import { acceptorOf } from './3-check/api-version.ts'
import { checkPlugin } from './3-check/index.ts'
import { Inspector } from './3-check/inspector.ts'
import { forSide } from './3-check/side.ts'
import { sourceLister } from './3-check/sources.ts'
import { standardSchemasOf, Verdicts } from './3-check/verdicts.ts'
import type { Config } from './config.ts'
import { createValidator } from './json-schemas.ts'
import { mayCut } from './may-cut.ts'
import type { Candidate, PluginModule } from './model.ts'
import type { Examination, Examined, Workplace } from './workplace.ts'

/** Takes one plugin, by itself, from its file to all that linking needs. */
export interface Examiner extends Pick<Reader, 'expect'> {
  examine(candidate: Candidate, foreignWrites: readonly SharedWrite[]): Examination | Promise<Examination>
}

export async function createExaminer(
  config: Config,
  builtins: ReadonlySet<string>,
  { files }: Workplace,
): Promise<Examiner> {
  const { contract, root, side } = config
  const reader = createReader(files, { define: config.define, keepsPaths: false })
  const read = pluginReader(reader, contract)
  const accepts = acceptorOf(contract.version)
  const validate = createValidator()
  const memo = { outlines: new Map(), imports: new Map() }
  const schemas = standardSchemasOf(contract)
  const sourcesOf = config.listsSources ? sourceLister(root, files) : undefined
  const forbidden =
    contract.forbid && (await import('./3-check/forbid.ts')).forbidder(contract.forbid, config, builtins, files)
  const cutPlugin = mayCut(config) ? (await import('./cut/index.ts')).cutPlugin : undefined

  const needsCut = (module: PluginModule, whole: PluginModule): boolean =>
    (!side || (module.meta?.only ?? side) === side) &&
    (config.split !== 'plugin' || module !== whole || module.extensions.some(({ eager }) => eager))

  function examine(candidate: Candidate, foreignWrites: readonly SharedWrite[], verdicts: Verdicts): Examined {
    const reading = read(candidate.file, foreignWrites)
    const { value: whole, problems: faults } = checkPlugin(
      reading,
      { candidate, contract, inspector: new Inspector(), accepts, validate, verdicts },
      config,
      files,
    )
    const sided = forSide(whole, contract, side)
    const breaches = forbidden && candidate.layer !== 'builtins' ? forbidden(candidate.file) : []
    const isSound = reading.type === 'read' && !whole.isBroken
    const cut =
      isSound && needsCut(sided, whole)
        ? cutPlugin?.({ candidate, module: sided, reading, config, files, reader, memo })
        : undefined
    return {
      module: cut?.value || sourcesOf ? { ...sided, cut: cut?.value, files: sourcesOf?.(candidate.file) ?? [] } : sided,
      whole: sided === whole ? undefined : whole,
      problems: [...faults, ...breaches, ...(cut?.problems ?? [])],
      rulings: verdicts.rulings,
      modules: reading.type === 'read' ? reading.modules : [],
      sharedWrites: reading.type === 'read' ? reading.sharedWrites : [],
    }
  }

  return {
    expect: reader.expect,
    examine(candidate, foreignWrites) {
      const verdicts = new Verdicts(schemas)
      const attempt = (): Examination => files.track(() => examine(candidate, foreignWrites, verdicts))
      const first = attempt()
      return verdicts.pending.length === 0 ? first : Promise.all(verdicts.pending).then(attempt)
    },
  }
}
