import type { PluginContext } from 'rolldown'
import { RUNTIME_ENTRY } from '../ids.ts'

// In watch mode, Vite keeps a worker's bundle until a file of that bundle changes, which a new plugin or config is not.
// So each worker names one of our files, and that one is said to have changed.

export const tieWorkerToTable = (context: PluginContext): void => context.addWatchFile(RUNTIME_ENTRY)

export function outdateWorkers(context: PluginContext): void {
  const hook = context.environment.plugins.find(({ name }) => name === 'vite:worker')?.watchChange
  if (hook) void ('handler' in hook ? hook.handler : hook).call(context, RUNTIME_ENTRY, { event: 'update' })
}
