import { type Program, parseSync } from 'oxc-parser'

export interface ParseProblem {
  readonly type: 'syntax' | 'limit'
  readonly message: string
  readonly start: number
  readonly end: number
}

export type Parsed =
  | {
      readonly program: Program
      /** Whether the text has `import`, `export`, `import.meta` or a top-level `await`. */
      readonly hasModuleSyntax: boolean
      readonly problem?: undefined
    }
  | { readonly problem: ParseProblem }

const SCRIPT = /\.(?:[cm]?[jt]s|[jt]sx)$/

export const isScript = (file: string): boolean => SCRIPT.test(file)

/**
 * Gives ESTree with no parenthesis nodes. The `body` of a function may be a getter that builds it on first use, so
 * leave it alone until it is needed.
 */
export function parse(file: string, text: string): Parsed {
  const lang = file.endsWith('.tsx') ? 'tsx' : /\.[cm]?ts$/.test(file) ? 'ts' : 'jsx'
  const sourceType = /\.m[jt]s$/.test(file) ? 'module' : file.endsWith('.cjs') ? 'commonjs' : 'unambiguous'
  const result = parseSync(file, text, { lang, sourceType, preserveParens: false, rawTransfer: true })
  const [error] = result.errors
  if (!error) return { program: result.program, hasModuleSyntax: result.module.hasModuleSyntax }
  const { start = 0, end = 0 } = error.labels[0] ?? {}
  return { problem: { type: 'syntax', message: error.message, start, end } }
}
