// A program as one text: each file follows a line such as `//// main.js`. What comes before the first is a remark.
import type { Program } from './programs.ts'

export const pack = (program: Program) =>
  Object.entries(program)
    .map(([file, text]) => `//// ${file}\n${text.trim()}\n`)
    .join('')

export function unpack(archive: string): Program {
  const sections = archive.split(/^\/\/\/\/ /m).slice(1)
  return Object.fromEntries(sections.map((section) => /^(\S+)\s([^]*)/.exec(section).slice(1)))
}
