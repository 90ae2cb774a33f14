import { resolve } from 'pathe'
import { isError } from '../diagnostics/problem.ts'
import type { Build, Builder, BuilderSettings, Findings, Surroundings } from '../project/build.ts'
import { createBuilder } from '../project/builder.ts'
import { TOOL_SURROUNDINGS } from '../project/check.ts'
import { count } from '../shared/text.ts'
import { annotationOf } from './annotations.ts'
import { type Call, UsageError } from './command.ts'

const PROGRESS_EVERY = 250

/** The builder that `--root`, `--config`, `--side` and `--contract` ask for. With no side it shows both. */
export async function builderFor(
  call: Call,
  surroundings: Partial<Surroundings> = {},
  settings: BuilderSettings = {},
): Promise<Builder> {
  const { root, side, flags, terminal } = call
  const around = { ...TOOL_SURROUNDINGS, root, ...surroundings }
  const onProgress = (done: number, total: number): void => {
    if (done > 0 && done % PROGRESS_EVERY === 0) terminal.progress(`Reading plugins: ${done} of ${total}`)
  }
  const config = typeof flags.config === 'string' ? resolve(flags.config) : undefined
  if (typeof flags.contract !== 'string') return createBuilder({ config, side }, around, { onProgress, ...settings })
  if (config) throw new UsageError('Give --config or --contract, not both.')
  return createBuilder({ side }, around, { onProgress, contract: { specifier: flags.contract }, ...settings })
}

export const buildFor = async (
  call: Call,
  surroundings?: Partial<Surroundings>,
  settings?: BuilderSettings,
): Promise<Build> => (await builderFor(call, surroundings, settings)).build()

/** As JSON under `--json`; else on standard error, so that a command's own output stays apart. */
export function printFindings({ json, terminal, root }: Call, findings: Findings & { readonly root?: string }): void {
  const { diagnostics } = findings
  if (json) return terminal.printJson({ diagnostics })
  if (diagnostics.length === 0) return
  const errors = diagnostics.filter(isError).length
  const warnings = diagnostics.length - errors
  const tally = [errors > 0 && count(errors, 'error'), warnings > 0 && count(warnings, 'warning')]
    .filter(Boolean)
    .join(' and ')
  terminal.warn(`${findings.render({ color: terminal.hasColor })}\n\nFound ${tally}.`)
  if (process.env.GITHUB_ACTIONS !== 'true') return
  for (const diagnostic of diagnostics) terminal.warn(annotationOf(diagnostic, findings.root ?? root))
}
