import { isRecord, type Json, type JsonObject } from '../../../shared/json.ts'
import { block, member } from './text.ts'

// Past these, data is more likely a dictionary or a document than a record whose keys a host's code names.
const MAX_DEPTH = 4
const MAX_KEYS = 50

/** One type that fits all of these values: what an open kind has in place of a shape. */
export function typeOfAll(values: readonly Json[], depth = 0): string {
  if (values.length === 0 || depth > MAX_DEPTH) return 'Json'
  const primitives = new Set<string>()
  const arrays: (readonly Json[])[] = []
  const objects: JsonObject[] = []
  for (const value of values) {
    if (Array.isArray(value)) arrays.push(value)
    else if (isRecord(value)) objects.push(value)
    else primitives.add(value === null ? 'null' : typeof value)
  }
  const types = [...primitives].sort()
  if (arrays.length > 0) types.push(`ReadonlyArray<${typeOfAll(arrays.flat(), depth + 1)}>`)
  if (objects.length > 0) types.push(typeOfObjects(objects, depth))
  return types.join(' | ')
}

function typeOfObjects(objects: readonly JsonObject[], depth: number): string {
  const valuesByKey = new Map<string, Json[]>()
  for (const object of objects) {
    for (const [key, value] of Object.entries(object)) {
      const values = valuesByKey.get(key)
      if (values) values.push(value)
      else valuesByKey.set(key, [value])
    }
  }
  const all = [...valuesByKey]
  const isInEach = ([, values]: [string, Json[]]) => values.length === objects.length
  const named = all.length <= MAX_KEYS ? all : all.filter(isInEach).slice(0, MAX_KEYS)
  const members = named.map((each) => `readonly ${member(each[0], typeOfAll(each[1], depth + 1), !isInEach(each))}`)
  if (named.length < all.length) members.push('readonly [key: string]: unknown')
  return block(members)
}
