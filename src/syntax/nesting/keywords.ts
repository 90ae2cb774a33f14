/**
 * - `head`: a statement that holds another, after a condition.
 * - `sequel`: goes on with the statement before it, even past a `;`.
 * - `prefix` and `infix`: an operand follows, so a line break ends nothing and a `/` starts a regular expression.
 */
export type Role = 'head' | 'while' | 'do' | 'sequel' | 'case' | 'yield' | 'prefix' | 'infix'

const WORDS: readonly (readonly [Role, string])[] = [
  ['head', 'if for with'],
  ['while', 'while'],
  ['do', 'do'],
  ['sequel', 'else catch finally'],
  ['case', 'case'],
  ['yield', 'yield'],
  ['prefix', 'await class default delete function infer keyof new readonly return throw typeof unique void'],
  ['infix', 'as extends implements in instanceof of satisfies'],
]

const KEYWORDS = WORDS.flatMap(([role, words]) => words.split(' ').map((word) => ({ role, word })))

/** No two of the keywords have the same first two letters and length. */
const slotOf = (text: string, start: number, length: number): number =>
  ((text.charCodeAt(start) & 31) << 9) | ((text.charCodeAt(start + 1) & 31) << 4) | length

const SLOTS = new Uint8Array(1 << 14)
KEYWORDS.forEach(({ word }, index) => (SLOTS[slotOf(word, 0, word.length)] = index + 1))

/** Looks a word up where it stands: cutting each name out of a large file would double the time of the scan. */
export function roleOf(text: string, start: number, end: number): Role | undefined {
  const length = end - start
  const slot = length > 1 && length < 16 ? SLOTS[slotOf(text, start, length)]! : 0
  if (slot === 0) return undefined
  const { word, role } = KEYWORDS[slot - 1]!
  return text.startsWith(word, start) ? role : undefined
}
