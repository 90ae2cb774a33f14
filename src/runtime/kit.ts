import { PluginError } from './error.ts'
import { isObject } from './same.ts'
import { unknownName } from './unknown.ts'

/**
 * The files in `deferred/` are chunks that load when they are first needed. They import nothing from outside it, and are
 * handed this instead: a chunk that shares a module with an entry never loads while that entry awaits it at its top level.
 */
export const kit = { PluginError, unknownName, isObject }

export type Kit = typeof kit

export type Deferred<T> = () => Promise<T>

export const download = <T>(load: Deferred<T>): Promise<T> =>
  load().catch((cause: unknown) => {
    throw new PluginError('LOAD_FAILED', 'The host failed to load', undefined, undefined, cause)
  })
