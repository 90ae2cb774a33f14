const LONGEST_QUOTE = 120

/** A user's name or value inside a sentence. */
export function quote(value: unknown): string {
  const text = typeof value === 'string' && value.length > LONGEST_QUOTE ? `${value.slice(0, LONGEST_QUOTE)}…` : value
  return JSON.stringify(text) ?? String(text)
}

export const quoteAll = (values: Iterable<unknown>): string => Array.from(values, quote).join(', ')

export const count = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? '' : 's'}`

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error))

/** `a.b[0]["c d"]` */
export function keyPath(keys: readonly PropertyKey[]): string {
  const step = (key: PropertyKey): string =>
    typeof key === 'string' && /^[\w$-]+$/.test(key) ? `.${key}` : `[${quote(key)}]`
  return keys.map(step).join('').replace(/^\./, '')
}

/** The escaper for terminals: one line, with no control character that could move the cursor or reorder the text. */
export const printable = (text: string): string =>
  text.replace(
    /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )
