import type { SharedWrite } from '../reader/seen.ts'
import { discover } from './1-discover/index.ts'
import { link, type Linked } from './4-link/index.ts'
import { isDisabled } from './4-link/roster.ts'
import { addClaims, agreesWith, type Claimed, withClaimsOf } from './claims.ts'
import type { Config } from './config.ts'
import type { Examine, Task } from './examine.ts'
import { foreignWritesAmong } from './foreign-writes.ts'
import type { Candidate, Model, Outcome } from './model.ts'
import type { Examination, Examined, Workplace } from './workplace.ts'

export interface Compiled extends Linked {
  readonly heldFolders: readonly string[]
  /** For the next compile. */
  readonly examinations: ReadonlyMap<string, Examination>
  /** The model with nothing left out for its side. */
  readonly bothSides: () => Model
}

const keyOf = ({ file, layer, specifier }: Candidate, foreignWrites: readonly SharedWrite[]): string =>
  `${layer === 'builtins' ? layer : ''}\0${specifier ?? ''}\0${file}${foreignWrites.length > 0 ? JSON.stringify(foreignWrites) : ''}`

/** Discovers, reads, checks and links. Emitting is left to whoever needs the code. */
export async function compile(config: Config, workplace: Workplace): Promise<Outcome<Compiled>> {
  const { files, home, onProgress } = workplace
  const discovery = await discover(config, files, home)
  const { candidates, builtins, skipped, heldFolders } = discovery.value
  const examinations = new Map<string, Examination>()
  const claimed: Claimed = new Map()
  let examine: Examine | undefined

  async function examineEach(open: readonly (Task & { result?: Examination })[]): Promise<void> {
    examine ??= await (await import('./examine.ts')).createExaminer(config, builtins, claimed, workplace)
    let done = 0
    onProgress?.(done, open.length)
    for (const examined of examine(open)) {
      const task = open[done]!
      task.result = withClaimsOf(task.result, 'then' in examined ? await examined : examined)
      if (++done < open.length) onProgress?.(done, open.length)
    }
  }

  async function examineAll(foreignWritesFor: (index: number) => readonly SharedWrite[]): Promise<Examined[]> {
    const tasks = candidates.map((candidate, index) => {
      const foreignWrites = foreignWritesFor(index)
      const key = keyOf(candidate, foreignWrites)
      return { candidate, foreignWrites, key, result: examinations.get(key) ?? workplace.examinations.get(key) }
    })
    for (const { result } of tasks) if (result) addClaims(claimed, result.value)
    let open = tasks.filter(({ result }) => !result)
    // Claims only grow, so this ends. Changed plugins go first, as they may well claim again what the others rely on.
    do {
      // The parser and the reader are never loaded while every plugin is as it was.
      if (open.length > 0) await examineEach(open)
      open = tasks.filter(({ result }) => !agreesWith(claimed, result!))
    } while (open.length > 0)
    return tasks.map(({ key, result }) => {
      files.dependOn(result!.inputs)
      examinations.set(key, result!)
      return result!.value
    })
  }

  const alone = await examineAll(() => [])
  const writers = alone.filter(
    ({ sharedWrites, module }, index) => sharedWrites.length > 0 && !isDisabled(candidates[index]!, module, config),
  )
  const foreignWritesOf = foreignWritesAmong(writers)
  const results = writers.length === 0 ? alone : await examineAll((index) => foreignWritesOf(alone[index]!))

  const checked = results.map(({ module, problems }, index) => ({ candidate: candidates[index]!, module, problems }))
  const hasSchema = ({ module, whole = module }: Examined): boolean => whole.options?.schema?.type === 'json'
  const validate = results.some(hasSchema) ? (await import('./json-schemas.ts')).createValidator() : undefined
  const linked = link(checked, config, skipped, validate)

  function bothSides(): Model {
    if (!config.side || !results.some(({ whole, module }) => whole || module.meta?.only)) return linked.value.model
    const wholes = checked.map((plugin, index) => ({ ...plugin, module: results[index]?.whole ?? plugin.module }))
    return link(wholes, { ...config, side: undefined, coversBothSides: true }, skipped, validate).value.model
  }

  return {
    value: { ...linked.value, heldFolders, examinations, bothSides },
    problems: [...discovery.problems, ...linked.problems],
  }
}
