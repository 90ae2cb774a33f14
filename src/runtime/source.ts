import { PluginError } from './error.ts'

/** A plugin's object, or the part of it that one slice holds. */
export type PluginObject = Record<string, any>

/** One module of a plugin. A tuple, as an app's entry chunk may hold thousands. */
export type Source = readonly [
  plugin: string,
  importModule: () => Promise<{ readonly default?: unknown }>,
  hasSetup?: 0 | 1,
  /** In development: throws if an extension isn't what the reader saw. */
  verify?: (kind: string, name: string, id?: string) => void,
]

/**
 * The object of each source that has loaded, and of each factory that was called. It is handed over here, not through a
 * promise, which would call a `then` that it has.
 */
export const loaded = new WeakMap<object, PluginObject>()

export function pluginOf(exported: any): PluginObject {
  // Node and some bundlers give all of `module.exports` as the default export.
  if (exported.__esModule) exported = exported.default
  if (typeof exported !== 'function') return exported
  if (!loaded.get(exported)) loaded.set(exported, exported())
  return loaded.get(exported)!
}

export const loadFailed = (plugin: string, id?: string, cause?: unknown): PluginError =>
  new PluginError('LOAD_FAILED', `"${plugin}" failed to load`, plugin, id, cause)

/** A failure isn't kept, so the next call tries again. */
export async function importSource(source: Source, id?: string): Promise<void> {
  try {
    // After a module has thrown, webpack gives it with no exports, which `pluginOf` throws on.
    if (!loaded.get(source)) loaded.set(source, pluginOf((await source[1]()).default))
  } catch (cause) {
    throw loadFailed(source[0], id, cause)
  }
}

/** One extension or hook of a source that has loaded. */
export function memberOf(source: Source, key: string, name: string, id?: string): any {
  const member = loaded.get(source)?.[key]?.[name]
  if (member === undefined) throw loadFailed(source[0], id)
  source[3]?.(key, name, id)
  return member
}
