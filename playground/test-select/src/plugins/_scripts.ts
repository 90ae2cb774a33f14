import { posix } from 'node:path'
import type { Edge, Project } from '../api.ts'

/** An edge from each script to each relative path that `pathsIn` finds in its text. */
export const edgesFromScripts = (project: Project, pathsIn: (text: string, file: string) => string[]): Edge[] =>
  project.files
    .filter((file) => /\.[cm]?[jt]s$/.test(file))
    .flatMap((from) =>
      pathsIn(project.read(from), from)
        .filter((path) => path.startsWith('.'))
        .map((path) => ({ from, to: posix.join(posix.dirname(from), path) })),
    )
