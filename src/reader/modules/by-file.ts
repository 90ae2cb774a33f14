/** A map by file that forgets, after each read, the files that no other plugin is likely to import. */
export class ByFile<Item> {
  readonly #isPrivate: (file: string) => boolean
  readonly #shared = new Map<string, Item>()
  #private = new Map<string, Item>()

  constructor(isPrivate: (file: string) => boolean) {
    this.#isPrivate = isPrivate
  }

  for(file: string): Map<string, Item> {
    return this.#isPrivate(file) ? this.#private : this.#shared
  }

  forgetPrivate(): void {
    this.#private = new Map()
  }
}
