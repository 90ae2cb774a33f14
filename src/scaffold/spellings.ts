import { capital } from '../diagnostics/catalogue/wording.ts'

/** The words of a text in each of the usual styles of a name: `my-tool`, `my_tool`, `myTool` and so on. */
export function spellingsOf(text: string): string[] {
  const words = text.split(/[^A-Za-z0-9]+|(?<=[a-z])(?=[A-Z])/).flatMap((word) => (word ? word.toLowerCase() : []))
  const camel = words.map((word, index) => (index > 0 ? capital(word) : word)).join('')
  const joined = ['-', '_', '', '.', ':'].map((joint) => words.join(joint))
  return [...new Set([...joined.slice(0, 2), camel, capital(camel), ...joined, words.join('_').toUpperCase()])]
}
