import { parse as lex } from 'es-module-lexer'
import { languageOf } from './language.ts'
import { parseWhole } from './parse.ts'
import { type Import, reachOf } from './reach.ts'

export type { Import }

const BUNDLE_LENGTH = 100_000

/** Bundlers rename theirs to `__require` or `require$1`. */
const REQUIRE = /(?<![\w$])_*require(?:\$?\d+)?\s*\(\s*(?:(["'`])([^"'`\\\n$]*)\1(?=\s*[,)])|(?=[^\s)]))/g

/**
 * What a file imports, in the order of its text, at a fraction of the cost of its tree. `import type` is left out. It
 * may list too much, such as a `require` in a comment; `reachOf` is exact. Nothing if the file doesn't parse.
 */
export function importsOf(file: string, text: string): readonly Import[] | undefined {
  const lexed = mayHaveJsx(file, text) ? undefined : lexedImports(text)
  if (lexed) {
    // Both find TypeScript's `import a = require('a')`.
    const byStart = new Map([...lexed, ...requireCalls(text)].map((found) => [found.start, found]))
    return [...byStart.values()].sort((a, b) => a.start - b.start)
  }
  const parsed = parseWhole(file, text)
  return parsed.problem ? undefined : reachOf(parsed.program).imports
}

/** The lexer can take JSX text for a string, and miss an import without a word. In a bundle, tags are only HTML. */
function mayHaveJsx(file: string, text: string): boolean {
  return file.endsWith('x') || (languageOf(file) === 'jsx' && text.length < BUNDLE_LENGTH && /<\/|\/>/.test(text))
}

/** Nothing where the lexer gives up. */
function lexedImports(text: string): Import[] | undefined {
  if (!/\bimport\b|\bfrom\s*["'/]/.test(text)) return []
  try {
    return lex(text)[0].flatMap((found): Import[] => {
      const { start, end } = found
      if (found.type === 'dynamic') {
        return [{ specifier: found.glob ? undefined : found.specifier, start, end, by: 'import', isDynamic: true }]
      }
      if (found.type === 'import-meta' || found.typeOnly) return []
      return [{ specifier: found.specifier, start: start - 1, end: end + 1, by: 'import', isDynamic: false }]
    })
  } catch {
    return undefined
  }
}

function requireCalls(text: string): Import[] {
  if (!text.includes('require')) return []
  return Array.from(text.matchAll(REQUIRE), ({ 0: call, 2: specifier, index }) => {
    const end = index + call.length
    const start = specifier === undefined ? index : end - specifier.length - 2
    return { specifier, start, end, by: 'require', isDynamic: true }
  })
}
