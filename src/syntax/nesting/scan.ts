import type { Language } from '../language.ts'
import { BUDGET, Cost, Gauge } from './gauge.ts'
import { type Role, roleOf } from './keywords.ts'
import * as skip from './skip.ts'

/**
 * What the last token leaves the scan expecting.
 * - `operand`: an expression may have ended here, and `line` if a line break has followed.
 * - `brace`: a `}`, which may have ended an expression or a statement.
 */
type After = 'operator' | 'operand' | 'line' | 'brace' | 'semicolon' | 'dot' | 'head'

/**
 * The parser recurses on the native stack, and running out of it kills the process. This finds, from the tokens alone,
 * where a text nests deepest. It stops at the first place that is too deep.
 */
export function deepestPlace(text: string, language: Language): { readonly at: number; readonly isTooDeep: boolean } {
  return new Scan(text, language).run()
}

class Scan {
  readonly #gauge = new Gauge()
  readonly #text: string
  readonly #hasJsx: boolean
  readonly #hasTypes: boolean
  #after: After = 'operator'

  constructor(text: string, language: Language) {
    this.#text = text
    this.#hasJsx = language !== 'ts'
    this.#hasTypes = language !== 'jsx'
  }

  run(): { at: number; isTooDeep: boolean } {
    const text = this.#text
    let deepest = 0
    let deepestAt = 0
    let at = text.startsWith('#!') ? skip.skipLine(text, 0) : 0
    while (at < text.length && deepest <= BUDGET) {
      const code = text.charCodeAt(at)
      if (code === 32 || code === 9) {
        at++
        continue
      }
      const end = skip.isWordCharacter(code) ? this.#word(at) : this.#punctuation(at, code)
      const { reading } = this.#gauge
      if (reading > deepest) {
        deepest = reading
        deepestAt = at
      }
      at = end
    }
    return { at: deepestAt, isTooDeep: deepest > BUDGET }
  }

  #word(start: number): number {
    const end = skip.skipWord(this.#text, start + 1)
    const role = this.#after === 'dot' ? undefined : roleOf(this.#text, start, end)
    if (role === undefined) this.#operand()
    else this.#keyword(role)
    return end
  }

  #operand(): void {
    this.#mayStartStatement()
    this.#after = 'operand'
  }

  #mayStartStatement(): void {
    const after = this.#after
    if (after === 'line' || after === 'brace' || after === 'semicolon') this.#gauge.endStatement()
  }

  #keyword(role: Role): void {
    const gauge = this.#gauge
    if (role === 'case') gauge.endStatement()
    else if (role === 'sequel' || (role === 'while' && gauge.hasOpenDo)) gauge.endExpression()
    else if (role === 'infix') gauge.nest(1)
    else {
      this.#mayStartStatement()
      if (role === 'prefix') gauge.nest(Cost.prefix)
      else if (role === 'yield') gauge.nest(Cost.statement)
      else if (role === 'do') gauge.openDo()
      else gauge.nestStatement()
    }
    // The `await` of `for await` leaves the condition still to come.
    const isHead = role === 'head' || role === 'while' || this.#after === 'head'
    this.#after = isHead ? 'head' : 'operator'
  }

  #punctuation(at: number, code: number): number {
    const text = this.#text
    const gauge = this.#gauge
    const after = this.#after
    if (code < 32 || code > 127) {
      if (after === 'operand') this.#after = 'line'
      return at + 1
    }
    const character = text[at]!
    const next = text[at + 1]
    if (character === '/' && next === '/') return skip.skipLine(text, at)
    if (character === '/' && next === '*') return skip.skipPast(text, at + 2, '*/')
    if (after === 'semicolon') gauge.endStatement()
    const followsOperand = after === 'operand' || after === 'line'
    this.#after = 'operator'
    switch (character) {
      case '.':
        this.#after = 'dot'
        gauge.nest(this.#hasTypes ? 3 : 1)
        break
      case '(':
        gauge.open(after === 'head' ? 'condition' : '(')
        break
      case '[':
      case '{':
        gauge.open(character)
        break
      case ')':
      case ']':
      case '}':
        return this.#close(at, character)
      case ',':
        gauge.comma()
        break
      case ';':
        this.#after = 'semicolon'
        break
      case ':':
        gauge.colon()
        break
      case '"':
      case "'":
        this.#after = after
        this.#operand()
        return gauge.opener === 'tag' ? skip.skipPast(text, at + 1, character) : skip.skipString(text, at + 1, code)
      case '`':
        return this.#template(at + 1)
      case '=':
        if (next === '=') return this.#binary(at + (text[at + 2] === '=' ? 3 : 2))
        gauge.nest(Cost.statement)
        return at + (next === '>' ? 2 : 1)
      case '?':
        if (next === '?' || (next === '.' && !/\d/.test(text[at + 2] ?? '')))
          return this.#binary(at + (next === '?' ? 2 : 1))
        gauge.question()
        break
      case '<':
        if (next === '=' && text[at - 1] !== '<') return this.#binary(at + 2)
        if (this.#hasJsx && !followsOperand && text[at - 1] !== '<') gauge.open('tag')
        else if (this.#hasTypes) gauge.openAngle()
        else gauge.link()
        break
      case '>':
        if (gauge.closeAngle()) {
          if (next === '\n' || next === '\r') this.#after = 'operand'
          break
        }
        if (gauge.opener !== 'tag') return this.#binary(at + (next === '=' && text[at - 1] !== '>' ? 2 : 1))
        gauge.enterChildren()
        return this.#children(at + 1)
      case '/':
        if (gauge.opener === 'tag' && next === '>') return this.#closeElement(at + 2)
        if (followsOperand) return this.#binary(at + 1)
        this.#after = 'operand'
        return skip.skipRegExp(text, at + 1)
      default:
        return this.#operator(at, character, followsOperand)
    }
    return at + 1
  }

  #operator(at: number, character: string, followsOperand: boolean): number {
    const next = this.#text[at + 1]
    if (character === '!' && next === '=') return this.#binary(at + (this.#text[at + 2] === '=' ? 3 : 2))
    const isDoubled = next === character && '+-*&|'.includes(character)
    const nests = character === '*' ? isDoubled : !followsOperand && '!~+-@'.includes(character)
    if (nests) this.#gauge.nest(Cost.prefix)
    else this.#gauge.link()
    const isPostfix = character === '!' || (isDoubled && (character === '+' || character === '-'))
    if (followsOperand && isPostfix) this.#after = 'operand'
    return at + (isDoubled ? 2 : 1)
  }

  #binary(end: number): number {
    this.#gauge.link()
    return end
  }

  #close(at: number, closer: string): number {
    const { opener } = this.#gauge
    const matches =
      closer === ')'
        ? opener === '(' || opener === 'condition'
        : closer === ']'
          ? opener === '['
          : opener === '{' || opener === '${'
    if (!matches) return at + 1
    this.#gauge.close()
    if (opener === '${') return this.#template(at + 1)
    if (opener !== 'condition') this.#after = closer === '}' ? 'brace' : 'operand'
    return this.#gauge.opener === 'children' ? this.#children(at + 1) : at + 1
  }

  #template(start: number): number {
    const end = skip.skipTemplateText(this.#text, start)
    if (this.#text[end] === '$') {
      this.#gauge.open('${')
      return end + 2
    }
    this.#after = 'operand'
    return this.#binary(end + 1)
  }

  #closeElement(end: number): number {
    this.#gauge.close()
    this.#after = 'operand'
    return this.#gauge.opener === 'children' ? this.#children(end) : end
  }

  /** Goes through JSX text and closing tags, up to the next place that holds code. */
  #children(start: number): number {
    const text = this.#text
    const gauge = this.#gauge
    while (gauge.opener === 'children') {
      gauge.endStatement()
      const at = skip.skipJsxText(text, start)
      if (text[at] === '{' || (text[at] === '<' && text[at + 1] !== '/')) {
        gauge.open(text[at] === '{' ? '{' : 'tag')
        this.#after = 'operator'
        return at + 1
      }
      gauge.close()
      // JSX text can't hold `>` or `}`, so there the tag was a list of type parameters, and this is code.
      if (text[at] === '<') start = skip.skipPast(text, at, '>')
    }
    this.#after = 'operand'
    return start
  }
}
