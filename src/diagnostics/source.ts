/** A file's text, by line. */
export class SourceLines {
  readonly #text: string
  readonly #starts = [0]

  constructor(text: string) {
    this.#text = text
    for (const ending = /\r\n?|\n/g; ending.test(text);) this.#starts.push(ending.lastIndex)
  }

  /** Both count from 1. */
  positionOf(offset: number): { line: number; column: number } {
    let low = 0
    for (let high = this.#starts.length - 1; low < high;) {
      const middle = (low + high + 1) >> 1
      if (this.#starts[middle]! <= offset) low = middle
      else high = middle - 1
    }
    return { line: low + 1, column: offset - this.#starts[low]! + 1 }
  }

  line(number: number): string {
    return this.#text.slice(this.#starts[number - 1], this.#starts[number]).trimEnd()
  }
}
