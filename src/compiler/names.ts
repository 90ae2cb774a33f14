import type { Kind, LifecycleMember } from './config.ts'

/** For a namespace, and for the name of an extension, a hook or a shared config. */
export const NAME = /^[A-Za-z0-9][\w.:-]*$/

/** A plugin may go by its package's name. */
export const PLUGIN_NAME = /^(?:@[\w.~-]+\/[\w.~-]+|[A-Za-z0-9][\w.:~-]*)$/

export const VERSION = /^(?:0|[1-9]\d*)(?:\.(?:0|[1-9]\d*)){2}(?:-[\w.-]+)?(?:\+[\w.-]+)?$/

export const LIFECYCLE: readonly LifecycleMember[] = ['setup', 'teardown', 'health']

/** The keys of a plugin, beside one for each kind. */
export const PLUGIN_KEYS: readonly string[] = ['meta', 'hooks', 'configs', 'options', ...LIFECYCLE]

/** The keys that any extension may have, beside its fields. */
export const RESERVED_KEYS: readonly string[] = ['overrides', 'capabilities']

/** `await` would call a `then`, and a `__proto__` key sets the prototype. */
export const BARRED_FIELDS: readonly string[] = ['then', '__proto__']

export const idOf = (kind: Pick<Kind, 'name' | 'flat'>, namespace: string | undefined, name: string): string =>
  kind.flat || namespace === undefined ? name : `${namespace}/${kind.name}/${name}`

export const configIdOf = (namespace: string | undefined, name: string): string =>
  idOf({ name: 'configs', flat: false }, namespace, name)
