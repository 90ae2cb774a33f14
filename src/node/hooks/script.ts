import { readFileSync } from 'node:fs'
import { parse as lex } from 'es-module-lexer'
import { withSourceMap } from '../../slicer/source-map.ts'
import { needsCompiler, withMap } from '../compile.ts'
import type { SlicedCut } from '../plan.ts'
import type { HookSettings } from './imports.ts'
import type { Scope } from './scope.ts'

export interface Script {
  readonly format: 'module' | 'commonjs'
  /** JavaScript. */
  readonly code: string
  /** Whether `code` is just what the file holds. */
  readonly isAsWritten: boolean
}

export const readText = (file: string): string => new TextDecoder().decode(readFileSync(file))

/** As for the reader and bundlers, `import` or `export` makes a module, whatever the package's `type` says. */
function formatOf(scope: Scope, file: string, code: string): Script['format'] {
  if (file.endsWith('.cjs')) return 'commonjs'
  if (/\.m[jt]s$/.test(file) || !/\b(?:require|exports|__dirname|__filename)\b/.test(code)) return 'module'
  // TypeScript's `export =` is CommonJS in any package.
  const assignsExports = /\.tsx?$/.test(file) && /^module\.exports =/m.test(code)
  if (!assignsExports && !file.endsWith('.cts') && scope.isInModulePackage(file)) return 'module'
  try {
    return lex(code)[3] ? 'module' : 'commonjs'
  } catch {
    // Node will say what is wrong with it, and where.
    return 'module'
  }
}

/** With no slice's name, it is what stands in for the whole file. */
const textOfSlice = (cut: SlicedCut, slice: string): string =>
  withMap(withSourceMap(cut.slices.find(({ name }) => name === slice) ?? cut.facade, cut))

/** A file, or one of its slices, as Node must run it. Nothing for one that is none of our business. */
export function scriptOf(scope: Scope, file: string, slice: string, settings: HookSettings): Script | undefined {
  const { cuts, define, sources } = scope.plan
  const cut = cuts.get(file)
  const isDependency = scope.isInstalled(file) && !sources.has(file) && /\.[cm]?js$/.test(file)
  const isLeftAlone = !cut && (isDependency || settings.hasOtherLoader)
  const names = Object.keys(define)
  if (isLeftAlone && names.length === 0) return undefined

  const text = cut ? textOfSlice(cut, slice) : readText(file)
  const usesDefine = names.some((name) => text.includes(name.slice(name.lastIndexOf('.') + 1)))
  if (isLeftAlone && !usesDefine) return undefined
  const code = usesDefine || needsCompiler(file, text) ? scope.compile(file, text, { slice }) : text
  const format = formatOf(scope, file, code)
  const isAsWritten = code === text && !cut
  // With no syntax of either kind, a plain script may still count on sloppy mode.
  if (isAsWritten && format === 'module' && !/\b(?:import|export)\b/.test(code)) return undefined
  return { format, code, isAsWritten }
}
