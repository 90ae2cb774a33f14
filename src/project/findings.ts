import { createLocator, type Locate, locateAll, toDiagnostic } from '../diagnostics/locate.ts'
import { colored, plain } from '../diagnostics/paint.ts'
import type { Problem } from '../diagnostics/problem.ts'
import { renderProblem } from '../diagnostics/render.ts'
import type { Files } from '../shared/files.ts'
import type { Findings } from './build.ts'
import { textOf } from './probes.ts'

/** Turns spans into root-relative files, lines and columns. */
export const locatorFor = (root: string, read: Files['read'] = textOf): Locate =>
  createLocator(root, (file) => {
    const content = read(file)
    return content.type === 'text' ? content.text : ''
  })

export function describe(problems: readonly Problem[], root: string): Findings {
  const located = locateAll(problems, locatorFor(root))
  return {
    diagnostics: located.map(toDiagnostic),
    render: ({ color, severity } = {}) =>
      located
        .filter(({ problem }) => !severity || problem.severity === severity)
        .map((each) => renderProblem(each, color ? colored : plain))
        .join('\n\n'),
  }
}
