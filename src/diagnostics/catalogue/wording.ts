import { suggest } from '../../shared/suggest.ts'
import { quote } from '../../shared/text.ts'

export function didYouMean(name: string, known: Iterable<string>): string | undefined {
  const nearest = suggest(name, known)
  return nearest === undefined ? undefined : `Did you mean ${quote(nearest)}?`
}

export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1)

/** Ends in one full stop, whether or not the text came with one. */
export const sentence = (text: string): string => (/[.?!]$/.test(text) ? text : `${text}.`)
