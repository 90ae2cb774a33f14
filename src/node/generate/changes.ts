import { lstatSync, rmdirSync, rmSync } from 'node:fs'
import { resolve } from 'pathe'
import { entriesOf, textOf } from '../../project/probes.ts'
import { holdsText, writeAtomically } from '../../project/write.ts'
import { HEADER } from '../../shared/header.ts'
import { folderOf, fromRoot, inFolder, isInside } from '../../shared/paths.ts'

/** Lists what was written to a folder. The header alone won't do: a copy, or what tsc makes of a file, has it too. */
const LIST = '.generated'

export interface Change {
  readonly file: string
  /** `blocked`: a file that we didn't write is in the way. */
  readonly action: 'write' | 'remove' | 'blocked'
  readonly text?: string
}

const entryAt = (file: string) => lstatSync(file, { throwIfNoEntry: false })

function linesOfOurs(file: string): string[] | undefined {
  const content = entryAt(file)?.isFile() ? textOf(file) : undefined
  return content?.type === 'text' && content.text.startsWith(HEADER) ? content.text.split(/\r?\n/) : undefined
}

/** What it takes for a folder to hold just these files of ours, beside whatever else is there. */
export function changesFor(folder: string, files: ReadonlyMap<string, string>): Change[] {
  const list = inFolder(folder, LIST)
  const names = Array.from(files.keys(), (file) => fromRoot(folder, file))
  // The list is last, so that a run that is cut short still knows the stale files the next time.
  const wanted = new Map([...files, [list, `${[HEADER, ...names].join('\n')}\n`]])

  const stale = (linesOfOurs(list) ?? [])
    .map((name) => resolve(folder, name))
    .filter((file) => isInside(folder, file) && !wanted.has(file) && linesOfOurs(file))
  const outdated = [...wanted].filter(([file, text]) => !holdsText(file, text))
  return [
    ...stale.map((file): Change => ({ file, action: 'remove' })),
    ...outdated.map(([file, text]): Change => ({
      file,
      text,
      action: entryAt(file) && !linesOfOurs(file) ? 'blocked' : 'write',
    })),
  ]
}

export function apply(changes: readonly Change[]): void {
  for (const { file, text } of changes) {
    if (text === undefined) rmSync(file)
    else writeAtomically(file, text)
  }
  for (const { file } of changes) if (entriesOf(folderOf(file))?.length === 0) rmdirSync(folderOf(file))
}
