const TOKEN = /\\[pP]\{[^}]*\}|\\u\{\w+\}|\\u\w{4}|\\x\w\w|\\.|\[(?:\\.|[^\]\\])*\]|\(\?<?[=!]|\(\?<\w+>|\(\?:|[^]/gu
const QUANTIFIER = /^(?:([*?])|(\+)|\{(\d+)(?:,(\d*))?\})\??/
const ALPHABET = Array.from('abcdefghijklmnopqrstuvwxyz0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ-_.:/ @#$%&+=!?*,;~')
const LONGEST_REPEAT = 1000

interface Choices {
  /** Picks among a class's characters, and among alternatives. */
  readonly variant: number
  /** How many more times than needed to repeat what may be repeated. */
  readonly stretch: number
}

/** Text made to match the pattern. Lookarounds and back references are passed over, so the caller must test it. */
function textFor({ source, flags }: RegExp, { variant, stretch }: Choices): string {
  const tokens = new RegExp(TOKEN)
  const pick = (options: readonly string[]): string | undefined => options[variant % options.length]

  function character(token: string): string {
    if (/^(?:[$^]|\\[bBk1-9])$/.test(token)) return ''
    if (!/^[\\[.]/.test(token)) return token
    const test = new RegExp(token, flags)
    // A class that has nothing in our alphabet still names a character of its own.
    return pick(ALPHABET.filter((each) => test.test(each))) ?? Array.from(token).find((each) => test.test(each)) ?? ''
  }

  function repeats(): number {
    const found = QUANTIFIER.exec(source.slice(tokens.lastIndex))
    if (!found) return 1
    tokens.lastIndex += found[0].length
    const [, maybe, plus, from = plus ? 1 : 0, to] = found
    const most = maybe === '?' ? 1 : maybe || plus || to === '' ? LONGEST_REPEAT : Number(to ?? from)
    return Math.min(Number(from) + stretch, most, LONGEST_REPEAT)
  }

  function group(): string {
    const alternatives: string[] = []
    let text = ''
    while (tokens.lastIndex < source.length) {
      const token = tokens.exec(source)?.[0] ?? ')'
      if (token === ')') break
      if (token === '|') {
        alternatives.push(text)
        text = ''
        continue
      }
      const part = token.startsWith('(') ? group() : character(token)
      text += (/^\(.*[=!]$/.test(token) ? '' : part).repeat(repeats())
    }
    return pick([...alternatives, text]) ?? ''
  }

  return group()
}

/** Texts that match, the shortest and plainest first. */
export function* textsMatching(pattern: RegExp, minLength = 0): Generator<string> {
  for (const stretch of new Set([0, 1, 2, minLength >> 1, Math.max(minLength - 1, 0), minLength])) {
    for (let variant = 0; variant < ALPHABET.length; variant++) {
      const text = textFor(pattern, { variant, stretch })
      if (text.length >= minLength && pattern.test(text)) yield text
    }
  }
}
