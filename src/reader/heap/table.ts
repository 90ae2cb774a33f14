import type { Value } from './value.ts'

export type Row = readonly [key: Value, value: Value]

/** The contents of a Map or a Set. A deleted row leaves a gap, so that a loop over it keeps its position. */
export class Table {
  readonly rows: (Row | undefined)[]
  readonly #positions: Map<Value, number>

  constructor(original?: Table) {
    this.rows = original ? [...original.rows] : []
    this.#positions = new Map(original && original.#positions)
  }

  get size(): number {
    return this.#positions.size
  }

  get present(): Row[] {
    return this.rows.filter((row) => row !== undefined)
  }

  find(key: Value): Row | undefined {
    return this.rows[this.#positions.get(key) ?? -1]
  }

  set(key: Value, value: Value): void {
    const position = this.#positions.get(key) ?? this.rows.length
    this.#positions.set(key, position)
    this.rows[position] = [key === 0 ? 0 : key, value]
  }

  delete(key: Value): boolean {
    const position = this.#positions.get(key)
    if (position !== undefined) this.rows[position] = undefined
    return this.#positions.delete(key)
  }
}
