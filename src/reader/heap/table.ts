import type { Value } from './value.ts'

export type Row = readonly [key: Value, value: Value]

/** The contents of a Map or a Set. A deleted row leaves a gap, so that a loop over it keeps its position. */
export class Table {
  #rows: (Row | undefined)[]
  #positions: Map<Value, number>
  /** A copy shares its contents with the original until one of them changes. */
  #isShared: boolean

  constructor(original?: Table) {
    this.#rows = original ? original.#rows : []
    this.#positions = original ? original.#positions : new Map()
    this.#isShared = original !== undefined
    if (original) original.#isShared = true
  }

  get rows(): readonly (Row | undefined)[] {
    return this.#rows
  }

  get size(): number {
    return this.#positions.size
  }

  get present(): Row[] {
    return this.#rows.filter((row) => row !== undefined)
  }

  find(key: Value): Row | undefined {
    const position = this.#positions.get(key)
    return position === undefined ? undefined : this.#rows[position]
  }

  set(key: Value, value: Value): void {
    if (this.#isShared) this.#detach()
    const position = this.#positions.get(key) ?? this.#rows.length
    this.#positions.set(key, position)
    this.#rows[position] = [key === 0 ? 0 : key, value]
  }

  delete(key: Value): boolean {
    const position = this.#positions.get(key)
    if (position === undefined) return false
    if (this.#isShared) this.#detach()
    this.#rows[position] = undefined
    return this.#positions.delete(key)
  }

  #detach(): void {
    this.#rows = this.#rows.slice()
    this.#positions = new Map(this.#positions)
    this.#isShared = false
  }
}
