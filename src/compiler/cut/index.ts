import { cannotSplit } from '../../diagnostics/catalogue/cut.ts'
import type { Reader, Reading } from '../../reader/seen.ts'
import type { Files } from '../../shared/files.ts'
import type { Config } from '../config.ts'
import type { Candidate, Cut, Outcome, PluginModule } from '../model.ts'

export interface CutRequest {
  readonly candidate: Candidate
  readonly module: PluginModule
  readonly reading: Extract<Reading, { type: 'read' }>
  readonly config: Config
  readonly files: Files
  readonly reader: Reader
}

/** Cuts one plugin's module as `split`, `only` and its eager fields ask. */
export function cutPlugin({ module, reading, config }: CutRequest): Outcome<Cut | undefined> {
  const reason = 'modules are not cut yet'
  if (config.side && module.elsewhere.length > 0) {
    const problem = cannotSplit({ plugin: module.meta?.name ?? '', side: config.side, reason }, reading.exportAt)
    return { value: undefined, problems: [problem] }
  }
  return { value: { type: 'whole', reason }, problems: [] }
}
