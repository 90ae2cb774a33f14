import type { PluginInfo, Plugins } from '../contract/runtime/host.ts'
import { PluginError } from './error.ts'
import { deepFreeze } from './freeze.ts'
import type { Registry } from './registry.ts'
import { unknownName } from './unknown.ts'

export interface PluginsContents {
  readonly infos: readonly PluginInfo[]
}

export function pluginNamed<T>(plugins: ReadonlyMap<string, T>, name: string): T {
  const plugin = plugins.get(name)
  if (!plugin)
    throw new PluginError('UNKNOWN_EXTENSION', unknownName('plugins', name, plugins.keys()), { plugin: name })
  return plugin
}

export function createPlugins(registry: Registry, contents: PluginsContents): Plugins {
  let version: number | undefined
  let byName: Map<string, PluginInfo>
  let list: readonly PluginInfo[]

  function plugins(): Map<string, PluginInfo> {
    // Options change with no new version.
    const current = registry.version + (registry.notified ?? 0)
    if (version === current) return byName
    list = Object.freeze(
      deepFreeze(contents.infos)
        .filter(({ name }) => !registry.hides?.(name))
        .map((info) => registry.session?.settings.get(info.name)?.info ?? info),
    )
    version = current
    return (byName = new Map(list.map((info) => [info.name, info])))
  }

  return {
    list: () => plugins() && list,
    has: (name): name is string => plugins().has(name),
    get: (name) => pluginNamed(plugins(), name),
  }
}
