import { fileURLToPath, pathToFileURL } from 'node:url'
import { normalize } from 'pathe'
import type { Plan } from '../plan.ts'

const SCHEME = 'unplugin-registry:'

/** What a module's URL says of it. `key` is a plan's. */
export type Address =
  | { readonly type: 'generated'; readonly key: string; readonly name: string }
  | { readonly type: 'file'; readonly key?: string; readonly file: string; readonly query: URLSearchParams }

export const generatedUrl = ({ key }: Plan, name = ''): string => `${SCHEME}${key}/${encodeURIComponent(name)}`

/** `suffix` is a `?query`, or `''`. */
export function fileUrl({ key, fresh }: Plan, file: string, suffix: string): string {
  const url = pathToFileURL(file).href + suffix
  return fresh.has(file) ? `${url}${suffix ? '&' : '?'}registry=${key}` : url
}

export function addressOf(url: string): Address | undefined {
  if (url.startsWith(SCHEME)) {
    const [key = '', name = ''] = url.slice(SCHEME.length).split(/[/?]/)
    return { type: 'generated', key, name: decodeURIComponent(name) }
  }
  if (!url.startsWith('file:')) return undefined
  const parsed = new URL(url)
  const query = parsed.searchParams
  return { type: 'file', key: query.get('registry') ?? undefined, file: normalize(fileURLToPath(parsed)), query }
}

/** The name of the generated module that a specifier asks for: `''` for the id itself. */
export const moduleNameIn = (id: string, specifier: string): string | undefined =>
  specifier === id || specifier.startsWith(`${id}/`) ? specifier.slice(id.length + 1) : undefined
