import type { Interest, PackageUse } from '../seen.ts'

/** It can reach a package that is needed. */
export const REACHING = 1
/** Some value has depended on it. */
export const NEEDED = 2
/** And the plugin's own files import it. */
export const DIRECT = 3

const NONE: ReadonlyMap<string, Interest> = new Map()

/** Why each installed package is read in one read: for its own sake, or because another read has claimed it. */
export class Interests {
  readonly #claimed: ReadonlyMap<string, Interest>
  readonly #own = new Map<string, Interest>()
  #followed: ReadonlyMap<string, Interest>
  /** The claimed packages that it had read when it gave up on them. */
  #givenUp: readonly string[] = []

  constructor(claimed = NONE) {
    this.#claimed = this.#followed = claimed
  }

  reaches(folder: string, interest: Interest): boolean {
    return (this.#own.get(folder) ?? this.#followed.get(folder) ?? 0) >= interest
  }

  raise(folder: string, interest: Interest): void {
    if (!this.reaches(folder, interest)) this.#own.set(folder, interest)
  }

  /** From now on a package is read only for this read's own sake. Gives whether that changes anything. */
  giveUpClaims(used: ReadonlySet<string>): boolean {
    if (this.#followed.size === 0) return false
    this.#givenUp = [...used].filter((folder) => this.#followed.has(folder))
    this.#followed = NONE
    for (const folder of this.#givenUp) this.#own.delete(folder)
    return this.#givenUp.length > 0
  }

  useOf(used: ReadonlySet<string>, skipped: readonly string[], mayClaim: boolean): PackageUse {
    const isNew = (folder: string): boolean => !this.#claimed.has(folder)
    return {
      claims: mayClaim ? [...this.#own].filter(([folder]) => used.has(folder) && isNew(folder)) : [],
      read: [...this.#givenUp, ...[...used].filter((folder) => this.#followed.has(folder))],
      unread: skipped.filter(isNew),
    }
  }
}
