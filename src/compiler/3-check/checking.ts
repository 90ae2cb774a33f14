import type { Files } from '../../shared/files.ts'
import type { Contract } from '../config.ts'
import type { Validate } from '../json-schemas.ts'
import type { Candidate } from '../model.ts'
import type { Accepts } from './api-version.ts'
import type { Inspector } from './inspector.ts'
import type { Verdicts } from './verdicts.ts'

/** What each check of one plugin works with. */
export interface Checking {
  readonly candidate: Candidate
  readonly contract: Contract
  readonly files: Files
  readonly inspector: Inspector
  readonly accepts: Accepts
  readonly validate: Validate
  readonly verdicts: Verdicts
}
