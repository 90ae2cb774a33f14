import { gateWithout } from '../../diagnostics/catalogue/cut.ts'
import type { Linking, NamedPlugin } from './linking.ts'

/** A check that runs without its limits, or its list of what to refuse, would allow everything. */
export function checkGates({ candidate, module, meta }: NamedPlugin, { config, problems }: Linking): void {
  if (!module.staysOnServer) return
  const isConfigured = candidate.options !== undefined || config.options.has(meta.name)
  const missing = module.leftOnServer ?? (isConfigured ? 'options' : undefined)
  if (!missing) return
  for (const { name, on, at } of module.hooks) {
    if (config.contract.events.get(on)?.role === 'gate')
      problems.push(gateWithout({ plugin: meta.name, hook: name, on, missing }, at))
  }
}
