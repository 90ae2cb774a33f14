import { pluginOf } from './source.ts'

/** An entry's `eager`. Without `fields`, the whole extension is eager. What the author made is left unfrozen. */
export function eagerOf(exported: unknown, kind: string, name: string, fields?: readonly string[]): unknown {
  const extension = pluginOf(exported)[kind][name]
  return fields ? Object.freeze(Object.fromEntries(fields.map((field) => [field, extension[field]]))) : extension
}
