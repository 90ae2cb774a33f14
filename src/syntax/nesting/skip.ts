// Each function takes an offset inside a token, and gives the offset where that token ends.

const BACKSLASH = 92
const LINE_FEED = 10

const WORD_CHARACTERS = Uint8Array.from({ length: 128 }, (_, code) =>
  Number(/[\w$#\\]/.test(String.fromCharCode(code))),
)
const WIDE_SPACE = /\s/
const REST_OF_LINE = /.*/y
const JSX_TEXT = /[^<>{}]*/y

export const isWordCharacter = (code: number): boolean =>
  code < 128 ? WORD_CHARACTERS[code] === 1 : !WIDE_SPACE.test(String.fromCharCode(code))

export function skipWord(text: string, at: number): number {
  for (; at < text.length; at++) {
    const code = text.charCodeAt(at)
    // A call for each character would take longer than the rest of the scan.
    if (code < 128 ? WORD_CHARACTERS[code] === 0 : !isWordCharacter(code)) break
  }
  return at
}

function skipMatch(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at
  return pattern.test(text) ? pattern.lastIndex : text.length
}

export const skipLine = (text: string, at: number): number => skipMatch(REST_OF_LINE, text, at)

export const skipJsxText = (text: string, at: number): number => skipMatch(JSX_TEXT, text, at)

export function skipPast(text: string, at: number, closer: string): number {
  const found = text.indexOf(closer, at)
  return found < 0 ? text.length : found + closer.length
}

export function skipString(text: string, at: number, quote: number): number {
  while (at < text.length) {
    const code = text.charCodeAt(at++)
    if (code === quote || code === LINE_FEED) break
    if (code === BACKSLASH) at += text.startsWith('\r\n', at) ? 2 : 1
  }
  return at
}

/** Stops before the closing backtick, or before `${`. */
export function skipTemplateText(text: string, at: number): number {
  for (; at < text.length; at++) {
    const character = text[at]
    if (character === '`' || (character === '$' && text[at + 1] === '{')) break
    if (character === '\\') at++
  }
  return at
}

export function skipRegExp(text: string, at: number): number {
  let isInClass = false
  while (at < text.length) {
    const character = text[at++]
    if (character === '\n' || (character === '/' && !isInClass)) break
    if (character === '\\') at++
    else if (character === '[' || character === ']') isInClass = character === '['
  }
  return at
}
