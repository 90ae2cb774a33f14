import { deepFreeze } from './freeze.ts'

type Data = Record<string, unknown>

const INSPECT = Symbol.for('nodejs.util.inspect.custom')

/** Or Node would print `[Getter]`. */
const plainly = {
  value(this: Data): Data {
    return { ...this }
  },
}

/**
 * Gives a table's data its bulky fields back, such as the input schemas of a thousand tools, which an app seldom reads at
 * start-up. Each is a list in JSON with an item for each row, parsed at the first read. A row has `[]` in its place.
 */
export function withBulk(rows: readonly Data[], fields: readonly (readonly [key: string, json: string])[]): unknown {
  for (const row of rows) Object.values(row).forEach(deepFreeze)
  for (const [key, json] of fields) {
    let values: readonly unknown[] | undefined
    rows.forEach((row, index) => {
      if (!Array.isArray(row[key])) return
      Object.defineProperty(row, key, { get: () => deepFreeze((values ??= JSON.parse(json))[index]) })
      Object.defineProperty(row, INSPECT, plainly)
    })
  }
  return rows.map(Object.freeze)
}
