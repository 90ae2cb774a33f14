import { resolve } from 'pathe'
import { isError } from '../../diagnostics/problem.ts'
import type { Build } from '../../project/build.ts'
import { userError } from '../supply.ts'

/** Where the first error lies, as Rollup and Vite describe a place. */
export function placeOf({ diagnostics, root }: Build) {
  const { file, line, column } = diagnostics.find((each) => isError(each) && each.file !== undefined) ?? {}
  if (!file || !line || !column) return undefined
  const id = resolve(root, file)
  return { id, loc: { file: id, line, column } }
}

/** Rollup and Vite show one error only, so it holds them all. */
export const failureOf = (build: Build): Error => Object.assign(userError(build.render()), placeOf(build))
