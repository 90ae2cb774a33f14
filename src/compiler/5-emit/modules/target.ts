import type { Config } from '../../config.ts'
import type { Model, Plugin, PluginModule } from '../../model.ts'
import type { Slices } from './slices.ts'

/** What the modules are made for. */
export interface Target {
  /** Whether `load` compares data with the table, and plugins can be swapped while the app runs. */
  readonly dev: boolean
  pluginSpecifier(plugin: Plugin, slice?: string): string
  /** `file` is `table` for `dist/runtime/table.js`. It may hold a slash. */
  runtimeSpecifier(file: string): string
  moduleSpecifier(name: string): string
  /** In dev: a number that changes when the plugin's code must be loaded anew. */
  revision?(plugin: Plugin): number
  /** In dev: keep one for as long as the config and the specifiers stay the same, and an edit emits only its plugin. */
  readonly cache?: WeakMap<PluginModule, { readonly key: string; readonly code: string }>
}

export interface Job {
  readonly model: Model
  readonly config: Config
  readonly target: Target
  readonly slicesOf: (plugin: Plugin) => Slices
}

/** Module name to its code, made on demand. */
export type Modules = ReadonlyMap<string, () => string>
