import { extname, relative } from 'pathe'
import type { Config } from '../../compiler/config.ts'
import type { Model } from '../../compiler/model.ts'
import { compilerOptionsFinder } from '../../project/compiler-options.ts'
import { createFiles } from '../../project/files.ts'
import { statOf } from '../../project/probes.ts'
import { inFolder, installedFolderOf, isRelative, isTypeScript } from '../../shared/paths.ts'

export const FORMATS = ['ts', 'esm', 'cjs'] as const

export type Format = (typeof FORMATS)[number]

/** Where the modules go, and in which language. */
export interface Layout {
  readonly folder: string
  readonly format: Format
  /** Of the written modules, such as `.cjs`. */
  readonly extension: string
  /** Whether TypeScript is imported by its own ending, as Node needs in order to run it from source. */
  readonly keepsEndings: boolean
}

/** By default, TypeScript where the project uses it, and else the kind of module that the folder holds. */
export function layoutOf(model: Model, { root }: Config, folder: string, chosen?: Format): Layout {
  const type = createFiles({ root }).packageOf(inFolder(folder, 'index.js'))?.manifest.type
  const native = type === 'module' ? 'esm' : 'cjs'
  const usesTypeScript =
    statOf(inFolder(root, 'tsconfig.json')) ||
    model.plugins.some(({ candidate: { file } }) => isTypeScript(file) && !installedFolderOf(root, file))
  const format = chosen ?? (usesTypeScript ? 'ts' : native)
  const extension = format === native ? '.js' : { ts: '.ts', esm: '.mjs', cjs: '.cjs' }[format]
  const { rewriteRelativeImportExtensions = false } = compilerOptionsFinder()(inFolder(folder, 'index.ts')) ?? {}
  return { folder, format, extension, keepsEndings: rewriteRelativeImportExtensions }
}

export function relativePath(folder: string, path: string): string {
  const found = relative(folder, path) || '.'
  return isRelative(found) ? found : `./${found}`
}

/** How a written module in `folder` imports a file. TypeScript usually names the file that it will compile it to. */
export function specifierOf({ format, keepsEndings }: Layout, folder: string, file: string): string {
  const path = relativePath(folder, file)
  if (format === 'cjs' || (format === 'ts' && keepsEndings)) return path
  if (format === 'esm') return path.replace(/[%#?]/g, encodeURIComponent)
  const ending = extname(path)
  return path.slice(0, -ending.length) + ending.replace(/[jt]sx?$/, 'js')
}
