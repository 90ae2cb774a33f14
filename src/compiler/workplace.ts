import type { Problem } from '../diagnostics/problem.ts'
import type { PackageUse, SharedWrite } from '../reader/seen.ts'
import type { Files, Tracked } from '../shared/files.ts'
import type { Ruling } from './3-check/verdicts.ts'
import type { PluginModule } from './model.ts'

/** All that is learnt from one plugin by itself. It is JSON, so it can be stored. */
export interface Examined {
  readonly module: PluginModule
  /** With both sides in it, where `module` has just one. */
  readonly whole?: PluginModule
  readonly problems: readonly Problem[]
  readonly rulings: readonly Ruling[]
  readonly modules: readonly string[]
  readonly sharedWrites: readonly SharedWrite[]
  readonly packages?: PackageUse
}

export type Examination = Tracked<Examined>

/** What a compile is given, beside the config. */
export interface Workplace {
  readonly files: Files
  /** What `~` stands for. */
  readonly home: string
  /** From an earlier compile with the same config: just those whose inputs and rulings still hold. */
  readonly examinations: ReadonlyMap<string, Examination>
  readonly onProgress?: (done: number, total: number) => void
}
