import type { RegistryOptions } from '../contract/config.ts'
import type { Diagnostic } from '../diagnostics/diagnostic.ts'
import { isError } from '../diagnostics/problem.ts'
import { createBuilder } from '../project/builder.ts'
import { findingsOnBothSides, TOOL_SURROUNDINGS } from '../project/check.ts'
import { type Listing, listingOf } from '../project/listing.ts'

/** What `check --json` and `list --json` print, in one object. With errors, the lists are empty. */
export interface CheckResult extends Omit<Listing, 'apiVersion'> {
  /** Whether there are no errors. There may be warnings. */
  readonly ok: boolean
  readonly diagnostics: readonly Diagnostic[]
  /** Nothing if the config is at fault. */
  readonly apiVersion?: Listing['apiVersion']
}

/**
 * Checks every plugin, and runs none. It takes a whole config, or where to find one. A bad plugin or config is a
 * diagnostic, never a rejection.
 */
export async function check(config?: RegistryOptions): Promise<CheckResult> {
  const surroundings = { ...TOOL_SURROUNDINGS, root: process.cwd() }
  const buildWith = (input: unknown) => createBuilder(input, surroundings, { ignoresConfigFile: true }).build()
  const build = await buildWith(config)
  const { diagnostics } = await findingsOnBothSides(build, (side) => buildWith({ ...config, side }))
  if (build.ok && !diagnostics.some(isError)) return { ok: true, diagnostics, ...listingOf(build.model, build.config) }
  const apiVersion = build.config?.contract.apiVersion
  return { ok: false, diagnostics, apiVersion, plugins: [], extensions: [], skipped: [] }
}
