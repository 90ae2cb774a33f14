import { isAbsolute, resolve } from 'pathe'
import type { Alias } from '../compiler/config.ts'
import { folderOf, isInside, isRelative } from '../shared/paths.ts'
import type { WatchList } from './build.ts'
import type { DiskRecord } from './files.ts'
import { statOf } from './probes.ts'
import { questionOf } from './questions.ts'
import { applyAlias, followsTsconfig } from './resolver.ts'
import { tsconfigsFor } from './tsconfigs.ts'

export function watchListOf(records: readonly DiskRecord[], root: string, alias: readonly Alias[] = []): WatchList {
  const files = new Set<string>()
  const folders = new Set<string>()
  const missing = new Set<string>()
  const underTsconfig = new Set<string>()

  for (const [key, print] of records.flatMap((record) => [...record])) {
    const question = questionOf(key)
    const [type, path] = question
    if (question[0] === 'import' || question[0] === 'require') {
      const specifier = applyAlias(question[2], alias).replace(/\?.*/s, '')
      if (followsTsconfig(specifier, path)) underTsconfig.add(folderOf(path))
      if (print !== '' || !(isRelative(specifier) || isAbsolute(specifier))) continue
      const target = resolve(folderOf(path), specifier)
      const stem = target.replace(/\.[cm]?jsx?$/, '')
      for (const ending of ['.ts', '.tsx', '.js', '.jsx', '.mts', '.mjs', '/index.ts', '/index.js'])
        missing.add(stem + ending)
      if (!statOf(target)) missing.add(target)
    } else if (type === 'tsconfig') underTsconfig.add(folderOf(path))
    else if (print === '') missing.add(path)
    else if (type === 'read') files.add(path)
    else if (type === 'list') folders.add(path)
  }

  // Looking upwards for a package.json passes folders that are no part of any project.
  const isAboveRoot = (path: string): boolean => isInside(folderOf(path), root)
  return {
    files: [...new Set([...files, ...tsconfigsFor(underTsconfig)])],
    folders: [...folders],
    missing: [...missing].filter((path) => !(isAboveRoot(path) && /\/(?:package\.json|node_modules)$/.test(path))),
  }
}
