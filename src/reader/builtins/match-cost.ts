// A real match can't be stopped, so its cost is bounded first. For each position of the input, this counts the ways in
// which a backtracking matcher could get there. It never stops at a success, and lets every assertion pass.

/** How many ways lead to each position. */
type Ways = Map<number, number>

type Pattern =
  | { readonly type: 'one'; readonly matcher: RegExp }
  | { readonly type: 'sequence' | 'choice'; readonly parts: readonly Pattern[] }
  | { readonly type: 'repeat'; readonly body: Pattern; readonly least: number; readonly most: number }
  | { readonly type: 'look'; readonly body: Pattern; readonly isBehind: boolean }
  | { readonly type: 'start' | 'nothing' | 'reference' }

const TOKEN =
  /\[(?:\\.|[^\]\\])*\]|\((?:\?(?:<?[=!]|<[^>]*>|[a-z-]*:))?|\\(?:k<[^>]*>|[1-9]\d*|[pPu]\{[^}]*\}|u[\da-fA-F]{4}|x[\da-fA-F]{2}|c[a-zA-Z]|.)|(?:[*+?]|\{\d+(?:,\d*)?\})\??|./gsu

function parse(source: string, flags: string): Pattern {
  const tokens: string[] = source.match(TOKEN) ?? []
  let next = 0
  function choice(): Pattern {
    const parts = [sequence()]
    while (tokens[next++] === '|') parts.push(sequence())
    return { type: 'choice', parts }
  }
  function sequence(): Pattern {
    const parts: Pattern[] = []
    for (let token = tokens[next]; token !== undefined && token !== '|' && token !== ')'; token = tokens[next]) {
      next++
      const range = /^(?:([*+?])|\{(\d+)(,?)(\d*)\})/.exec(token)
      parts.push(range ? repeated(parts.pop()!, range) : atom(token))
    }
    return { type: 'sequence', parts }
  }
  function atom(token: string): Pattern {
    if (/^\(\?<?[=!]/.test(token)) return { type: 'look', body: choice(), isBehind: token[2] === '<' }
    if (token[0] === '(') return choice()
    if (token === '^' && !flags.includes('m')) return { type: 'start' }
    if (/^(?:[$^]|\\[bB])$/.test(token)) return { type: 'nothing' }
    if (/^\\[k1-9]/.test(token)) return { type: 'reference' }
    return { type: 'one', matcher: new RegExp(token, `${flags.replace(/[gy]/g, '')}y`) }
  }
  return choice()
}

function repeated(body: Pattern, [, sign, least, comma, most]: RegExpExecArray): Pattern {
  if (sign) return { type: 'repeat', body, least: Number(sign === '+'), most: sign === '?' ? 1 : Infinity }
  return { type: 'repeat', body, least: Number(least), most: Number(comma ? most || Infinity : least) }
}

function addTo(total: Ways, ways: Ways): Ways {
  for (const [position, count] of ways) total.set(position, (total.get(position) ?? 0) + count)
  return total
}

class Counter {
  cost = 0
  readonly #input: string
  readonly #limit: number

  constructor(input: string, limit: number) {
    this.#input = input
    this.#limit = limit
  }

  /** From a position onwards, each as often as it is now reached in all. */
  everywhere(count: number, from = 0): Ways {
    return new Map(Array.from({ length: this.#input.length + 1 - from }, (_, index) => [from + index, count]))
  }

  follow(pattern: Pattern, ways: Ways): Ways {
    // Counting a position takes several times as long as matching there.
    for (const count of ways.values()) this.cost += count + 4
    this.cost++
    if (ways.size === 0 || this.cost > this.#limit) return new Map()
    switch (pattern.type) {
      case 'one':
        return this.#step(pattern.matcher, ways)
      case 'sequence':
        return pattern.parts.reduce((reached, part) => this.follow(part, reached), ways)
      case 'choice':
        return pattern.parts.reduce((total, part) => addTo(total, this.follow(part, ways)), new Map())
      case 'repeat':
        return this.#repeat(pattern, ways)
      case 'look':
        this.follow(pattern.body, pattern.isBehind ? this.everywhere(Math.max(...new Set(ways.values()))) : ways)
        return ways
      case 'reference':
        return addTo(this.everywhere(Math.max(...new Set(ways.values()))), ways)
      case 'start':
        return new Map(ways.has(0) ? [[0, ways.get(0)!]] : [])
      default:
        return ways
    }
  }

  #step(matcher: RegExp, ways: Ways): Ways {
    const reached: Ways = new Map()
    for (const [position, count] of ways) {
      matcher.lastIndex = position
      if (matcher.test(this.#input)) reached.set(matcher.lastIndex, (reached.get(matcher.lastIndex) ?? 0) + count)
    }
    return reached
  }

  #repeat({ body, least, most }: Pattern & { type: 'repeat' }, start: Ways): Ways {
    const total: Ways = new Map(least === 0 ? start : [])
    let ways = start
    for (let round = 1; round <= most && ways.size > 0 && round <= least + this.#input.length; round++) {
      const before = ways
      ways = this.follow(body, before)
      if (round >= least) addTo(total, ways)
    }
    return total
  }
}

/** At least the steps that finding every match could take. It stops counting soon after `limit`. */
export function matchCost(source: string, flags: string, input: string, limit: number): number {
  // Where nothing but single characters repeats, each repeat multiplies the work by the input's length at most.
  const repeats = source.match(/[*+{]/g)?.length ?? 0
  const branches = source.match(/[?|]/g)?.length ?? 0
  const rough = /\)[*+{]/.test(source) ? Infinity : (input.length + 1) ** (repeats + 1) * 2 ** branches * source.length
  if (rough <= limit / 100 || (repeats === 0 && rough <= limit)) return repeats === 0 ? rough : rough / 100
  if (input.length > limit / 100) return Infinity
  try {
    const counter = new Counter(input, limit)
    counter.follow(parse(source, flags), counter.everywhere(1))
    return counter.cost
  } catch {
    // A piece that means nothing by itself, as in a nested class.
    return Infinity
  }
}
