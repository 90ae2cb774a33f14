import type { ParserOptions } from 'oxc-parser'
import { commitBuffer, createBuffer, parseRawSync } from 'oxc-parser/src-js/bindings'
import {
  ACTIVE_SIZE,
  BUFFER_SIZE,
  COMMITTED_START_POINTER_POS,
  DATA_POINTER_POS_32,
  SOURCE_ALIGNMENT,
  SOURCE_PADDING,
} from 'oxc-parser/src-js/generated/constants'
import type { Views } from 'oxc-parser/src-js/generated/deserialize/ts'

/** A text in an arena, with its tree below it once it is parsed. */
export interface Slot {
  readonly arena: Arena
  readonly start: number
  readonly utf8: Uint8Array
  /** The round in which it was written, or Infinity once it is kept. */
  round: number
}

/** An arena never takes back what it keeps, so at this size it is left to the trees that still use it. */
const MOST_KEPT_BYTES = 128 * 2 ** 20

/** Enough for a module to outlast the parsing of its imports, and little enough to stay in the processor's caches. */
const BYTES_PER_ROUND = 4 * 2 ** 20

/** The memory that oxc parses into, from the top down. Each round overwrites the one before it, but for what was kept. */
export class Arena {
  readonly views: Views
  readonly #buffer = createBuffer()
  readonly #committedFrom = new Int32Array(this.#buffer, COMMITTED_START_POINTER_POS, 1)
  readonly #encoder = new TextEncoder()
  #keptFrom = ACTIVE_SIZE
  #usedFrom = ACTIVE_SIZE
  #round = 0

  constructor() {
    this.views = Object.assign(new Uint8Array(this.#buffer, 0, BUFFER_SIZE), {
      int32: new Int32Array(this.#buffer, 0, BUFFER_SIZE / 4),
      float64: new Float64Array(this.#buffer, 0, BUFFER_SIZE / 8),
    })
  }

  get isFull(): boolean {
    return ACTIVE_SIZE - this.#keptFrom > MOST_KEPT_BYTES
  }

  beginRound(): void {
    this.#usedFrom = this.#keptFrom
    this.#round++
  }

  write(text: string): Slot {
    if (this.#keptFrom - this.#usedFrom > BYTES_PER_ROUND) this.beginRound()
    const room = text.length * 3
    const start = (this.#usedFrom - SOURCE_PADDING - room) & -SOURCE_ALIGNMENT
    if (start < this.#committedFrom[0]!) commitBuffer(this.#buffer, start)
    const { written } = this.#encoder.encodeInto(text, new Uint8Array(this.#buffer, start, room))
    return { arena: this, start, utf8: new Uint8Array(this.#buffer, start, written), round: this.#round }
  }

  parse(slot: Slot, options: ParserOptions, keep: boolean): void {
    parseRawSync('', this.#buffer, slot.start, slot.utf8.length, options)
    // The root of the tree is written last, so it lies lowest.
    this.#usedFrom = this.views.int32[DATA_POINTER_POS_32]!
    if (!keep) return
    this.#keptFrom = this.#usedFrom
    slot.round = Infinity
  }

  holds(slot: Slot): boolean {
    return slot.round >= this.#round
  }
}
