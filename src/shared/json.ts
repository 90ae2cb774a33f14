export type Json = null | boolean | number | string | readonly Json[] | JsonObject
export interface JsonObject {
  readonly [key: string]: Json
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

const STRAY_CHARACTER = /^Unexpected token '.'/su

function complaintAbout(text: string): string {
  try {
    JSON.parse(text)
    return ''
  } catch (error) {
    return (error as SyntaxError).message
  }
}

/** V8 gives no position for a stray character, but it is the last of the shortest start that gets that complaint. */
function offsetOfStray(text: string): number {
  let [low, high] = [0, text.length - 1]
  while (low < high) {
    const middle = (low + high) >> 1
    if (STRAY_CHARACTER.test(complaintAbout(text.slice(0, middle + 1)))) high = middle
    else low = middle + 1
  }
  return low
}

export function parseJson(text: string): {
  readonly value?: unknown
  readonly error?: string
  readonly offset?: number
} {
  try {
    return { value: JSON.parse(text) }
  } catch (error) {
    const { message } = error as SyntaxError
    const [stray] = STRAY_CHARACTER.exec(message) ?? []
    if (stray) return { error: stray, offset: offsetOfStray(text) }
    return { error: message, offset: Number(/position (\d+)/.exec(message)?.[1] ?? text.trimEnd().length) }
  }
}

/** The path to a part that JSON would change, if there is one. A key whose value is undefined counts as absent. */
export function notJsonAt(value: unknown, ancestors: readonly unknown[] = []): (string | number)[] | undefined {
  if (value === null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value))
    return undefined
  // A test runner may have made it in a realm of its own, with another `Object.prototype`.
  const isPlain = isRecord(value) && !Object.getPrototypeOf(Object.getPrototypeOf(value) ?? Object.prototype)
  if (ancestors.includes(value) || !(isPlain || Array.isArray(value))) return []
  for (const [key, item] of Array.isArray(value) ? value.entries() : Object.entries(value as object)) {
    const path = isPlain && item === undefined ? undefined : notJsonAt(item, [...ancestors, value])
    if (path) return [key, ...path]
  }
  return undefined
}
