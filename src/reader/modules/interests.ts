import type { Interest, PackageUse } from '../seen.ts'

/** It can reach a package that is needed. */
export const REACHING = 1
/** Some value has depended on it. */
export const NEEDED = 2
/** And the plugin's own files import it. */
export const DIRECT = 3

const NONE: ReadonlyMap<string, Interest> = new Map()

/** The claim that a plugin's data comes from a package, however costly. Only those that change the package follow it. */
const asSource = (folder: string): string => `${folder}\0source`

/** Why each installed package is read in one read: for its own sake, or because another read has claimed it. */
export class Interests {
  readonly #claimed: ReadonlyMap<string, Interest>
  readonly #own = new Map<string, Interest>()
  #followed: ReadonlyMap<string, Interest>
  /** The claimed packages that it had read when it gave up on them. */
  #givenUp: readonly string[] = []
  /** The packages that it reads only because it changes another plugin's source. */
  readonly #sources = new Set<string>()
  /** Whether it was cheap before it read those. */
  #wasCheap: boolean | undefined

  constructor(claimed = NONE) {
    this.#claimed = this.#followed = claimed
  }

  reaches(folder: string, interest: Interest): boolean {
    return this.#sources.has(folder) || (this.#own.get(folder) ?? this.#followed.get(folder) ?? 0) >= interest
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

  /** From now on it reads those of these packages that are another's source. Gives whether there are any. */
  followSources(changed: readonly string[], isCheap: boolean): boolean {
    const sources = changed.filter((folder) => this.#claimed.has(asSource(folder)))
    if (sources.length === 0) return false
    this.#wasCheap ??= isCheap
    for (const folder of sources) this.#sources.add(folder)
    return true
  }

  useOf(
    used: ReadonlySet<string>,
    skipped: readonly string[],
    changed: ReadonlySet<string>,
    isCheap: boolean,
  ): PackageUse {
    const isNew = (claim: string): boolean => !this.#claimed.has(claim)
    const own = [...this.#own].filter(([folder]) => used.has(folder))
    const sources = own.flatMap(([folder, interest]) =>
      interest >= NEEDED ? [[asSource(folder), interest] as const] : [],
    )
    return {
      claims: [...((this.#wasCheap ?? isCheap) ? own.filter(([folder]) => isNew(folder)) : []), ...sources],
      read: [
        ...this.#givenUp,
        ...[...used].filter((folder) => this.#followed.has(folder)),
        ...[...this.#sources].map(asSource),
      ],
      unread: [...skipped, ...skipped.filter((folder) => changed.has(folder)).map(asSource)].filter(isNew),
    }
  }
}
