import { fileURLToPath } from 'node:url'
import { rule, standardSchemasOf } from '../compiler/3-check/verdicts.ts'
import type { Config } from '../compiler/config.ts'
import type { Examination } from '../compiler/workplace.ts'
import { parseJson } from '../shared/json.ts'
import { inFolder, upwardsFrom } from '../shared/paths.ts'
import type { DiskRecord } from './files.ts'
import { bytesOf, statOf } from './probes.ts'
import { statPrint } from './questions.ts'
import { VERSION } from './version.ts'
import { writeAtomically } from './write.ts'

export interface Memory {
  readonly record: DiskRecord
  readonly examinations: Map<string, Examination>
}

/** An examination's inputs are indexes into the record. */
interface Stored {
  readonly record: [key: string, print: string][]
  readonly examinations: [key: string, inputs: number[], rest: Omit<Examination, 'inputs'>][]
}

/** All that an examination depends on, but for the disk and the Standard Schemas. */
function stampOf({
  contract,
  root,
  side,
  split,
  define,
  alias,
  conditions,
  mainFields,
  extensions,
  listsSources,
}: Config): string {
  const plain = (key: string, value: unknown): unknown =>
    value instanceof Map ? [...value] : value instanceof RegExp ? { pattern: String(value) } : value
  const tool = [VERSION, statPrint(statOf(fileURLToPath(import.meta.url)))]
  const settings = { root, side, split, define, alias, conditions, mainFields, extensions, listsSources }
  return JSON.stringify([tool, contract, settings], function (this: Record<string, unknown>, key, value) {
    return key === 'standardSchema' && this.role === 'data' ? Boolean(value) : plain(key, value)
  })
}

/** Tools and bundlers differ in their settings, and each keeps its own file, so that they don't evict each other. */
function fileOf({ root, id, side, define, conditions }: Config): string | undefined {
  const store = [...upwardsFrom(root)]
    .map((folder) => inFolder(folder, 'node_modules'))
    .find((folder) => statOf(folder))
  let hash = 0
  for (const unit of JSON.stringify([root, id, side, Object.keys(define), conditions]))
    hash = (Math.imul(hash, 31) + unit.charCodeAt(0)) >>> 0
  return store && `${store}/.cache/unplugin-registry/${hash.toString(36)}.json`
}

async function withRulingsThatHold(examinations: Memory['examinations'], config: Config): Promise<void> {
  const schemas = standardSchemasOf(config.contract)
  for (const [key, { rulings }] of schemas.length > 0 ? examinations : []) {
    for (const [index, input, verdict] of rulings) {
      const now = rule(schemas[index]!, input)
      if ((typeof now === 'string' ? now : await now) !== verdict) examinations.delete(key)
    }
  }
}

/** What an earlier process learnt with this config. The record still has to be held against the disk. */
export async function loadCache(config: Config): Promise<Memory> {
  const file = fileOf(config)
  const text = (file && bytesOf(file)?.toString()) ?? ''
  const stamp = `${stampOf(config)}\n`
  const stored = text.startsWith(stamp) ? (parseJson(text.slice(stamp.length)).value as Stored | undefined) : undefined
  const { record = [], examinations: rows = [] } = stored ?? {}
  const examinations = new Map(
    rows.map(([key, inputs, rest]) => [key, { ...rest, inputs: inputs.map((index) => record[index]![0]) }]),
  )
  await withRulingsThatHold(examinations, config)
  return { record: new Map(record), examinations }
}

export function saveCache(
  config: Config,
  { record, examinations }: { record: DiskRecord; examinations: ReadonlyMap<string, Examination> },
): void {
  const file = fileOf(config)
  if (!file) return
  const stored: Stored = { record: [], examinations: [] }
  const indexes = new Map<string, number>()
  function indexOf(key: string): number {
    if (!indexes.has(key)) indexes.set(key, stored.record.push([key, record.get(key) ?? '']) - 1)
    return indexes.get(key)!
  }
  for (const [key, { inputs, ...rest }] of examinations) stored.examinations.push([key, inputs.map(indexOf), rest])
  try {
    writeAtomically(file, `${stampOf(config)}\n${JSON.stringify(stored)}`)
  } catch {
    // A cache that can't be written only costs time.
  }
}
