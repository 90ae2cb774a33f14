export type Json = null | boolean | number | string | readonly Json[] | JsonObject
export interface JsonObject {
  readonly [key: string]: Json
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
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
    return { error: message, offset: Number(/position (\d+)/.exec(message)?.[1] ?? 0) }
  }
}

/** The path to a part that JSON would change, if there is one. A key whose value is undefined counts as absent. */
export function notJsonAt(value: unknown, ancestors: readonly unknown[] = []): (string | number)[] | undefined {
  if (value === null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value))
    return undefined
  const isPlain = isRecord(value) && [null, Object.prototype].includes(Object.getPrototypeOf(value))
  if (ancestors.includes(value) || !(isPlain || Array.isArray(value))) return []
  for (const [key, item] of Array.isArray(value) ? value.entries() : Object.entries(value as object)) {
    const path = isPlain && item === undefined ? undefined : notJsonAt(item, [...ancestors, value])
    if (path) return [key, ...path]
  }
  return undefined
}
