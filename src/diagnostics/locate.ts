import type { Span } from '../shared/files.ts'
import { byCodePoint } from '../shared/order.ts'
import { fromRoot } from '../shared/paths.ts'
import type { Diagnostic, Location } from './diagnostic.ts'
import type { Problem } from './problem.ts'
import { SourceLines } from './source.ts'

/** A place, with what it takes to draw it. */
export interface Excerpt extends Location {
  readonly label: string
  readonly length: number
  readonly source: SourceLines
}

export interface Located {
  readonly problem: Problem
  readonly main?: Excerpt
  readonly notes: readonly Excerpt[]
}

export type Locate = (at: Span, label?: string) => Excerpt

export function createLocator(root: string, textOf: (file: string) => string): Locate {
  const sources = new Map<string, SourceLines>()
  return ({ file, start, end }, label = '') => {
    const source = sources.getOrInsertComputed(file, () => new SourceLines(textOf(file)))
    return { file: fromRoot(root, file), ...source.positionOf(start), length: end - start, label, source }
  }
}

const byPlace = ({ main: a }: Located, { main: b }: Located): number =>
  byCodePoint(a?.file ?? '', b?.file ?? '') || (a?.line ?? 0) - (b?.line ?? 0) || (a?.column ?? 0) - (b?.column ?? 0)

/** Sorted by place. A fault in a shared file is found by each plugin that uses it, and is told once. */
export function locateAll(problems: readonly Problem[], locate: Locate): Located[] {
  const distinct = new Map(
    problems.map((problem) => [JSON.stringify([problem.message, problem.at, problem.notes]), problem]),
  )
  return Array.from(distinct.values(), (problem) => ({
    problem,
    main: problem.at && locate(problem.at, problem.label),
    notes: (problem.notes ?? []).map(({ at, message }) => locate(at, message)),
  })).sort(byPlace)
}

export function toDiagnostic({ problem: { code, severity, message, hint }, main, notes }: Located): Diagnostic {
  const locationOf = ({ file, line, column }: Location): Location => ({ file, line, column })
  const related = notes.map((note) => ({ message: note.label, ...locationOf(note) }))
  return { code, severity, message, ...(hint && { hint }), ...(main && locationOf(main)), related }
}
