import { parse } from '../../../src/syntax/parse.ts'
import { freeReferences } from '../../../src/syntax/scopes.ts'
import { walk } from '../../../src/syntax/tree.ts'
import { useOf } from '../../../src/syntax/uses.ts'
import type { Program } from './programs.ts'

const isStatement = ({ type }) => /(?:Statement|Declaration)$/.test(type)
const isExpression = ({ type }) => /(?:Expression|Literal|^Identifier)$/.test(type)

/** Shorter texts, the boldest first: a node dropped, or replaced by a part of it or by a literal. */
function* smaller(file: string, text: string) {
  const paths = []
  const { program } = file.endsWith('.json') ? {} : parse(file, text)
  if (program) walk(program, true, (path) => paths.push(path) > 0)
  for (const { node, field } of paths.slice(1)) {
    const [before, after] = [text.slice(0, node.start), text.slice(node.end)]
    const isListed = /^(?:properties|elements|arguments|specifiers|cases|params|body|consequent)$/.test(field)
    const isSameSort = isStatement(node) ? isStatement : isExpression(node) ? isExpression : () => false
    if (isListed) yield [node.start, before + after.replace(/^\s*,? ?/, '')]
    if (node.type === 'BlockStatement')
      yield [node.start, before + text.slice(node.start + 1, node.end - 1).trim() + after]
    if (isExpression(node)) for (const literal of ['0', '1', '{}', '[]']) yield [node.start, before + literal + after]
    for (const { node: part, parent } of paths) {
      const isNear = parent?.node === node || parent?.parent?.node === node || parent?.parent?.parent?.node === node
      if (isNear && isSameSort(part)) yield [node.start, before + text.slice(part.start, part.end) + after]
    }
    if (/\(\s*$/.test(before) && after.startsWith(')'))
      yield [node.start, before.replace(/\(\s*$/, '') + text.slice(node.start, node.end) + after.slice(1)]
  }
}

function globalsOf(file: string, text: string) {
  const { program } = parse(file, text, true)
  return (
    program &&
    freeReferences(program).names.map(({ name, path }) => {
      const { keys, type } = useOf(path)
      return `${[name, ...keys].join('.')} ${type === 'written'}`
    })
  )
}

/** Cuts a program down for as long as `holds` does. */
export async function shrink(program: Program, holds: (program: Program) => Promise<boolean>): Promise<Program> {
  async function shrinkFrom(file: string, from: number): Promise<number | undefined> {
    const globals = globalsOf(file, program[file]) ?? []
    for (const [at, text] of smaller(file, program[file])) {
      if (at < from || text.length >= program[file].length) continue
      // A new use of a global could turn one fault into another.
      if (!globalsOf(file, text)?.every((name) => globals.includes(name))) continue
      if (!(await holds({ ...program, [file]: text }))) continue
      program = { ...program, [file]: text }
      return at
    }
  }

  for (let before; before !== program;) {
    before = program
    for (const file of Object.keys(program)) {
      if (!(file in program) || file.endsWith('package.json')) continue
      const { [file]: _, [file.replace(/[^/]+$/, 'package.json')]: __, ...without } = program
      if (file !== Object.keys(program)[0] && (await holds(without))) program = without
      else for (let at = 0; at !== undefined;) at = await shrinkFrom(file, at)
    }
  }
  return program
}
