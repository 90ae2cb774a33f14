import { createRequire } from 'node:module'
import type { TransformFailure, TransformOptions } from 'esbuild'
import type { Source } from '../compiler/model.ts'
import { cacheFolderOf, readFromCache, writeToCache } from '../project/cache-folder.ts'
import { compilerOptionsFinder } from '../project/compiler-options.ts'
import { loadEsbuild } from '../project/esbuild.ts'
import { sha256 } from '../project/probes.ts'
import { nameOf } from '../shared/paths.ts'
import { languageOf } from '../syntax/language.ts'
import { leavingStreamsAlone } from './streams.ts'

/** Gives JavaScript with an inline source map. Without a `format`, imports and exports stay as they are. */
export type Compile = (file: string, text: string, more?: Variant) => string

interface Variant extends Pick<TransformOptions, 'format' | 'supported' | 'target' | 'banner'> {
  readonly slice?: string
}

const TAG_END = /<\/[\w.:-]*>|\/>/
const TAG_AS_VALUE = /(?:^|[=(,:?&|{[]|=>|\*\/|\b(?:return|default|yield|await))[ \t]*<[\p{L}_$>]/mu

/** It may mistake markup in a string for JSX, which costs only time. */
export const needsCompiler = (file: string, text: string): boolean =>
  !/\.[cm]?js$/.test(file) || (TAG_END.test(text) && TAG_AS_VALUE.test(text))

export const withMap = ({ code, map }: Source): string =>
  `${code}\n//# sourceMappingURL=data:application/json;base64,${Buffer.from(map).toString('base64')}\n`

function syntaxErrorOf(file: string, failure: unknown): unknown {
  const [first] = (failure as Partial<TransformFailure>).errors ?? []
  return first?.location
    ? new SyntaxError(`${file}:${first.location.line}:${first.location.column + 1}: ${first.text}`)
    : failure
}

/** esbuild takes longer to start than most programs do, so its output is kept on disk, one entry for each source. */
export function createCompiler(root: string, define: Readonly<Record<string, string>>): Compile {
  const require = createRequire(import.meta.url)
  const findOptions = compilerOptionsFinder()

  function compilerOptionsOf(file: string): Record<string, unknown> {
    const options = findOptions(file) ?? {}
    const compilesJsx = options.jsx?.startsWith('react') && options.jsx !== 'react-native'
    return { ...options, jsx: compilesJsx ? options.jsx : options.jsxFactory ? 'react' : 'react-jsx' }
  }

  return (file, text, { slice, ...more } = {}) => {
    const options: TransformOptions = {
      loader: languageOf(file),
      sourcefile: nameOf(file),
      sourcemap: 'inline',
      target: `node${process.versions.node}`,
      define,
      tsconfigRaw: JSON.stringify({ compilerOptions: compilerOptionsOf(file) }),
      ...(more.format && { platform: 'node' }),
      ...more,
    }
    const folder = cacheFolderOf(root)
    const entry = folder && `${folder}/compiled/${sha256(JSON.stringify([file, slice, options]))}`
    const stamp = sha256(require('esbuild/package.json').version + text)
    const stored = readFromCache(entry, stamp)
    if (stored) return stored.toString()

    let code: string
    try {
      code = leavingStreamsAlone(() => loadEsbuild().transformSync(text, options)).code
    } catch (failure) {
      throw syntaxErrorOf(file, failure)
    }
    writeToCache(entry, stamp, Buffer.from(code))
    return code
  }
}
