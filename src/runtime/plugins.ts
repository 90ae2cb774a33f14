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
  if (!plugin) throw new PluginError('UNKNOWN_EXTENSION', unknownName('plugins', name, plugins.keys()), name)
  return plugin
}

export function createPlugins(registry: Registry, contents: PluginsContents): Plugins {
  let edition: unknown = 0
  let byName: Map<string, PluginInfo>
  let list: readonly PluginInfo[]
  let all: ReturnType<Plugins['all']>

  function plugins(): Map<string, PluginInfo> {
    if (edition === registry.edition) return byName
    const infos = deepFreeze(contents.infos).map((info) => registry.session?.plugins.get(info.name)?.settled ?? info)
    all = Object.freeze(infos.map((info) => Object.freeze({ ...info, enabled: !registry.hides?.(info.name) })))
    list = Object.freeze(infos.filter((info) => !registry.hides?.(info.name)))
    edition = registry.edition
    return (byName = new Map(list.map((info) => [info.name, info])))
  }

  return {
    list: () => plugins() && list,
    all: () => plugins() && all,
    has: (name): name is string => plugins().has(name),
    get: (name) => pluginNamed(plugins(), name),
  }
}
