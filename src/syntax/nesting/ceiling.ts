import { BUDGET, Cost } from './gauge.ts'

/** Each level of nesting needs one of these characters. The letters stand for `do`, `yield`, `extends`, `new` and so on. */
const COSTS: readonly (readonly [characters: string, cost: number])[] = [
  ['([{<', Cost.bracket],
  ['=?:d', Cost.statement],
  ['x', 12],
  ['!~@+-*.>fqwy', Cost.prefix],
  ['%&/^`|is', 1],
]

const COST_OF_BYTE = new Uint8Array(256)
for (const [characters, cost] of COSTS) for (const character of characters) COST_OF_BYTE[character.charCodeAt(0)] = cost

/** Beyond this many bytes the answer is all but certain. */
const WORTH_COUNTING = 40_000

/** Whether a text would fit the stack even if none of its brackets closed. Most files do, and then need no scan. */
export function isSurelyShallow(utf8: Uint8Array): boolean {
  if (utf8.length > WORTH_COUNTING) return false
  // Four bytes at a time take two thirds as long. The arena aligns the text, and has room after it.
  const words = new Int32Array(utf8.buffer, utf8.byteOffset, (utf8.length + 3) >> 2)
  const costs = COST_OF_BYTE
  let cost = 0
  for (let index = 0; index < words.length; index++) {
    const word = words[index]!
    cost += costs[word & 255]! + costs[(word >> 8) & 255]! + costs[(word >> 16) & 255]! + costs[word >>> 24]!
  }
  return cost <= BUDGET
}
