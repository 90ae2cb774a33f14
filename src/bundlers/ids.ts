import { fileURLToPath } from 'node:url'
import { normalize } from 'pathe'

export { DEFAULT_ID } from '../project/config/resolve.ts'

export const NAME = 'unplugin-registry'

/** An app's own import of this must meet the instance that generated code uses, or `instanceof` would fail. */
export const RUNTIME_SPECIFIER = 'unplugin-registry/runtime'

/** The one package that the runtime imports, on demand. */
export const RUNTIME_DEPENDENCY = '@cfworker/json-schema'

export const SCRIPT = /\.[cm]?[jt]sx?(?:\?|$)/

export const SLICE_QUERY = /\?slice=([\w-]+)&lang\.\w+$/

/** A file of this very copy of the package. This module is built into `dist`. */
export const ownFile = (path: string): string => normalize(fileURLToPath(new URL(path, import.meta.url)))

export const RUNTIME_ENTRY = ownFile('runtime.js')

/** The result means the same to JavaScript, Go and Rust, whose engines all get our filters. */
export const escapePattern = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')

/** Matches what a registry may have to resolve. */
export const specifierPattern = (id: string): RegExp =>
  new RegExp(`^${escapePattern(id)}(?:/|$)|^${RUNTIME_SPECIFIER}$`)

export const isUnder = (id: string, specifier: string): boolean => specifier === id || specifier.startsWith(`${id}/`)

export function splitQuery(id: string): [file: string, query: string] {
  const at = id.lastIndexOf('?')
  return at > id.lastIndexOf('/') ? [id.slice(0, at), id.slice(at)] : [id, '']
}
