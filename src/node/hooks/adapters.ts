import { pathToFileURL } from 'node:url'
import { basename } from 'pathe'
import { literal, moduleOf } from '../../compiler/5-emit/modules/js.ts'
import { isRecord, parseJson } from '../../shared/json.ts'
import { readText } from './script.ts'

// ES modules for the files that a bundler lets a module import, and Node doesn't.

const STYLE = /\.(?:css|less|s[ac]ss|styl)$/
const MEDIA = /\.(?:avif|bmp|gif|ico|jpe?g|png|svg|webp|mp[34]|ogg|wav|webm|[ot]tf|woff2?|pdf)$/i
const LEFT_TO_NODE = /^[^.]*$|\.(?:node|wasm)$/

const EXPORTS_LITERAL = /\b(?:module\.exports\s*=|Object\.assign\((?:module\.)?exports,)\s*[{\w]/
const ASSIGNED_EXPORT = /\bexports(?:\.|,\s*["'])([\w$]+)/g
const LITERAL_KEY = /(?:^|[{,])\s*(?:async\s+)?["']?([A-Za-z_$][\w$]*)["']?\s*(?=[:(,}])/gm

/** `setUp` declares `value`. It is the default export, and those of its members that are named are exports too. */
function exporting(setUp: string, names: Iterable<string>): string {
  const members = [...new Set(names)].filter((name) => name !== 'default' && !/\p{Surrogate}/u.test(name))
  return moduleOf(
    setUp,
    'export default value',
    ...members.map(
      (name, index) => `const _${index} = value?.[${literal(name)}]; export { _${index} as ${literal(name)} }`,
    ),
  )
}

export function jsonModule(file: string): string {
  const text = readText(file)
  const { value, error, offset } = parseJson(text)
  if (error) throw new SyntaxError(`${file}:${text.slice(0, offset).split('\n').length}: ${error}`)
  return exporting(`const value = JSON.parse(${literal(text)})`, isRecord(value) ? Object.keys(value) : [])
}

/** Node finds the names in `exports.a = 1`, but not those in `module.exports = { a: 1 }`. */
export const listsExportsInLiteral = (code: string): boolean => EXPORTS_LITERAL.test(code)

/** Names must be known before the module runs, so each word that could be one is offered. */
export function commonJsModule(file: string, code: string): string {
  const words = [ASSIGNED_EXPORT, LITERAL_KEY].flatMap((pattern) =>
    Array.from(code.matchAll(pattern), ([, word]) => word!),
  )
  const path = literal(file)
  return exporting(`const value = process.getBuiltinModule('module').createRequire(${path})(${path})`, words)
}

export function assetModule(file: string, query: URLSearchParams): string | undefined {
  if (query.has('raw')) return `export default ${literal(readText(file))}`
  if (query.has('url') || MEDIA.test(file)) return `export default ${literal(pathToFileURL(file).href)}`
  return STYLE.test(file) ? 'export default {}' : undefined
}

/** A function, since the reader took the file for code. It throws, so that no check passes on what it would give. */
export function standInModule(file: string): string | undefined {
  if (LEFT_TO_NODE.test(basename(file))) return undefined
  const message = `${basename(file)} needs a bundler, so it can't be run here.`
  return `export default function () { throw new Error(${literal(message)}) }`
}
