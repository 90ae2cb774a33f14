import type { Range } from './obstacle.ts'
import type { Assembly } from './source-map.ts'

/** Generated text, or a stretch of the source. */
export type Piece = string | Range

/** Joins pieces into modules. The work is in step with a module's size, not with the source's. */
export class Joiner {
  private readonly text: string
  private readonly lineStarts = [0]

  constructor(text: string) {
    this.text = text
    for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) this.lineStarts.push(at + 1)
  }

  join(pieces: readonly Piece[]): Assembly {
    const copies: Assembly['copies'][number][] = []
    let code = ''
    for (const piece of pieces) {
      if (typeof piece === 'string') code += piece
      else if (piece.end > piece.start) {
        const line = this.lineAt(piece.start)
        copies.push([code.length, piece.end - piece.start, line, piece.start - this.lineStarts[line]!])
        code += this.text.slice(piece.start, piece.end)
      }
    }
    return { code, copies }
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
