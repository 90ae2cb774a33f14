import { pathToFileURL } from 'node:url'
import { basename, dirname, normalize, resolve } from 'pathe'
import { fromRoot } from '../../shared/paths.ts'
import type { Spelling } from '../generate.ts'
import { isUnder, ownFile, RUNTIME_ENTRY, RUNTIME_SPECIFIER, splitQuery } from '../ids.ts'
import type { Supply } from '../supply.ts'

const FILE = '/~file/'
const PACKAGE = '/~package/'

/** A module needs a file. Each generated one is this file, with its specifier as the query and its text replaced. */
export const CARRIER = ownFile('index.js')

/** Generated code is in the source maps, so it holds no absolute path; nor does it lie where its imports start from. */
export const spelling: Spelling = {
  file: (path, { id, root }) => id + FILE + fromRoot(root, path),
  package: (specifier, _, { id }) => id + PACKAGE + specifier,
}

/** In a request, a `!` ends the name of a loader. It is safe in the context, and in a URL. */
function requestFor(file: string, query = ''): { context: string; request: string } {
  const name = basename(file)
  const path = name.includes('!') ? pathToFileURL(file).href.replaceAll('!', '%21') : `./${name}`
  return { context: dirname(file), request: path + query }
}

/** What to resolve in place of one of our specifiers, which webpack would refuse as a URL of an unknown scheme. */
export function redirect(specifier: string, { id, build }: Supply): { context: string; request: string } | undefined {
  if (specifier === RUNTIME_SPECIFIER) return requestFor(RUNTIME_ENTRY)
  if (!isUnder(id, specifier)) return undefined
  const rest = specifier.slice(id.length)
  if (rest.startsWith(PACKAGE)) return { context: build.root, request: rest.slice(PACKAGE.length) }
  if (!rest.startsWith(FILE)) return requestFor(CARRIER, `?${encodeURIComponent(specifier)}`)
  const [path, query] = splitQuery(rest.slice(FILE.length))
  return requestFor(resolve(build.root, path), query)
}

/** A module's path and query. Before each `#` in a resource stands a null byte, or before Rspack 2.4 a zero-width space. */
export const idOf = (resource: string): string => normalize(resource.replaceAll('\0', '').replaceAll('\u200B#', '#'))

/** The specifier of the generated module that a resource carries, if it does. */
export function carriedBy(resource: string): string | undefined {
  const [file, query] = splitQuery(resource)
  return file === CARRIER && query ? decodeURIComponent(query.slice(1)) : undefined
}
