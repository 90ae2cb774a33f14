import type { NormalizedOutputOptions, OutputBundle, PluginContext } from 'rolldown'
import { importsAtStart } from '../../diagnostics/catalogue/bundlers.ts'
import { textOf } from '../supply.ts'

/** In one file, Rolldown still runs a plugin only when it is loaded, but has to hoist its external imports. */
export function warnOfHoisting(this: PluginContext, output: NormalizedOutputOptions, bundle: OutputBundle): void {
  if (output.format !== 'es' || output.codeSplitting) return
  if (Object.values(bundle).some((file) => file.type === 'chunk' && file.imports.length > 0))
    this.warn(textOf(importsAtStart({ fix: 'Leave `output.codeSplitting` on, and write the output to a folder.' })))
}
