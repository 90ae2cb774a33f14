import type { Json, JsonObject } from '../../../shared/json.ts'
import { listOf, literal, parsed, PURE } from './js.ts'

/** Characters of JSON, over a whole table. Below this, parsing and freezing a field takes well under a millisecond. */
const BULKY = 32_768

const isNested = (value: Json | undefined): value is Json => typeof value === 'object' && value !== null

/** The code for a table's data through the runtime's `withBulk`, or nothing if no field is bulky. */
export function bulkyData(rows: readonly JsonObject[]): string | undefined {
  const sizes = new Map<string, number>()
  for (const row of rows)
    for (const [key, value] of Object.entries(row))
      if (isNested(value)) sizes.set(key, (sizes.get(key) ?? 0) + JSON.stringify(value).length)
  // A list has an item for each row, so a field that few rows have must outweigh that.
  const keys = new Set([...sizes].filter(([, size]) => size > BULKY + 8 * rows.length).map(([key]) => key))
  if (keys.size === 0) return undefined

  const fields = [...keys].map((key) => {
    const values = rows.map((row) => (isNested(row[key]) ? row[key] : 0))
    return listOf([literal(key), literal(JSON.stringify(values))])
  })
  const light = rows.map((row) =>
    Object.fromEntries(Object.entries(row).map(([key, value]) => [key, keys.has(key) && isNested(value) ? [] : value])),
  )
  return `${PURE} withBulk(${parsed(light)}, ${listOf(fields)})`
}
