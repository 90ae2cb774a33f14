import type { Files } from '../../shared/files.ts'
import { folderOf } from '../../shared/paths.ts'
import { cacheFolderOf, readFromCache, toolStamp, writeToCache } from '../cache-folder.ts'
import { sha256, textOf } from '../probes.ts'
import { type Question, resolutionPrint, textPrint } from '../questions.ts'
import { tsconfigsFor } from '../tsconfigs.ts'

/** A host's module with all that it imports, and what was asked of the disk to make it. */
export interface Bundle {
  readonly code: string
  /** Missing where they are not all known. */
  readonly questions?: readonly Question[]
}

function fileFor(entry: string): string | undefined {
  const folder = cacheFolderOf(folderOf(entry))
  return folder && `${folder}/host-${sha256(entry).slice(0, 12)}.cache`
}

/** Puts the questions again, which also has `files` watch what the bundle was made from. */
function answersTo(questions: readonly Question[], files: Files): string {
  const answers = questions.map(([type, path, specifier]) =>
    type === 'import' || type === 'require'
      ? resolutionPrint(files.resolve(specifier, path, type))
      : textPrint(files.read(path)),
  )
  const tsconfigs = [...tsconfigsFor(new Set(questions.map(([, path]) => folderOf(path))))].map((file) => textOf(file))
  return sha256(JSON.stringify([answers, tsconfigs]))
}

/** The last bundle of a module, if bundling it again would give the same. That spares starting esbuild. */
export function keptBundle(entry: string, files: Files): string | undefined {
  const text = readFromCache(fileFor(entry), toolStamp())?.toString()
  const kept: (Required<Bundle> & { answers: string }) | undefined = text && JSON.parse(text)
  return kept && kept.answers === answersTo(kept.questions, files) ? kept.code : undefined
}

export function keepBundle(entry: string, bundle: Bundle, files: Files): void {
  if (!bundle.questions) return
  const kept = { ...bundle, answers: answersTo(bundle.questions, files) }
  writeToCache(fileFor(entry), toolStamp(), Buffer.from(JSON.stringify(kept)))
}
