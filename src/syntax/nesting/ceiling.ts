import { BUDGET, Cost } from './gauge.ts'

/** Each level of nesting needs one of these characters, or one of the keywords below. */
const CHARACTERS: readonly (readonly [characters: string, cost: number])[] = [
  ['([{<', Cost.bracket],
  // A backslash could spell a keyword.
  ['=?:\\', Cost.statement],
  ['!~@+-*.>', Cost.prefix],
  ['%&/^`|', 1],
]

/** Pairs whose second character costs something else. Two letters of a keyword stand for it. */
const PAIRS: readonly (readonly [pairs: string, cost: number])[] = [
  // do, yield, extends
  ['do yi ds', Cost.statement],
  // await, delete, infer, new, readonly, typeof and keyof, unique, void
  ['aw el nf ew ly of iq oi', Cost.prefix],
  // as, in and instanceof, is and satisfies
  ['as in is', 1],
  ['==', 0],
  // Both are code or neither is, so the level is closed again. It may still be a link in a chain.
  ['() [] {}', 1 - Cost.bracket],
]

/** By two bytes, the later one high. */
const COSTS = new Int8Array(1 << 16)
for (const [characters, cost] of CHARACTERS) {
  for (const code of Buffer.from(characters)) COSTS.fill(cost, code << 8, (code + 1) << 8)
}
for (const [pairs, cost] of PAIRS) for (const pair of pairs.split(' ')) COSTS[Buffer.from(pair).readUint16LE()] = cost

/** Beyond this many bytes the answer is all but certain. */
const WORTH_COUNTING = 60_000

/** Whether a text would fit the stack even if none of its brackets closed. Most files do, and then need no scan. */
export function isSurelyShallow(utf8: Uint8Array): boolean {
  if (utf8.length * Cost.bracket <= BUDGET) return true
  if (utf8.length > WORTH_COUNTING) return false
  // Four bytes at a time take two thirds as long. The arena aligns the text.
  const words = new Int32Array(utf8.buffer, utf8.byteOffset, utf8.length >> 2)
  const costs = COSTS
  // For the bytes after the last word, and the one level that is open for a moment.
  let cost = 4 * Cost.bracket
  for (let index = 0, last = 0; index < words.length; index++) {
    const word = words[index]!
    cost +=
      costs[((word & 255) << 8) | last]! + costs[word & 65535]! + costs[(word >> 8) & 65535]! + costs[word >>> 16]!
    last = word >>> 24
  }
  return cost <= BUDGET
}
