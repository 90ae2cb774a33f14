import type { Hindrance } from '../../diagnostics/catalogue/cut.ts'
import type { Note } from '../../diagnostics/problem.ts'
import type { Reader, Reading } from '../../reader/seen.ts'
import type { Files, Span } from '../../shared/files.ts'
import type { Outlines } from '../../slicer/effects/library.ts'
import type { Import } from '../../syntax/imports.ts'
import type { Claimed } from '../claims.ts'
import type { Config } from '../config.ts'
import type { Candidate, PluginModule } from '../model.ts'

export interface CutRequest {
  readonly candidate: Candidate
  readonly module: PluginModule
  readonly reading: Extract<Reading, { type: 'read' }>
  readonly config: Config
  readonly files: Files
  readonly reader: Reader
  readonly claimed: Claimed
  readonly memo: CutMemo
}

/** What was learned about the modules that plugins import, by file. It starts empty, and lives for one compile. */
interface CutMemo {
  readonly outlines: Outlines
  readonly imports: Map<string, readonly Import[]>
}

/** Why one plugin can't be cut. */
export interface Refusal extends Hindrance {
  readonly at: Span
  readonly notes?: readonly Note[]
}
