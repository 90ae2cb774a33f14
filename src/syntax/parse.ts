import { createRequire } from 'node:module'
import type { Program } from 'oxc-parser'
import { rawTransferSupported } from 'oxc-parser/src-js/bindings'
import type { Tree } from 'oxc-parser/src-js/generated/deserialize/ts'
import { earlyError } from './early-errors.ts'
import { languageOf } from './language.ts'
import { lazyTree, type Options } from './lazy-tree.ts'
import { isSurelyShallow } from './nesting/ceiling.ts'
import { deepestPlace } from './nesting/scan.ts'

export interface ParseProblem {
  readonly type: 'syntax' | 'limit'
  readonly message: string
  readonly start: number
  readonly end: number
}

export type Parsed =
  | {
      readonly program: Program
      /** Whether the text has `import`, `export`, `import.meta` or a top-level `await`, or its name says `.mjs`. */
      readonly hasModuleSyntax: boolean
      readonly problem?: undefined
    }
  | { readonly problem: ParseProblem }

/**
 * Gives ESTree with no parenthesis nodes, no `raw` on literals and nothing inside a type. A function's `params` and
 * `body` are inherited getters that build both on first use, so leave them alone until they are needed. They throw a
 * `RangeError` if the stack runs out.
 *
 * A few mistakes, such as a `class` with no name or an undeclared `#field`, are only found when `isThorough`, which
 * doubles the time. Ask for it once a tree has turned out to make no sense.
 */
export function parse(file: string, text: string, isThorough = false): Parsed {
  return parseWith(file, text, { showSemanticErrors: isThorough, isLazy: true })
}

/** For a caller that looks at all of the code. Every function is built at once, so nothing throws later. */
export function parseWhole(file: string, text: string): Parsed {
  return parseWith(file, text, { isLazy: false })
}

function parseWith(file: string, text: string, settings: Omit<Options, 'lang'>): Parsed {
  const sourceType = /\.m[jt]s$/.test(file) ? 'module' : file.endsWith('.cjs') ? 'commonjs' : 'unambiguous'
  const options: Options = { lang: languageOf(file), sourceType, preserveParens: false, ...settings }
  let tree = treeOf(text, options)
  // Only CommonJS may `return` at its top level.
  if (sourceType === 'unambiguous' && tree?.errors.length && !tree.module.hasModuleSyntax) {
    tree = treeOf(text, { ...options, sourceType: 'commonjs' })
  }
  if (!tree) return { problem: tooDeep(file, text) }
  const { program, errors } = tree
  // Of an error's two places, the earlier is the bracket that was opened or the name that was taken.
  const [error] = errors.map(({ message, labels }) => ({
    message,
    node: labels.toSorted((a, b) => b.start - a.start)[0],
  }))
  const { message, node } = error ?? earlyError(program, options.lang) ?? {}
  if (message === undefined) return { program, hasModuleSyntax: program.sourceType === 'module' }
  return { problem: { type: 'syntax', message, start: node?.start ?? 0, end: node?.end ?? 0 } }
}

export function tooDeep(file: string, text: string): ParseProblem {
  const { at } = deepestPlace(text, languageOf(file))
  return { type: 'limit', message: 'The code is nested too deeply to be read.', start: at, end: at + 1 }
}

/** Nothing if the text nests too deeply for the native stack, or for JavaScript's. */
function treeOf(text: string, options: Options): Tree | undefined {
  const isShallow = () => !deepestPlace(text, options.lang).isTooDeep
  try {
    if (rawTransferSupported()) return lazyTree(text, options, (utf8) => isSurelyShallow(text, utf8) || isShallow())
    // Electron and 32-bit systems can't share memory with the parser.
    const oxc: typeof import('oxc-parser') = createRequire(import.meta.url)('oxc-parser')
    return isShallow() ? oxc.parseSync('', text, options) : undefined
  } catch (error) {
    if (error instanceof RangeError && error.message.includes('call stack')) return undefined
    throw error
  }
}
