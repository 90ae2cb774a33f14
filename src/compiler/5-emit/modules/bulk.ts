import type { Json, JsonObject } from '../../../shared/json.ts'
import { listOf, literal, parsed, PURE } from './js.ts'

/** Characters of JSON, over a whole table. Below this, parsing and freezing a field takes well under a millisecond. */
const BULKY = 32_768

const isNested = (value: Json | undefined): value is Json => typeof value === 'object' && value !== null

/** The code for a table's data through the runtime's `withBulk`, or nothing if no field is bulky. */
export function bulkyData(rows: readonly JsonObject[]): string | undefined {
  const counts = new Map<string, number>()
  for (const row of rows) for (const key in row) if (isNested(row[key])) counts.set(key, (counts.get(key) ?? 0) + 1)

  const fields = new Map<string, string>()
  for (const [key, count] of counts) {
    // A list has an item for each row, which a field that few rows have would not repay.
    if (count * 10 < rows.length) continue
    const json = JSON.stringify(rows.map((row) => (isNested(row[key]) ? row[key] : 0)))
    if (json.length > BULKY) fields.set(key, json)
  }
  if (fields.size === 0) return undefined

  const light = rows.map((row) => {
    const copy = { ...row }
    for (const key of fields.keys()) if (isNested(row[key])) copy[key] = []
    return copy
  })
  return `${PURE} withBulk(${parsed(light)}, ${listOf([...fields].map((field) => listOf(field.map(literal))))})`
}
