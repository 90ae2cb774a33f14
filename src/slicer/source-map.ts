import { createRequire } from 'node:module'
import type * as Magic from 'magic-string'

/** A module that was put together from stretches of another. Its map is made from this if and when it is wanted. */
export interface Assembly {
  readonly code: string
  /** Where each stretch is in `code`, and where it was in the original. Lines and columns count from 0. */
  readonly copies: readonly (readonly [offset: number, length: number, line: number, column: number])[]
  /** Where it differs from the one that the slices share. */
  readonly original?: Original
}

/** A file as a source map shows it. */
export interface Original {
  readonly name: string
  readonly text: string
}

/** Each slice's map repeats the text, so past this many characters in all it is left out. */
const MAX_REPEATED_TEXT = 32_000_000

/** One of a cut's slices, or its facade, with its source map as JSON. */
export function withSourceMap(
  { code, copies, original: own }: Assembly,
  cut: { readonly slices: readonly Assembly[]; readonly original: Original },
): { readonly code: string; readonly map: string } {
  // Every bundler plugin imports this file, and most builds never get here.
  const { default: MagicString, SourceMap }: typeof Magic = createRequire(import.meta.url)('magic-string')
  const lines: Magic.SourceMapSegment[][] = [[]]
  let lineStart = 0
  for (const [offset, length, line, column] of copies) {
    for (let end = code.indexOf('\n', lineStart); end >= 0 && end < offset; end = code.indexOf('\n', lineStart)) {
      lineStart = end + 1
      lines.push([])
    }
    const text = code.slice(offset, offset + length)
    const [first = [], ...rest] = new MagicString(text).generateDecodedMap({ hires: 'boundary' }).mappings
    for (const [at] of first) lines.at(-1)!.push([offset - lineStart + at, 0, line, column + at])
    for (const [index, segments] of rest.entries()) lines.push(segments.map(([at]) => [at, 0, line + index + 1, at]))
    if (rest.length > 0) lineStart = offset + text.lastIndexOf('\n') + 1
  }
  const { name, text } = own ?? cut.original
  // With no text at all, a bundler would read the whole file from the disk.
  const content = text.length * cut.slices.length > MAX_REPEATED_TEXT ? '// Too large to repeat in each slice.' : text
  const map = new SourceMap({ sources: [name], sourcesContent: [content], names: [], mappings: lines })
  return { code, map: map.toString() }
}
