// Fills in the templates of expressions.ts and statements.ts.
//
//   #number   an expression of that type        @number   the same, and it may use the template's own names
//   =number   a variable that may be assigned   %number   a variable or a literal, so nothing with an effect
//   $number   a new name, for this template     $$number  a new name, for the statements that follow
//   $1        the template's first new name     ~         the `#` of a private name
//   @block    statements; @loop may `break`, @try may `throw`, and @body is a function's, which returns a number
//
// A line that starts with LOOP, TRY, RETURN or TOP is only for such a place. TOP is outside every function.
import { EXPRESSIONS, LEAVES, OF_ANY_TYPE, UNKNOWNS } from './expressions.ts'
import type { Random } from './random.ts'
import { DECLARATIONS, OPENINGS, STATEMENTS, UNKNOWN_STATEMENTS } from './statements.ts'

export interface Variable {
  /** Any expression that reads it. */
  name: string
  type: string
  isAssignable: boolean
}

interface Place {
  variables: Variable[]
  depth: number
  allows: string[]
}

const TYPES = [...Object.keys(LEAVES), 'counter', 'label', 'block', 'loop', 'try', 'body']
const HOLE = new RegExp(`(\\$\\$|[#@=%$])(${TYPES.sort((a, b) => b.length - a.length).join('|')}|(?<=\\$)\\d)`)

function compile(lines = '') {
  return lines
    .split('\n')
    .filter((line) => line.trim())
    .map((line) => {
      const [, needs, text] = /^\s*(?:(LOOP|TRY|RETURN|TOP) )?(.*?)\s*$/.exec(line)
      const assigns = Array.from(text.matchAll(/=([a-z]+)/g), ([, type]) => type)
      const defers = /=>|function[ *]|class |\) \{ @body/.test(text)
      return { needs, assigns, defers, parts: text.replaceAll('~', '\0').split(HOLE) }
    })
}

const byType = (linesOf) => new Map(Object.keys(LEAVES).map((type) => [type, compile(linesOf(type))]))
const leaves = byType((type) => LEAVES[type])
const expressions = byType((type) => EXPRESSIONS[type] + OF_ANY_TYPE.replaceAll('TYPE', type))
const unknowns = byType((type) => UNKNOWNS[type])
const [openings, declarations, statements, unknownStatements] = [
  OPENINGS,
  DECLARATIONS,
  STATEMENTS,
  UNKNOWN_STATEMENTS,
].map(compile)

/** `unknownRate` is how often a choice falls on something that only a real run can tell. */
export function createWriter(random: Random, unknownRate: number) {
  let names = 0

  function expression(type: string, place: Place): string {
    const unknown = unknowns.get(type)
    if (
      place.depth >= 0 &&
      unknown.length > 0 &&
      random.chance(type === 'boolean' ? unknownRate * 4 : unknownRate / 2)
    ) {
      return `(${fill(unknown, place)})`
    }
    return place.depth > 0 && random.chance(0.5) ? `(${fill(expressions.get(type), place)})` : atom(type, place)
  }

  function atom(type: string, place: Place): string {
    const fitting = place.variables.filter((variable) => variable.type === type || type === 'any')
    const isNamed = fitting.length > 0 && random.chance(type === 'number' ? 0.6 : 0.95)
    return isNamed ? random.pick(fitting).name : `(${random.pick(leaves.get(type)).parts[0]})`
  }

  function statement(place: Place, isDeclaration = random.chance(0.2)): string {
    if (isDeclaration) return fill(declarations, place)
    return fill(random.chance(unknownRate) ? unknownStatements : statements, place)
  }

  function block(kind: string, around: Place): string {
    const allows =
      kind === 'body' ? ['RETURN'] : kind === 'block' ? around.allows : [...around.allows, kind.toUpperCase()]
    const place = { ...around, allows, variables: [...around.variables] }
    const lines = Array.from({ length: place.depth < 0 ? 0 : 1 + random.below(2) }, () => statement(place))
    if (kind === 'body') lines.push(`return ${expression('number', place)};`)
    return lines.join('\n')
  }

  function fill(templates: ReturnType<typeof compile>, place: Place): string {
    const assignable = (type) => place.variables.filter((each) => each.isAssignable && each.type === type)
    const fits = ({ needs, assigns }) =>
      (!needs || place.allows.includes(needs)) && assigns.every((type) => assignable(type).length > 0)
    let template = random.pick(templates)
    while (!fits(template)) template = random.pick(templates)

    const { parts, defers } = template
    const outer = { variables: place.variables, depth: place.depth - 1, allows: defers ? [] : place.allows }
    const inner = { ...outer, variables: [...place.variables] }
    const declared: Variable[] = []
    const fresh: string[] = []
    let text = parts[0]
    function hole(sign: string, type: string): string {
      if (sign === '%') return atom(type, outer)
      if (sign === '=') return random.pick(assignable(type)).name
      if (sign === '#') return expression(type, outer)
      if (sign === '@') return type in LEAVES ? expression(type, inner) : block(type, inner)
      if (/\d/.test(type)) return fresh[Number(type) - 1]
      const name = type[0] + ++names
      fresh.push(name)
      if (sign === '$$') declared.push({ name, type, isAssignable: /(?:^let \[.*|(?:let|var) )$/s.test(text) })
      else if (type !== 'label')
        inner.variables.push({ name, type: type === 'counter' ? 'number' : type, isAssignable: false })
      return name
    }
    for (let index = 1; index < parts.length; index += 3)
      text += hole(parts[index], parts[index + 1]) + parts[index + 2]
    place.variables.push(...declared)
    return text
  }

  /** Writes a module's statements, and adds what they declare to `variables`. */
  return function write(variables: Variable[], length: number): string {
    const place = (depth) => ({ variables, depth, allows: ['TOP'] })
    const lines = [fill(openings, place(2))]
    while (lines.length < length)
      lines.push(statement(place(2 + random.below(2)), random.chance(lines.length < 3 ? 0.6 : 0.2)))
    return lines.join('\n').replaceAll('\0', '#')
  }
}
