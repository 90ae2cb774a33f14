import type { Surroundings } from '../project/build.ts'
import { processConditions } from './conditions.ts'

/** What the reader may take as given about this process: the plugins will run in it, unchanged. */
export function processDefine(): Record<string, string> {
  return { 'process.env.NODE_ENV': JSON.stringify(process.env.NODE_ENV) ?? 'undefined' }
}

export const processSurroundings = (root: string): Surroundings => ({
  root,
  side: 'server',
  define: processDefine(),
  conditions: processConditions(),
  listsSources: true,
})
