import { resolve } from 'pathe'
import { isError } from '../../diagnostics/problem.ts'
import type { Build } from '../../project/build.ts'
import { userError } from '../supply.ts'

/** Rollup and Vite show one error only, so it holds them all, and lies where the first does. */
export function failureOf(build: Build): Error {
  const error = userError(build.render())
  const first = build.diagnostics.find((diagnostic) => isError(diagnostic) && diagnostic.file !== undefined)
  if (!first?.file) return error
  const file = resolve(build.root, first.file)
  return Object.assign(error, { id: file, loc: { file, line: first.line, column: first.column } })
}
