import type { Files } from '../../shared/files.ts'
import { parseJson } from '../../shared/json.ts'
import { folderOf } from '../../shared/paths.ts'
import { cacheFolderOf, toolStamp, writeToCache } from '../cache-folder.ts'
import { bytesOf, sha256, textOf } from '../probes.ts'
import { type Question, resolutionPrint, textPrint } from '../questions.ts'
import { tsconfigsFor } from '../tsconfigs.ts'

/** A host's module with all that it imports, and what was asked of the disk to make it. */
export interface Bundle {
  readonly code: string
  readonly questions: readonly Question[]
}

function fileFor(entry: string): string | undefined {
  const folder = cacheFolderOf(folderOf(entry))
  return folder && `${folder}/host-${sha256(entry).slice(0, 12)}.json`
}

/** Puts the questions again, which also has `files` watch what the bundle was made from. */
function stampOf({ code, questions }: Bundle, files: Files): string {
  const answers = questions.map(([type, path, specifier]) =>
    type === 'import' || type === 'require'
      ? resolutionPrint(files.resolve(specifier, path, type))
      : textPrint(files.read(path)),
  )
  const tsconfigs = [...tsconfigsFor(new Set(questions.map(([, path]) => folderOf(path))))].map((file) => textOf(file))
  return sha256(JSON.stringify([toolStamp(), process.version, answers, tsconfigs, code]))
}

/** The last bundle of a module, if bundling it again would give the same. That spares starting esbuild. */
export function keptBundle(entry: string, files: Files): string | undefined {
  const file = fileFor(entry)
  const text = file && bytesOf(file)?.toString()
  const kept = (text ? parseJson(text).value : undefined) as (Bundle & { stamp: string }) | undefined
  return kept?.questions && kept.stamp === stampOf(kept, files) ? kept.code : undefined
}

export function keepBundle(entry: string, bundle: Bundle, files: Files): void {
  const file = fileFor(entry)
  const stamp = stampOf(bundle, files)
  if (file) writeToCache(file, JSON.stringify({ ...bundle, stamp }))
}
