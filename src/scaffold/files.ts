import { lstatSync, mkdirSync, writeFileSync } from 'node:fs'
import { createFiles } from '../project/files.ts'
import { textOf } from '../project/probes.ts'
import type { Package } from '../shared/files.ts'
import { folderOf, inFolder } from '../shared/paths.ts'

/** Each file's text, by its path. */
export type NewFiles = ReadonlyMap<string, string>

/** A link counts, even one that leads nowhere. */
export const isOccupied = (path: string): boolean => lstatSync(path, { throwIfNoEntry: false }) !== undefined

/** It throws rather than overwrite, even if a file has appeared since its caller looked. */
export function createAll(files: NewFiles): void {
  for (const [path, text] of files) {
    mkdirSync(folderOf(path), { recursive: true })
    writeFileSync(path, text, { flag: 'wx' })
  }
}

export const packageAround = (folder: string): Package | undefined =>
  createFiles({ root: folder }).packageOf(inFolder(folder, 'package.json'))

/** The ending for a new module of this project. */
export function extensionFor(root: string, configFile = ''): '.ts' | '.mts' | '.js' | '.mjs' {
  const isModule = packageAround(root)?.manifest.type === 'module'
  const tsconfig = textOf(inFolder(root, 'tsconfig.json'))
  if (!configFile.endsWith('ts') && tsconfig.type === 'missing') return isModule ? '.js' : '.mjs'
  // Under Node's rules, TypeScript takes a `.ts` file for CommonJS unless the package says otherwise.
  const followsNode = tsconfig.type === 'text' && /^[^/\n]*"module"\s*:\s*"node/im.test(tsconfig.text)
  return followsNode && !isModule ? '.mts' : '.ts'
}
