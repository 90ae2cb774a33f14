import type { ParserOptions } from 'oxc-parser'
import {
  deserialize,
  type FunctionHead,
  type FunctionNode,
  type Tree,
} from 'oxc-parser/src-js/generated/deserialize/ts'
import { Arena, type Slot } from './arena.ts'
import type { Language } from './language.ts'

export type Options = ParserOptions & { readonly lang: Language; readonly isLazy: boolean }

/**
 * A small text is parsed again if a function is wanted after its tree was overwritten, which costs less than giving each
 * its own memory. Once this many characters have been parsed for one text, its tree is kept.
 */
const WORTH_KEEPING = 100_000

// Scratch memory, which no result depends on. It is shared because making one sets off a full garbage collection.
let scratch: Arena | undefined

function write(text: string): Slot {
  if (!scratch || scratch.isFull) scratch = new Arena()
  return scratch.write(text)
}

/** Gives the memory of the trees so far to the next ones, so that those outlast one another. */
export const beginBatch = (): void => scratch?.beginRound()

/** Parses a text, unless `isSafe` refuses its bytes. The parameters and body of each function are built when first asked for. */
export function lazyTree(text: string, options: Options, isSafe: (utf8: Uint8Array) => boolean): Tree | undefined {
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
  return deserialize(slot.arena.views, text, slot.start, slot.utf8.length, (buildFunction) => {
    const build: Build = (type, offset) => {
      const { arena, start } = parsedSlot()
      return buildFunction(arena.views, start, type, offset)
    }
    return (head, offset) => (options.isLazy ? new LazyFunction(head, offset, build) : build(head.type, offset))
  })
}

type Build = (type: FunctionHead['type'], offset: number) => FunctionNode

class LazyFunction implements FunctionHead {
  declare readonly type: FunctionHead['type']
  declare readonly id: FunctionHead['id']
  declare readonly async: boolean
  declare readonly generator: boolean
  declare readonly expression: boolean
  declare readonly start: number
  declare readonly end: number
  readonly #offset: number
  readonly #build: Build
  #whole: FunctionNode | undefined

  constructor(head: FunctionHead, offset: number, build: Build) {
    this.type = head.type
    this.id = head.id
    this.async = head.async
    this.generator = head.generator
    this.expression = head.expression
    this.start = head.start
    this.end = head.end
    this.#offset = offset
    this.#build = build
  }

  get params(): FunctionNode['params'] {
    return this.#built.params
  }

  get body(): FunctionNode['body'] {
    return this.#built.body
  }

  get #built(): FunctionNode {
    return (this.#whole ??= this.#build(this.type, this.#offset))
  }
}
