/** The parser's stack that one level of each construct takes, in hundreds of bytes, as measured and rounded up. */
export const Cost = { bracket: 24, statement: 15, prefix: 4 } as const

/** Nine tenths of a worker thread's stack, which is half of the main thread's. */
export const BUDGET = 36_000

/** `condition` is the parenthesis after `if` or a loop's keyword. A JSX element is a `tag`, and then `children`. */
export type Opener = '(' | '[' | '{' | '${' | 'condition' | 'tag' | 'children'

class Level {
  opener: Opener
  readonly outer: Level | undefined
  readonly base: number
  /** The cost of the statements that are open here. It outlasts a comma, and the `;` before an `else`. */
  statements: number
  depth: number
  /** How tall `a + b + c` or `a.b.c` has grown. The parser loops over these, and what walks its tree recurses. */
  chain = 0
  tallestChain = 0
  openAngles = 0
  openConditionals = 0
  hasOpenDo = false

  constructor(opener: Opener, outer: Level | undefined) {
    this.opener = opener
    this.outer = outer
    this.base = this.statements = this.depth = outer ? outer.depth + Cost.bracket : 0
  }
}

/** Told the tokens of a text, it keeps an upper bound on the stack that parsing needs at that point. */
export class Gauge {
  #level = new Level('{', undefined)

  get opener(): Opener {
    return this.#level.opener
  }

  /** Whether a `while` may be the end of a statement, and not the start of one. */
  get hasOpenDo(): boolean {
    return this.#level.hasOpenDo
  }

  get reading(): number {
    return this.#level.depth + this.#level.chain
  }

  open(opener: Opener): void {
    this.#level = new Level(opener, this.#level)
  }

  close(): void {
    const { outer, chain, tallestChain } = this.#level
    if (!outer) return
    outer.chain = Math.max(outer.chain, chain, tallestChain) + 1
    this.#level = outer
  }

  enterChildren(): void {
    this.#level.opener = 'children'
  }

  /** An operator whose right side is parsed by recursion. */
  nest(cost: number): void {
    this.#level.depth += cost
  }

  link(): void {
    this.#level.chain++
  }

  nestStatement(): void {
    this.#level.statements = this.#level.depth += Cost.statement
  }

  openDo(): void {
    this.#level.hasOpenDo = true
    this.nestStatement()
  }

  question(): void {
    this.#level.openConditionals++
    this.nest(Cost.statement)
  }

  colon(): void {
    const level = this.#level
    if (level.openConditionals > 0) level.openConditionals--
    else {
      // After a key or a label, an earlier `<` can only have been a comparison.
      level.openAngles = 0
      this.nest(Cost.statement)
    }
  }

  openAngle(): void {
    this.#level.openAngles++
    this.nest(Cost.bracket)
  }

  /** Gives whether there was one to close. */
  closeAngle(): boolean {
    if (this.#level.openAngles === 0) return false
    this.#level.openAngles--
    return true
  }

  comma(): void {
    if (this.#level.openAngles === 0) this.endExpression()
  }

  endExpression(): void {
    const level = this.#level
    level.tallestChain = Math.max(level.tallestChain, level.chain)
    level.depth = level.statements
    level.chain = level.openAngles = level.openConditionals = 0
  }

  endStatement(): void {
    this.#level.statements = this.#level.base
    this.#level.hasOpenDo = false
    this.endExpression()
  }
}
