import { rule, standardSchemasOf } from '../compiler/3-check/verdicts.ts'
import type { Config } from '../compiler/config.ts'
import type { Examination, Examined } from '../compiler/workplace.ts'
import type { Detour } from './build.ts'
import { cacheFolderOf, readFromCache, writeToCache } from './cache-folder.ts'
import { cacheFileOf, examinationStamp } from './cache-keys.ts'
import type { Disk, DiskRecord } from './files.ts'
import { crc32 } from './probes.ts'

/** What an earlier process learnt with this config. The record still has to be held against the disk. */
export interface Stored {
  readonly record: DiskRecord
  /** Likely to hold still, which spares a second compile. The bundler is asked all the same. */
  readonly detours: Map<string, Detour>
  /** Tells this record from any other. */
  readonly checksum: number
  /** Those on which the Standard Schemas still rule as they did. */
  examinations(): Promise<Map<string, Examination>>
}

// Each has its own file, since a kept answer needs only the record. An examination's inputs are indexes into the questions.
type StoredRecord = [questions: string[], prints: string[], detours: [string, Detour][]]
type Rows = [key: string, inputs: number[], examined: Examined][]

const EMPTY_RECORD = Buffer.from('[[],[],[]]')

const placeOfRecord = (config: Config) => [cacheFileOf(config, 'record'), examinationStamp(config)] as const

const placeOfRows = (config: Config, checksum: number) =>
  [cacheFileOf(config, 'plugins'), `${examinationStamp(config)} ${checksum}`] as const

async function keepRulingsThatHold(examinations: Map<string, Examination>, config: Config): Promise<void> {
  const schemas = standardSchemasOf(config.contract)
  for (const [key, { value }] of schemas.length > 0 ? examinations : []) {
    for (const [index, input, verdict] of value.rulings) {
      const now = rule(schemas[index]!, input)
      if ((typeof now === 'string' ? now : await now) !== verdict) examinations.delete(key)
    }
  }
}

export function loadCache(config: Config): Stored {
  const bytes = readFromCache(...placeOfRecord(config)) ?? EMPTY_RECORD
  const checksum = crc32(bytes)
  const [questions, prints, detours]: StoredRecord = JSON.parse(bytes.toString())
  const record: DiskRecord = new Map()
  questions.forEach((question, index) => record.set(question, prints[index]!))

  async function examinations(): Promise<Map<string, Examination>> {
    const rows: Rows = JSON.parse(readFromCache(...placeOfRows(config, checksum))?.toString() ?? '[]')
    const byKey = new Map<string, Examination>()
    for (const [key, inputs, value] of rows)
      byKey.set(key, { value, inputs: new Set(inputs.map((index) => questions[index]!)) })
    await keepRulingsThatHold(byKey, config)
    return byKey
  }
  return { record, detours: new Map(detours), checksum, examinations }
}

/** Gives the record's checksum. */
export function saveCache(
  config: Config,
  { record, detours }: Disk,
  examinations: ReadonlyMap<string, Examination>,
): number {
  if (!cacheFolderOf(config.root)) return 0
  const stored: StoredRecord = [[...record.keys()], [...record.values()], [...detours]]
  const indexes = new Map<string, number>()
  stored[0].forEach((question, index) => indexes.set(question, index))
  const indexOf = (question: string): number => indexes.get(question)!
  const rows: Rows = []
  examinations.forEach(({ inputs, value }, key) => rows.push([key, [...inputs].map(indexOf), value]))

  const bytes = Buffer.from(JSON.stringify(stored))
  const checksum = crc32(bytes)
  writeToCache(...placeOfRows(config, checksum), Buffer.from(JSON.stringify(rows)))
  writeToCache(...placeOfRecord(config), bytes)
  return checksum
}
