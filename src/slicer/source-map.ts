import MagicString, { SourceMap, type SourceMapSegment } from 'magic-string'
import type { Range } from './obstacle.ts'

/** Generated text, or a stretch of the source. */
export type Piece = string | Range

export interface Output {
  readonly code: string
  /** As JSON. */
  readonly map: string
}

/** Joins pieces into modules with source maps. The work is in step with a module's size, not with the source's. */
export class Joiner {
  private readonly text: string
  private readonly lineStarts = [0]

  constructor(text: string) {
    this.text = text
    for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) this.lineStarts.push(at + 1)
  }

  /** `content` is the map's copy of the source, as a JSON string. */
  join(pieces: readonly Piece[], source: string, content: string): Output {
    const lines: SourceMapSegment[][] = [[]]
    let code = ''
    let column = 0
    for (const piece of pieces) {
      const text = typeof piece === 'string' ? piece : this.text.slice(piece.start, piece.end)
      const segments = typeof piece === 'string' ? text.split('\n').map(() => []) : this.segmentsOf(text, piece.start)
      for (const [index, line] of segments.entries()) {
        if (index > 0) lines.push(line)
        else for (const segment of line) lines.at(-1)!.push(segment.with(0, segment[0] + column) as SourceMapSegment)
      }
      const lineEnd = text.lastIndexOf('\n')
      column = lineEnd < 0 ? column + text.length : text.length - lineEnd - 1
      code += text
    }
    const { mappings } = new SourceMap({ sources: [source], names: [], mappings: lines })
    const map = `{"version":3,"sources":[${JSON.stringify(source)}],"names":[],"mappings":"${mappings}","sourcesContent":[${content}]}`
    return { code, map }
  }

  /** The source with all but these pieces blanked, and each of them still at its line and column. */
  only(pieces: readonly Piece[]): string {
    const ranges = pieces.filter((piece) => typeof piece !== 'string').sort((a, b) => a.start - b.start)
    let kept = ''
    for (const { start, end } of ranges) {
      if (start > kept.length) kept += this.text.slice(kept.length, start).replaceAll(/[^\n]/g, ' ')
      if (end > kept.length) kept += this.text.slice(kept.length, end)
    }
    // Blank lines as long as the ones that they replace would tell something about those.
    return kept.replaceAll(/^ +$/gm, '')
  }

  private segmentsOf(text: string, start: number): SourceMapSegment[][] {
    const line = this.lineAt(start)
    const column = start - this.lineStarts[line]!
    const { mappings } = new MagicString(text).generateDecodedMap({ hires: 'boundary' })
    for (const [index, segments] of mappings.entries()) {
      for (const segment of segments as [number, number, number, number][]) {
        segment[2] += line
        if (index === 0) segment[3] += column
      }
    }
    return mappings
  }

  private lineAt(offset: number): number {
    let [low, high] = [0, this.lineStarts.length - 1]
    while (low < high) {
      const middle = (low + high + 1) >> 1
      if (this.lineStarts[middle]! <= offset) low = middle
      else high = middle - 1
    }
    return low
  }
}
