function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, index) => index)
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1]
    for (let j = 0; j < b.length; j++)
      next.push(Math.min(next[j]! + 1, row[j + 1]! + 1, row[j]! + Number(a[i] !== b[j])))
    row = next
  }
  return row[b.length]!
}

/** The candidate that a name is probably a slip for, if any is near enough. */
export function suggest(name: string, candidates: Iterable<string>): string | undefined {
  let best: string | undefined
  let limit = Math.min(Math.max(2, Math.floor(name.length / 3)), name.length - 1, 6)
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - name.length) > limit) continue
    const distance = editDistance(name.toLowerCase(), candidate.toLowerCase())
    if (distance > limit) continue
    best = candidate
    limit = distance - 1
  }
  return best
}
