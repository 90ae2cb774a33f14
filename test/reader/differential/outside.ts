import type { Random } from './random.ts'

/**
 * Code that the reader can't see, and that does its worst: it keeps whatever it is handed, and at each later call, and
 * once more after the module has run, it writes to all that it can reach and calls each function that it finds.
 */
export function createOutside(random: Random) {
  const shared = {}
  const kept = new Set<any>([shared])
  let isMeddling = false
  // A callback that comes back here from a promise would go on for ever.
  let rounds = 12

  function keep(...values) {
    for (const value of values) if (Object(value) === value && !own.includes(value) && kept.size < 40) kept.add(value)
  }

  const keptOr = (fits, otherwise) => random.pick([...[...kept].filter(fits), otherwise])
  const isPlain = (value) => Object.prototype.toString.call(value) === '[object Object]'
  const number = () => 100 + random.below(3)

  function meddleWith(value) {
    if (typeof value === 'function') {
      if (String(value).startsWith('class')) keep(new value(number()))
      else keep(value.call(keptOr(isPlain, {}), keptOr(isPlain, {}), number()))
    } else if (Array.isArray(value)) {
      keep(...value)
      if (random.chance(0.5)) value.pop()
      else value.unshift(value.some(isPlain) ? {} : number())
    } else if (value.next || value.exec) {
      keep(value.next ? value.next().value : value.exec('an'))
    } else if ('size' in value) {
      keep(...value.values())
      value.clear()
    } else {
      keep(...Object.values(value))
      if (random.chance(0.5)) keep(value.f?.(keptOr(isPlain, {}), number()))
      if (random.chance(0.3)) delete value[random.pick(['n', 'm', 'o'])]
      else value[random.pick(['n', 'm', 'z'])] = number()
    }
  }

  function meddle() {
    if (isMeddling || rounds-- <= 0) return
    isMeddling = true
    for (const value of kept) {
      try {
        if (random.chance(0.7)) meddleWith(value)
      } catch {}
    }
    isMeddling = false
  }

  function giving(result) {
    return (...values) => {
      keep(...values)
      meddle()
      return result()
    }
  }

  const outside = {
    shared,
    number: giving(number),
    object: giving(() => keptOr(isPlain, { n: number() })),
    array: giving(() => [1, 2].slice(random.below(3))),
    mayThrow: giving(() => random.chance(0.5) && JSON.parse('')),
    Base: class {
      static [Symbol.hasInstance] = giving(() => random.chance(0.5))
      constructor() {
        outside.number(this)
      }
    },
  }
  const own = Object.values(outside).filter((value) => value !== shared)
  return { outside, meddle }
}
