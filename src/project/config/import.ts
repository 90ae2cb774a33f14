import { pathToFileURL } from 'node:url'
import type { Files, Span } from '../../shared/files.ts'
import { isOurs } from '../../shared/paths.ts'
import { messageOf } from '../../shared/text.ts'
import { statOf } from '../probes.ts'
import { readPrint } from '../questions.ts'
import { keepBundle, keptBundle } from './kept-bundle.ts'

export interface Failure {
  readonly error: string
  readonly at?: Span
}

export type Imported = { readonly exports: Readonly<Record<string, unknown>>; readonly error?: undefined } | Failure

const SPECIFIERS = /\b(?:from|import|require)\s*\(?\s*(["'`])(.*?)\1/g

/**
 * Node never forgets a module that it has loaded, and doesn't tell which files those were. So it may load a file only
 * if that is all that can change. Mistaking a comment for an import costs no more than starting esbuild.
 */
function standsAlone(file: string, text: string, files: Files): boolean {
  const isModule = file.endsWith('.mjs') || (file.endsWith('.js') && files.packageOf(file)?.manifest.type === 'module')
  return (
    isModule &&
    [...text.matchAll(SPECIFIERS)].every(([, , specifier]) => specifier?.startsWith('node:') || isOurs(specifier))
  )
}

/** Runs a module of the host's own, in any of its languages, and records the files that it was made from. */
export async function importHostModule(file: string, files: Files): Promise<Imported> {
  const content = files.read(file)
  if (content.type === 'text' && standsAlone(file, content.text, files)) {
    const version = encodeURIComponent(readPrint(statOf(file), content))
    try {
      return { exports: await import(`${pathToFileURL(file).href}?${version}`) }
    } catch (error) {
      // Node gives a syntax error no place, and esbuild does.
      if (!(error instanceof SyntaxError)) return { error: messageOf(error) }
    }
  }
  let code = keptBundle(file, files)
  if (code === undefined) {
    const made = await (await import('./bundle.ts')).bundle(file, files)
    if ('error' in made) return made
    keepBundle(file, made, files)
    code = made.code
  }
  try {
    return { exports: await import(`data:text/javascript;base64,${Buffer.from(code).toString('base64')}`) }
  } catch (error) {
    return { error: messageOf(error).replace(/data:text\/javascript\S*/g, 'the config') }
  }
}
