import type { Interest, PackageUse } from '../reader/seen.ts'
import type { Examination } from './workplace.ts'

// A package that one plugin needs is read for all that import it, since any of them may write to it. Each examination
// says how it dealt with packages, so neither the order of the plugins nor the cache has a say in that.

export type Claimed = Map<string, Interest>

export function addClaims(claimed: Claimed, { packages }: { readonly packages?: PackageUse }): void {
  if (packages) for (const [folder, interest] of packages.claims) claimed.set(folder, interest)
}

/** Whether it would come out the same, now that just these packages are claimed. */
export const agreesWith = (claimed: Claimed, { value: { packages } }: Examination): boolean =>
  !packages ||
  (packages.read.every((folder) => claimed.has(folder)) && !packages.unread.some((folder) => claimed.has(folder)))

/** A second reading finds the claims of the first made, and so doesn't make them again. */
export function withClaimsOf(earlier: Examination | undefined, { value, inputs }: Examination): Examination {
  const before = earlier?.value.packages?.claims
  if (!before) return { value, inputs }
  const { claims = [], read = [], unread = [] } = value.packages ?? {}
  return { value: { ...value, packages: { claims: [...before, ...claims], read, unread } }, inputs }
}
