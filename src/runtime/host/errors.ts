import { PluginError } from '../error.ts'

export const notStarted = (plugin?: string): PluginError =>
  new PluginError('NOT_STARTED', `${plugin ? `"${plugin}"` : 'The host'} is not running`, plugin)

export const failedIn = (plugin: string, what: string, cause: unknown): PluginError =>
  new PluginError('PLUGIN_FAILED', `"${plugin}" failed in ${what}`, plugin, undefined, cause)

export const timedOut = (plugin: string, what: string, limit: number): PluginError =>
  new PluginError('PLUGIN_TIMEOUT', `"${plugin}" timed out after ${limit} ms in ${what}`, plugin)

export function refuse(message: string, plugin?: string): never {
  throw new PluginError('INVALID_OPTIONS', message, plugin)
}
