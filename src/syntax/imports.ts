import { parse } from './parse.ts'
import { type Import, reachOf } from './reach.ts'

export type { Import }

/** What a file imports, in the order of its text, with types left out. Nothing if it doesn't parse. */
export function importsOf(file: string, text: string): readonly Import[] | undefined {
  if (!/\b(?:import|from|require|getBuiltinModule)\b/.test(text)) return []
  const parsed = parse(file, text)
  return parsed.problem ? undefined : reachOf(parsed.program).imports
}
