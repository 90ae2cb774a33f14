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
  // do, for, if, while, with, yield, extends
  ['do fo if wh wi yi ds', Cost.statement],
  // await, class, delete, infer, new, readonly, typeof and keyof, unique, void
  ['aw cl el nf ew ly of iq oi', Cost.prefix],
  // as, in and instanceof, is and satisfies
  ['as in is', 1],
  ['==', 0],
]

/** By two bytes, the later one high. */
const COSTS = new Int8Array(1 << 16)
for (const [characters, cost] of CHARACTERS) {
  for (const code of Buffer.from(characters)) COSTS.fill(cost, code << 8, (code + 1) << 8)
}
for (const [pairs, cost] of PAIRS) for (const pair of pairs.split(' ')) COSTS[Buffer.from(pair).readUint16LE()] = cost

/** What a text would take of the stack if none of its brackets closed. `utf8` must start at a multiple of four. */
function ceilingOf(utf8: Uint8Array): number {
  // Four bytes at a time take two thirds as long.
  const words = new Int32Array(utf8.buffer, utf8.byteOffset, utf8.length >> 2)
  const costs = COSTS
  let cost = (utf8.length & 3) * Cost.bracket
  for (let index = 0, last = 0; index < words.length; index++) {
    const word = words[index]!
    cost +=
      costs[((word & 255) << 8) | last]! + costs[word & 65535]! + costs[(word >> 8) & 65535]! + costs[word >>> 16]!
    last = word >>> 24
  }
  return cost
}

const LONGEST_GROUP = 80
const ROUNDS = 3

/** Nothing in it can start a string, a comment or a tag. So if it opens a level, it closes that level too. */
const CLOSED_GROUP = new RegExp(`[([{][^()[\\]{}'"\`/<]{0,${LONGEST_GROUP}}[)\\]}]`, 'g')

/** Beyond this many bytes the answer is all but certain. */
const WORTH_COUNTING = 60_000

/** Whether a text fits the stack, as far as can be told without its tokens. Most files do, and then need no scan. */
export function isSurelyShallow(text: string, utf8: Uint8Array): boolean {
  if (utf8.length > WORTH_COUNTING) return false
  const ceiling = utf8.length * Cost.bracket <= BUDGET ? BUDGET : ceilingOf(utf8)
  // Closed groups seldom make up more than half of it.
  if (ceiling <= BUDGET || ceiling > 2 * BUDGET) return ceiling <= BUDGET
  // A closed group is at most a link in a chain, as an operator is.
  for (let round = 0; round < ROUNDS; round++) text = text.replace(CLOSED_GROUP, '|')
  return ceilingOf(new TextEncoder().encode(text)) + ROUNDS * (Cost.bracket + LONGEST_GROUP * Cost.statement) <= BUDGET
}
