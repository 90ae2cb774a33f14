import type { LifecycleMember } from '../../compiler/config.ts'
import type { PluginInfo } from '../../contract/runtime/host.ts'
import type { Links } from '../deferred/links.ts'
import type { validate } from '../deferred/options.ts'
import { deepFreeze } from '../freeze.ts'
import type { Deferred } from '../kit.ts'
import type { Source } from '../source.ts'
import type { Life } from './life.ts'

export type Options = Readonly<Record<string, unknown>>

/** What the host must know of a plugin besides its `PluginInfo`. For most plugins, that is nothing. */
export interface Needs extends Readonly<Partial<Record<LifecycleMember, true>>> {
  /** The plugins that it comes behind. */
  readonly after?: readonly string[]
  readonly lazy?: true
  /** Its options before its schema's defaults, where they differ. */
  readonly raw?: Options
  /** Whether its options must be validated even if none arrive at run time. */
  readonly pending?: true
  /** Where its options' schema is: in its `PluginInfo`, or in its first source. */
  readonly schema?: 'json' | 'code'
}

export interface HostContents {
  readonly apiVersion: number | string
  readonly infos: readonly PluginInfo[]
  /** In the order of `infos`. */
  readonly needs: readonly Needs[]
  /** Likewise. A plugin's first source has its lifecycle. */
  readonly sources: readonly (readonly Source[])[]
  readonly links: Deferred<{ readonly default: Links }>
  /** Nothing where no plugin has a schema for its options. */
  readonly options?: Deferred<{ readonly validate: typeof validate }>
}

/** One plugin in one session. New options make a new one. */
export interface Hosted extends Needs {
  readonly name: string
  readonly info: PluginInfo
  readonly sources: readonly Source[]
  /** The options that have arrived at run time. */
  given?: Options
  /** `info` with its finished options. Nothing until they are validated. */
  settled?: PluginInfo
  life?: Life
  /** Why its last setup failed. */
  failure?: unknown
}

export const pluginsIn = ({ infos, needs, sources }: HostContents): Map<string, Hosted> =>
  new Map(
    deepFreeze(infos).map((info, index) => [
      info.name,
      { ...deepFreeze(needs[index]), name: info.name, info, sources: sources[index]! },
    ]),
  )
