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
  let cost = 0
  for (let index = 0; index < utf8.length; index++) cost += COST_OF_BYTE[utf8[index]!]!
  return cost <= BUDGET
}
