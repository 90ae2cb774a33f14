export type Random = ReturnType<typeof createRandom>

export function createRandom(...seeds: number[]) {
  const mix = (bits: number) => {
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b)
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35)
    return (bits ^ (bits >>> 16)) >>> 0
  }
  let state = seeds.reduce((hash, seed) => mix(hash + seed + 1), 0)
  const fraction = () => mix((state = (state + 0x9e3779b9) | 0)) / 2 ** 32
  const below = (limit: number) => Math.floor(fraction() * limit)
  return {
    fraction,
    below,
    chance: (probability: number) => fraction() < probability,
    pick: <T>(items: readonly T[]) => items[below(items.length)],
  }
}
