import { printable } from '../shared/text.ts'

/** Markup, as opposed to text. */
export interface Html {
  readonly source: string
}

type Content = Html | string | number | false | undefined | readonly Content[]

/** The escaper for HTML, in content and in quoted attributes. A character that could reorder the text is spelt out. */
const escape = (text: string): string =>
  text
    .split('\n')
    .map(printable)
    .join('\n')
    .replace(/[&<>"']/g, (unit) => `&#${unit.charCodeAt(0)};`)

function sourceOf(content: Content): string {
  if (content === false || content === undefined) return ''
  if (typeof content !== 'object') return escape(String(content))
  return 'source' in content ? content.source : content.map(sourceOf).join('')
}

/** What is put into the template is text, unless it came from `markup` too. Indentation is dropped. */
export const markup = (parts: TemplateStringsArray, ...contents: readonly Content[]): Html => ({
  source: parts.reduce((source, part, index) => source + part.replace(/\n\s*/g, '\n') + sourceOf(contents[index]), ''),
})
