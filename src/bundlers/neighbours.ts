import { cutTwoWays } from '../diagnostics/catalogue/bundlers.ts'
import type { Problem } from '../diagnostics/problem.ts'
import { fromRoot } from '../shared/paths.ts'
import type { Supply } from './supply.ts'

// A bundle has one text for each file, so the registries of a build must agree on any plugin that they share.

const members = new WeakMap<object, Map<unknown, unknown>>()

/**
 * `build` is any object that the registries of one build all get. Where a later build may get it too, `name` lets a
 * member take its forerunner's place. Gives the function that lists the others.
 */
export function joinBuild<Member>(build: object, member: Member, name: unknown = member): () => Member[] {
  const all = members.getOrInsert(build, new Map()).set(name, member) as Map<unknown, Member>
  return () => [...all].flatMap(([key, other]) => (key === name ? [] : [other]))
}

function textsFor({ replaced }: Supply, file: string): string {
  const cut = replaced.get(file)
  return JSON.stringify([cut?.facade.code, cut?.slices.map(({ name, code }) => [name, code])])
}

/** The error for the first plugin of `others` that would not work with what `supply` puts in its place. */
export function clashOf(supply: Supply, others: readonly Supply[]): Problem | undefined {
  for (const other of others) {
    if (!supply.build.ok || !other.build.ok) continue
    for (const { candidate } of other.build.model.plugins) {
      const { file } = candidate
      const isAffected = supply.partial.has(file) || (supply.replaced.has(file) && other.replaced.has(file))
      if (isAffected && textsFor(supply, file) !== textsFor(other, file))
        return cutTwoWays({ file: fromRoot(supply.build.root, file), ids: [supply.id, other.id] })
    }
  }
  return undefined
}
