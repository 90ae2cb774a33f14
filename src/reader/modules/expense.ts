/** In steps. */
const CHEAP = 30_000

/** The steps that one attempt spends in installed code. Kept modules don't count, so it is the same whoever ran those. */
export class Expense {
  readonly #progress: { readonly steps: number }
  #spent = 0
  #depth = 0
  #enteredAt = 0

  constructor(progress: { readonly steps: number }) {
    this.#progress = progress
  }

  get total(): number {
    return this.#spent + (this.#depth > 0 ? this.#progress.steps - this.#enteredAt : 0)
  }

  get isCheap(): boolean {
    return this.total < CHEAP
  }

  enter(): void {
    if (this.#depth++ === 0) this.#enteredAt = this.#progress.steps
  }

  leave(): void {
    if (--this.#depth === 0) this.#spent += this.#progress.steps - this.#enteredAt
  }

  refundTo(total: number): void {
    this.#spent -= this.total - total
  }
}
