/**
 * The sentence for a name that isn't among `known`, with the nearest one. The compiler's `suggest` holds back a far
 * guess, which a table has no bytes for, and here a bare name should find its full id.
 */
export function unknownName(what: string, name: unknown, known: Iterable<string>): string {
  let hint = ''
  let best = 0
  for (const candidate of known) {
    // The share of its pairs of letters that the name has too.
    let shared = 0
    for (let at = 0; at < candidate.length; at++) shared += +String(name).includes(candidate.slice(at, at + 2))
    const likeness = shared / (candidate.length + String(name).length)
    if (likeness > best) [best, hint] = [likeness, ` Did you mean "${candidate}"?`]
  }
  return `"${String(name)}" is not in ${what}.${hint}`
}
