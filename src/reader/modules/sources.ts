import type { Program } from 'oxc-parser'
import type { Files, FileText } from '../../shared/files.ts'
import { isScript } from '../../shared/paths.ts'
import { beginBatch } from '../../syntax/lazy-tree.ts'
import { parse } from '../../syntax/parse.ts'
import { isTypeOnly } from '../../syntax/tree.ts'
import { inFull } from '../realm.ts'
import type { ReadFailure } from '../seen.ts'
import type { ByFile } from './by-file.ts'

export type Source =
  | { readonly type: 'script'; readonly program: Program; readonly hasModuleSyntax: boolean }
  | { readonly type: 'json'; readonly text: string; readonly value: unknown }
  | { readonly type: 'failed'; readonly failure: ReadFailure }

/** In characters. A longer file gains nothing from being parsed ahead, and its tree would hold memory meanwhile. */
const MOST_AHEAD = 50_000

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
    try {
      return { type: 'json', text, value: JSON.parse(text) }
    } catch (error) {
      return failed('syntax', 'This is not valid JSON.', file, Number(/position (\d+)/.exec(String(error))?.[1] ?? 0))
    }
  }
  const parsed = parse(file, text)
  if (!parsed.problem) return { type: 'script', program: parsed.program, hasModuleSyntax: parsed.hasModuleSyntax }
  const { type, message, start, end } = parsed.problem
  return failed(type, message, file, start, end)
}

/** Parses each file once, and keeps its tree for as long as a read is likely to want it. */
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
    if (!source) known.set(file, (source = this.#ahead.get(file) ?? sourceOf(file, content)))
    return source
  }

  forgetPrivate(): void {
    this.#known.forgetPrivate()
  }

  /** Parses these files, and those that they import from their own folders, one step for all of them at a time. */
  parseAhead(entries: readonly string[]): void {
    const files = this.#files
    const ahead = (this.#ahead = new Map())
    const isNew = (file: string): boolean => !ahead.has(file) && !this.#known.for(file).has(file)
    const parseAll = (batch: readonly string[]): void =>
      batch
        .map((file) => files.read(file))
        .forEach((content, index) => {
          const file = batch[index]!
          if (content.type === 'text' && content.text.length <= MOST_AHEAD && isNew(file))
            ahead.set(file, sourceOf(file, content))
        })
    beginBatch()
    parseAll(entries)
    const imported: string[] = []
    ahead.forEach((source, file) => {
      if (source.type !== 'script') return
      for (const node of source.program.body) {
        if (node.type !== 'ImportDeclaration') break
        if (!node.source.value.startsWith('./') || isTypeOnly(node)) continue
        const found = files.resolve(node.source.value, file, 'import')
        if (found.type === 'file' && !found.suffix && isScript(found.file)) imported.push(found.file)
      }
    })
    parseAll(imported)
  }
}
