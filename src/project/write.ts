import { appendFileSync, copyFileSync, mkdirSync, renameSync, rmSync } from 'node:fs'
import type { FileText } from '../shared/files.ts'
import { HEADER } from '../shared/header.ts'
import { folderOf, inFolder, nameOf } from '../shared/paths.ts'
import { realPathOf, statOf, textOf } from './probes.ts'

/** Whoever reads the file, even after a kill, finds the old text or the new, and whole. A link stays a link. */
export function writeAtomically(path: string, ...parts: (string | Uint8Array)[]): void {
  const file = realPathOf(path) ?? path
  const draft = inFolder(folderOf(file), `.${nameOf(file)}.${Math.random().toString(36).slice(2)}.tmp`)
  mkdirSync(folderOf(file), { recursive: true })
  try {
    for (const part of parts) appendFileSync(draft, part)
    renameSync(draft, file)
  } catch (error) {
    rmSync(draft, { force: true })
    throw error
  }
}

/** Line endings aside, since git may have changed those. */
const isSameText = (current: FileText, text: string): boolean =>
  current.type === 'text' && current.text.replaceAll('\r\n', '\n') === text

export const holdsText = (file: string, text: string): boolean => isSameText(textOf(file), text)

/** A needless write would wake every watcher. */
export function writeIfChanged(file: string, text: string): void {
  if (!holdsText(file, text)) writeAtomically(file, text)
}

/** An app may have types of its own for `virtual:plugins` in just this place, from before it used the package. */
export function writeTypes(file: string, text: string): void {
  const current = textOf(file)
  if (isSameText(current, text)) return
  if (current.type === 'text' && current.text.trim() && !current.text.includes(HEADER)) {
    let copy = `${file}.bak`
    while (statOf(copy)) copy += '.bak'
    copyFileSync(file, copy)
  }
  writeAtomically(file, text)
}
