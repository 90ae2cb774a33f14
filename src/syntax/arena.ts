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
  isKept: boolean
}

/** An arena never takes back what it keeps, so at this size it is left to the trees that still use it. */
const MOST_KEPT_BYTES = 128 * 2 ** 20

/** The memory that oxc parses into. Each text overwrites the one before it, unless that one was kept. */
export class Arena {
  readonly views: Views
  readonly #buffer = createBuffer()
  readonly #committedFrom = new Int32Array(this.#buffer, COMMITTED_START_POINTER_POS, 1)
  readonly #encoder = new TextEncoder()
  #freeUntil = ACTIVE_SIZE
  #latest: Slot | undefined

  constructor() {
    this.views = Object.assign(new Uint8Array(this.#buffer, 0, BUFFER_SIZE), {
      int32: new Int32Array(this.#buffer, 0, BUFFER_SIZE / 4),
      float64: new Float64Array(this.#buffer, 0, BUFFER_SIZE / 8),
    })
  }

  get isFull(): boolean {
    return ACTIVE_SIZE - this.#freeUntil > MOST_KEPT_BYTES
  }

  write(text: string): Slot {
    const room = text.length * 3
    const start = (this.#freeUntil - SOURCE_PADDING - room) & -SOURCE_ALIGNMENT
    if (start < this.#committedFrom[0]!) commitBuffer(this.#buffer, start)
    const { written } = this.#encoder.encodeInto(text, new Uint8Array(this.#buffer, start, room))
    return (this.#latest = { arena: this, start, utf8: new Uint8Array(this.#buffer, start, written), isKept: false })
  }

  parse(slot: Slot, options: ParserOptions, keep: boolean): void {
    parseRawSync('', this.#buffer, slot.start, slot.utf8.length, options)
    slot.isKept = keep
    // The root of the tree is written last, so it lies lowest.
    if (keep) this.#freeUntil = this.views.int32[DATA_POINTER_POS_32]!
  }

  holds(slot: Slot): boolean {
    return slot.isKept || slot === this.#latest
  }
}
