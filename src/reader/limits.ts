/** Each is far above what published plugins need, and low enough that passing it takes seconds. */
export const LIMITS = {
  /** For one read. Big strings and lists count by their size. */
  steps: 50_000_000,
  /** Of growth in the heap during one read. */
  megabytes: 500,
  /** Calls and imports inside one another. */
  depth: 400,
  stringLength: 2 ** 24,
  listLength: 2 ** 20,
  bigintBits: 2 ** 16,
  /** Values in one result. An object counts each time that it appears. */
  resultSize: 2_000_000,
  /** Characters of text in one result. */
  resultText: 2 ** 26,
  resultDepth: 200,
  /** The most work that one match of a regular expression could take. */
  matchSteps: 20_000_000,
} as const
