import { rule, standardSchemasOf } from '../compiler/3-check/verdicts.ts'
import type { Config } from '../compiler/config.ts'
import type { Examination, Examined } from '../compiler/workplace.ts'
import { cacheFolderOf, readFromCache, toolStamp, writeToCache } from './cache-folder.ts'
import type { DiskRecord } from './files.ts'
import { crc32 } from './probes.ts'

const { isRegExp } = process.getBuiltinModule('node:util').types

export interface Memory {
  readonly record: DiskRecord
  readonly examinations: Map<string, Examination>
}

/** An examination's inputs are indexes into `questions`. */
interface Stored {
  readonly questions: string[]
  readonly prints: string[]
  readonly examinations: [key: string, inputs: number[], examined: Examined][]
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
    value instanceof Map ? [...value] : isRegExp(value) ? { pattern: String(value) } : value
  const settings = { root, side, split, define, alias, conditions, mainFields, extensions, listsSources }
  return JSON.stringify([toolStamp(), contract, settings], function (this: Record<string, unknown>, key, value) {
    return key === 'standardSchema' && this.role === 'data' ? Boolean(value) : plain(key, value)
  })
}

/** Tools and bundlers differ in their settings, and each keeps its own file, so that they don't evict each other. */
function fileOf({ root, id, side, define, conditions }: Config): string | undefined {
  const folder = cacheFolderOf(root)
  const hash = crc32(JSON.stringify([root, id, side, Object.keys(define), conditions]))
  return folder && `${folder}/${hash.toString(36)}.cache`
}

async function withRulingsThatHold(examinations: Memory['examinations'], config: Config): Promise<void> {
  const schemas = standardSchemasOf(config.contract)
  for (const [key, { value }] of schemas.length > 0 ? examinations : []) {
    for (const [index, input, verdict] of value.rulings) {
      const now = rule(schemas[index]!, input)
      if ((typeof now === 'string' ? now : await now) !== verdict) examinations.delete(key)
    }
  }
}

/** What an earlier process learnt with this config. The record still has to be held against the disk. */
export async function loadCache(config: Config): Promise<Memory> {
  const text = readFromCache(fileOf(config), stampOf(config))?.toString()
  const { questions = [], prints = [], examinations: rows = [] }: Partial<Stored> = JSON.parse(text ?? '{}')
  const record: DiskRecord = new Map()
  questions.forEach((question, index) => record.set(question, prints[index]!))
  const examinations = new Map<string, Examination>()
  for (const [key, inputs, value] of rows)
    examinations.set(key, { value, inputs: new Set(inputs.map((index) => questions[index]!)) })
  await withRulingsThatHold(examinations, config)
  return { record, examinations }
}

export function saveCache(config: Config, record: DiskRecord, examinations: ReadonlyMap<string, Examination>): void {
  const file = fileOf(config)
  if (!file) return
  const stored: Stored = { questions: [], prints: [], examinations: [] }
  const indexes = new Map<string, number>()
  function indexOf(question: string): number {
    if (!indexes.has(question)) {
      indexes.set(question, stored.questions.push(question) - 1)
      stored.prints.push(record.get(question) ?? '')
    }
    return indexes.get(question)!
  }
  examinations.forEach(({ inputs, value }, key) => stored.examinations.push([key, [...inputs].map(indexOf), value]))
  writeToCache(file, stampOf(config), Buffer.from(JSON.stringify(stored)))
}
