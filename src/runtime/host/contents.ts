import type { LifecycleMember } from '../../compiler/config.ts'
import type { PluginInfo } from '../../contract/runtime/host.ts'
import { PluginError } from '../error.ts'
import { deepFreeze } from '../freeze.ts'
import type { LoadLinks } from '../links.ts'
import type { Source } from '../source.ts'
import type { Validate } from './options.ts'

export type Options = Readonly<Record<string, unknown>>

/** What the host must know of a plugin besides its `PluginInfo`. For most plugins, that is nothing. */
export interface Needs extends Readonly<Partial<Record<LifecycleMember, true>>> {
  /** The plugins that it comes behind. */
  readonly after?: readonly string[]
  readonly lazy?: true
  /** Its options before a schema's defaults, where they differ. */
  readonly given?: Options
  /** Whether its options must be validated even if none arrive at run time. */
  readonly isPending?: true
  /** Whether its options' schema is code, in its first source. */
  readonly hasCodeSchema?: true
}

export interface HostContents {
  readonly apiVersion: number | string
  readonly infos: readonly PluginInfo[]
  /** By the plugin's index in `infos`. */
  readonly needs: Readonly<Record<number, Needs>>
  /** Likewise, for a plugin whose code the host runs. The first source has its lifecycle. */
  readonly sources: Readonly<Record<number, readonly Source[]>>
  readonly links: LoadLinks
  /** Nothing where no plugin has a schema for its options. */
  readonly validate?: Validate
}

export interface HostedPlugin extends Needs {
  readonly name: string
  readonly info: PluginInfo
  readonly sources: readonly Source[]
}

export const pluginsIn = ({ infos, needs, sources }: HostContents): Map<string, HostedPlugin> =>
  new Map(
    deepFreeze(infos).map((info, index) => [
      info.name,
      { ...deepFreeze(needs[index]), name: info.name, info, sources: sources[index] ?? [] },
    ]),
  )

/** A part of the runtime that comes in a chunk of its own. */
export const download = <T>(load: () => Promise<T>): Promise<T> =>
  load().catch((cause: unknown) => {
    throw new PluginError('LOAD_FAILED', 'A part of the registry failed to load.', { cause })
  })
