import type { PluginInfo } from '../../contract/runtime/host.ts'
import { PluginError } from '../error.ts'
import type { Needs } from '../host/contents.ts'
import { isObject, isSame } from '../same.ts'
import { pluginOf, type PluginObject, type Source } from '../source.ts'

export interface DescribedExtension {
  readonly kind: string
  readonly name: string
  readonly data: unknown
  readonly capabilities?: object
  /** An index into its plugin's sources. */
  readonly slice: number
  /** What the author wrote, where that isn't `data`. */
  readonly written?: unknown
  /** The fields that must be as written, or absent. `true` where the whole extension must be. */
  readonly compared: readonly string[] | true
}

export interface Description {
  readonly info: PluginInfo
  readonly needs: Needs
  readonly extensions: readonly DescribedExtension[]
}

/** One plugin as the dev server sends it. */
export interface PluginDefinition {
  /** Changes when its code must be loaded anew. */
  readonly revision: number
  /** A `Description`, as JSON. It stays text so that telling whether it changed is cheap. */
  readonly text: string
  readonly imports: readonly Source[1][]
  /** By the index of the extension. */
  readonly eager?: () => readonly unknown[]
}

export interface LivePlugin extends Description {
  readonly definition: PluginDefinition
  readonly sources: readonly Source[]
}

/** The first part of an extension that isn't what the reader saw. */
function mismatchIn(extension: any, { data, written = data, compared }: DescribedExtension): string | undefined {
  if (compared !== true) {
    const seen = new Map(Object.entries(written as object))
    const read = (key: string): unknown => (seen.has(key) || !(key in Object.prototype) ? extension?.[key] : undefined)
    const key = compared.find((each) => !isSame(seen.get(each), read(each)))
    return key === undefined ? key : `"${key}"`
  }
  const reserved = { overrides: undefined, capabilities: undefined }
  const withoutReserved = (value: unknown): unknown => (isObject(value) ? { ...value, ...reserved } : value)
  return isSame(withoutReserved(written), withoutReserved(extension)) ? undefined : 'value'
}

/** Each module is compared just once, as it loads: later on, a plugin is free to change its own objects. */
const mismatches = new WeakMap<PluginObject, ReadonlyMap<string, string | undefined>>()

export function createLivePlugin(definition: PluginDefinition): LivePlugin {
  const description: Description = JSON.parse(definition.text)
  const { info, needs, extensions } = description

  const sources = definition.imports.map((importModule, slice): Source => {
    let plugin: PluginObject
    async function importAndCompare(): ReturnType<Source[1]> {
      const module = await importModule()
      plugin = pluginOf(module.default)
      if (!mismatches.has(plugin)) {
        const own = extensions.filter((each) => each.slice === slice)
        const found = own.map(
          (each) => [`${each.kind}/${each.name}`, mismatchIn(plugin[each.kind]?.[each.name], each)] as const,
        )
        mismatches.set(plugin, new Map(found))
      }
      return module
    }
    function verify(kind: string, name: string, id?: string): void {
      const part = mismatches.get(plugin)!.get(`${kind}/${name}`)
      if (!part) return
      const message = `"${id}" has another ${part} when it runs than the one in the table. Make it a constant, or declare it as code().`
      throw new PluginError('DATA_MISMATCH', message, info.name, id)
    }
    return [info.name, importAndCompare, needs.setup ? 1 : 0, verify]
  })
  return { ...description, definition, sources }
}
