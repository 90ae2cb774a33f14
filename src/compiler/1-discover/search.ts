import { resolve } from 'pathe'
import type { Problem } from '../../diagnostics/problem.ts'
import type { Files } from '../../shared/files.ts'
import type { Config } from '../config.ts'
import type { Skip } from '../model.ts'

/** What each part of discovery works with, and adds to. */
export interface Search {
  readonly config: Config
  readonly files: Files
  readonly home: string
  readonly problems: Problem[]
  readonly skipped: (Skip & { readonly isFolderWithoutIndex?: boolean })[]
}

export const absolutePath = (path: string, { config, home }: Search): string =>
  /^~(?:[/\\]|$)/.test(path) ? resolve(home, `.${path.slice(1)}`) : resolve(config.root, path)
