const MODULUS = 2 ** 31 - 1

/** A Lehmer generator: the same seed gives the same choices on any machine. */
export function createRandom(seed) {
  let state = seed
  const below = (bound) => (state = (state * 48_271) % MODULUS) % bound
  return {
    between: (least, most) => least + below(most - least + 1),
    oneIn: (odds) => below(odds) === 0,
    pick: (choices) => choices[below(choices.length)],
  }
}
