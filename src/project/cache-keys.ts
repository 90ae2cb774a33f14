import { standardSchemasOf } from '../compiler/3-check/verdicts.ts'
import type { Config } from '../compiler/config.ts'
import { cacheFolderOf, toolStamp } from './cache-folder.ts'
import { crc32 } from './probes.ts'

const { isRegExp } = process.getBuiltinModule('node:util').types

/** A line that changes with the tool, and with anything in these parts of a config but their Standard Schemas. */
export function stampOf(...parts: unknown[]): string {
  return JSON.stringify([toolStamp(), ...parts], function (this: Record<string, unknown>, key, value) {
    if (key === 'standardSchema' && this.role === 'data') return Boolean(value)
    return value instanceof Map ? [...value] : isRegExp(value) ? { pattern: String(value) } : value
  })
}

/** All that an examination depends on, but for the disk and the Standard Schemas. */
export function examinationStamp(config: Config): string {
  const { contract, root, side, split, define, isForBundler, listsSources } = config
  const { alias, conditions, mainFields, extensions, extensionAlias, transpiler } = config
  // Fields that share a schema share its rulings.
  const sharing = standardSchemasOf(contract).map((schema, _, all) => all.indexOf(schema))
  return stampOf(contract, sharing, {
    root,
    side,
    split,
    define,
    alias,
    conditions,
    mainFields,
    extensions,
    extensionAlias,
    transpiler,
    isForBundler,
    listsSources,
  })
}

/** Tools and bundlers differ in their settings, and each keeps its own files, so that they don't evict each other. */
export function cacheFileOf(
  { root, id, side, define, conditions, isForBundler }: Config,
  ending: string,
): string | undefined {
  const folder = cacheFolderOf(root)
  const hash = crc32(JSON.stringify([root, id, side, Object.keys(define), conditions, isForBundler]))
  return folder && `${folder}/${hash.toString(36)}.${ending}`
}
