import type { Session } from './host/session.ts'

/** Whether a plugin, or with `kind` and `id` one of its entries, was disabled at run time. */
export type Hides = (plugin: string, kind?: string, id?: string) => boolean

/** All that the parts of one registry share. They know each other only through it, so an app ships just those it uses. */
export interface Registry {
  /** Replaced when the entries or the plugins are no longer the same. */
  version?: object
  /** Replaced with `version`, and when a plugin's options may have changed. */
  edition?: object
  hides?: Hides
  /** There from the moment that `start` begins until `stop` does. */
  session?: Session
}
