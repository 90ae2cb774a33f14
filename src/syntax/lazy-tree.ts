import type { FunctionBody, ParserOptions } from 'oxc-parser'
import { type BuildBody, deserialize, type Tree } from 'oxc-parser/src-js/generated/deserialize/ts'
import { Arena, type Slot } from './arena.ts'

/**
 * A small text is parsed again if a body is wanted after its tree was overwritten, which costs less than giving each
 * its own memory. Once this many characters have been parsed for one text, its tree is kept.
 */
const WORTH_KEEPING = 100_000

// Scratch memory, which no result depends on. It is shared because making one sets off a full garbage collection.
let scratch: Arena | undefined

function write(text: string): Slot {
  if (!scratch || scratch.isFull) scratch = new Arena()
  return scratch.write(text)
}

/** Parses a text, unless `isSafe` refuses its bytes. The statements of each function are built when first asked for. */
export function lazyTree(
  text: string,
  options: ParserOptions,
  isSafe: (utf8: Uint8Array) => boolean,
): Tree | undefined {
  let slot = write(text)
  if (!isSafe(slot.utf8)) return undefined
  let parsed = 0

  function parse(): void {
    parsed += text.length
    slot.arena.parse(slot, options, parsed >= WORTH_KEEPING)
  }

  function parsedSlot(): Slot {
    if (slot.arena.holds(slot)) return slot
    slot = write(text)
    parse()
    return slot
  }

  parse()
  const defer = (start: number, end: number, build: BuildBody) => new LazyBody(start, end, build, parsedSlot)
  return deserialize(slot.arena.views, text, slot.start, slot.utf8.length, defer)
}

class LazyBody implements FunctionBody {
  readonly type = 'BlockStatement'
  readonly start: number
  readonly end: number
  declare body: FunctionBody['body']
  #statements: FunctionBody['body'] | undefined
  readonly #build: BuildBody
  readonly #parsedSlot: () => Slot

  /** One for all bodies, so that they share a shape. It is an own property, or a spread would lose it. */
  static readonly #property = {
    enumerable: true,
    get(this: LazyBody) {
      if (this.#statements) return this.#statements
      const { arena, start } = this.#parsedSlot()
      return (this.#statements = this.#build(arena.views, start))
    },
  }

  constructor(start: number, end: number, build: BuildBody, parsedSlot: () => Slot) {
    this.start = start
    this.end = end
    this.#build = build
    this.#parsedSlot = parsedSlot
    Object.defineProperty(this, 'body', LazyBody.#property)
  }
}
