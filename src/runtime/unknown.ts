/**
 * The sentence for a name that isn't among `known`, with the one that has most letters in the same places, counted
 * from either end. That takes fewer bytes than the compiler's edit distance, and leads from a bare name to its full id.
 */
export function unknownName(what: string, name: unknown, known: Iterable<string>): string {
  const text = String(name)
  let hint = ''
  let best = 0
  for (const candidate of known) {
    const shared = candidate
      .split('')
      .filter((letter, at) => letter === text[at] || letter === text.at(at - candidate.length))
    const likeness = shared.length / (candidate + text).length
    if (likeness > best) {
      best = likeness
      hint = ` Did you mean "${candidate}"?`
    }
  }
  return `"${text}" is not in ${what}.${hint}`
}
