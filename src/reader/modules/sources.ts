import type { Program } from 'oxc-parser'
import type { Files, FileText } from '../../shared/files.ts'
import { parseJson } from '../../shared/json.ts'
import { isScript } from '../../shared/paths.ts'
import { beginBatch } from '../../syntax/lazy-tree.ts'
import { parse } from '../../syntax/parse.ts'
import { isTypeOnly } from '../../syntax/tree.ts'
import { inFull } from '../realm.ts'
import type { ReadFailure } from '../seen.ts'
import type { ByFile } from './by-file.ts'
import { packageFolderOf } from './packages.ts'

export type Source =
  | { readonly type: 'script'; readonly program: Program; readonly hasModuleSyntax: boolean }
  | { readonly type: 'json'; readonly text: string; readonly value: unknown }
  | { readonly type: 'failed'; readonly failure: ReadFailure }

/** A longer file gains nothing from being parsed ahead, and its tree would hold memory meanwhile. */
const isShort = (content: FileText): content is FileText & { type: 'text' } =>
  content.type === 'text' && content.text.length <= 50_000

/** Only a guess at what will be loaded, and a wrong one costs only time. It passes over `() => require(…)`. */
const LOAD_IN_PACKAGE = /(?:(?<!=> )(require\()|from )["'](\.[^"']+)["']/g
const LOADS_OF_AN_INDEX = 8

const failed = (type: ReadFailure['type'], message: string, file: string, start = 0, end = start): Source => ({
  type: 'failed',
  failure: { type, message, at: { file, start, end } },
})

function sourceOf(file: string, content: FileText): Source {
  if (content.type === 'missing') return failed('file', 'The file is missing.', file)
  if (content.type === 'failed') return failed('file', `The file can't be opened: ${content.reason}.`, file)
  if (content.type === 'too-large') {
    const message = `The file has ${inFull(content.bytes)} bytes, and the limit is ${inFull(content.limit)}.`
    return failed('limit', message, file)
  }
  const { text } = content
  if (file.endsWith('.json')) {
    const { value, error, offset } = parseJson(text)
    return error ? failed('syntax', `This is not valid JSON: ${error}.`, file, offset) : { type: 'json', text, value }
  }
  const parsed = parse(file, text)
  if (!parsed.problem) return { type: 'script', program: parsed.program, hasModuleSyntax: parsed.hasModuleSyntax }
  const { type, message, start, end } = parsed.problem
  return failed(type, message, file, start, end)
}

/**
 * Parses each file once, and keeps its tree for as long as a read is likely to want it. Files that are parsed one after
 * the other take far less time than between stretches of reading, so those that will be wanted are parsed ahead.
 */
export class Sources {
  readonly #files: Files
  readonly #known: ByFile<Source>
  #ahead = new Map<string, Source>()

  constructor(files: Files, known: ByFile<Source>) {
    this.#files = files
    this.#known = known
  }

  get(file: string): Source {
    const content = this.#files.read(file)
    const known = this.#known.for(file)
    let source = known.get(file)
    if (source) return source
    known.set(file, (source = this.#ahead.get(file) ?? sourceOf(file, content)))
    if (packageFolderOf(file) && isShort(content)) {
      const loads = [...content.text.matchAll(LOAD_IN_PACKAGE)]
      if (loads.length >= LOADS_OF_AN_INDEX)
        this.#parseAll(
          loads.flatMap(([, call, specifier]) => this.#scriptAt(specifier!, file, call ? 'require' : 'import')),
        )
    }
    return source
  }

  forgetPrivate(): void {
    this.#known.forgetPrivate()
  }

  /** Parses the files of the next reads, and those that they import from their own folders. */
  parseAhead(entries: readonly string[]): void {
    this.#ahead = new Map()
    beginBatch()
    this.#parseAll(entries)
    const imported: string[] = []
    this.#ahead.forEach((source, file) => {
      for (const node of source.type === 'script' ? source.program.body : []) {
        if (node.type !== 'ImportDeclaration') break
        if (node.source.value.startsWith('./') && !isTypeOnly(node))
          imported.push(...this.#scriptAt(node.source.value, file, 'import'))
      }
    })
    this.#parseAll(imported)
  }

  #scriptAt(specifier: string, importer: string, by: 'import' | 'require'): string[] {
    const found = this.#files.resolve(specifier, importer, by)
    return found.type === 'file' && !found.suffix && isScript(found.file) ? [found.file] : []
  }

  #parseAll(files: readonly string[]): void {
    const contents = files.map((file) => this.#files.read(file))
    contents.forEach((content, index) => {
      const file = files[index]!
      if (isShort(content) && !this.#ahead.has(file) && !this.#known.for(file).has(file))
        this.#ahead.set(file, sourceOf(file, content))
    })
  }
}
