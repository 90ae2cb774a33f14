import type { Compiler } from 'webpack'
import type { Destination } from '../../project/build.ts'
import { isRecord } from '../../shared/json.ts'

// Externals are settled before the resolver runs, and neither webpack nor Rspack lets a plugin ask about them.

/** What a function in `externals` is given. */
interface Question {
  readonly request: string
  readonly [more: string]: unknown
}

type Match = readonly [value: unknown, type?: string]

function call(external: Function, question: Question): Promise<Match> {
  return new Promise((resolve, reject) => {
    const done = (error: unknown, ...match: Match): void => (error ? reject(error) : resolve(match))
    const result = external.length === 3 ? external(question.context, question.request, done) : external(question, done)
    if (result?.then || external.length < 2) Promise.resolve(result).then((value) => resolve([value]), reject)
  })
}

async function matchIn(externals: unknown, question: Question): Promise<Match> {
  const { request } = question
  if (typeof externals === 'function') return call(externals, question)
  if (externals === request || (externals instanceof RegExp && request.search(externals) >= 0)) return [true]
  if (isRecord(externals) && Object.hasOwn(externals, request)) return [externals[request]]
  for (const each of Array.isArray(externals) ? externals : []) {
    const match = await matchIn(each, question)
    if (match[0] !== undefined && match[0] !== false) return match
  }
  return [undefined]
}

function destinationOf([written, given]: Match, defaultType: string, request: string): Destination | undefined {
  const value = isRecord(written) && 'external' in written ? written.external : written
  if (value === undefined || value === false) return undefined
  // An object has a name for each type, and UMD takes that of CommonJS in Node.
  const named = isRecord(value) ? (value[given ?? defaultType] ?? value.commonjs2 ?? value.commonjs) : value
  const [target, ...members]: unknown[] = [named === true ? request : named].flat()
  const [, type = given ?? defaultType, id = ''] = /^(?:([a-z\d-]+) )?(.*)$/s.exec(String(target))!
  const by = /^(?:module|import|modern-module)/.test(type) ? 'import' : 'require'
  // A global, or a script from elsewhere, is taken to be a copy of the package that was asked for.
  if (by === 'require' && !/commonjs|umd/.test(type)) return { type: 'external', id: request, by: 'import' }
  // One member of a module is no file that could be read.
  return members.length > 0 ? { type: 'bundled', id: '' } : { type: 'external', id, by }
}

/** Nothing if the import is bundled. */
export async function externalFor(
  { options, webpack }: Compiler,
  question: Question,
): Promise<Destination | undefined> {
  const plugins = options.plugins.filter((plugin) => plugin instanceof webpack.ExternalsPlugin)
  for (const { type, externals } of [...plugins, { type: options.externalsType, externals: options.externals }]) {
    const destination = destinationOf(await matchIn(externals, question), String(type), question.request)
    if (destination) return destination
  }
  return undefined
}
