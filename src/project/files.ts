import { readFileSync } from 'node:fs'
import type { Transpiler } from '../compiler/config.ts'
import type {
  Files,
  FileText,
  FolderEntry,
  Inputs,
  Package,
  Resolution,
  Tracked,
  TypeScriptRules,
} from '../shared/files.ts'
import { manifestIn } from '../shared/manifest.ts'
import { folderOf, inFolder, upwardsFrom } from '../shared/paths.ts'
import type { Detour } from './build.ts'
import { compilerOptionsFinder, rulesOf } from './compiler-options.ts'
import { entriesOf, realPathOf, sha256, statOf, textOf, unlessItFails } from './probes.ts'
import {
  isTextPrint,
  keyOf,
  listPrint,
  questionOf,
  readPrint,
  resolutionPrint,
  resolveKey,
  statPrint,
  textPrint,
} from './questions.ts'
import { createResolver, type Resolve, type ResolverSettings } from './resolver.ts'

/** Each question that was put to the disk, with the fingerprint of its answer. */
export type DiskRecord = Map<string, string>

/** `Files` that outlive one compile, and can tell what has changed since. */
export interface Disk extends Files {
  readonly record: DiskRecord
  /** Answers that take the place of the resolver's, by question. A change shows at the next full `refresh`. */
  readonly detours: Map<string, Detour>
  /**
   * Puts the recorded questions again, forgets those with a new answer, and gives their keys. With `changed`, an edit
   * to files that were read is all that is looked for, if that is all that it could be.
   */
  refresh(changed?: readonly string[]): Inputs
  /** Like `track`, for work that waits. Nothing else may use the disk meanwhile. */
  trackAsync<T>(work: () => Promise<T>): Promise<Tracked<T>>
  /** The SHA-256 of a file's bytes as they are now. */
  hash(file: string): string
  /** Forgets every other question, and lets go of the files' text. */
  keepOnly(inputs: Inputs): void
}

interface DiskSettings extends ResolverSettings {
  readonly transpiler?: Transpiler
}

export function createFiles(
  settings: DiskSettings,
  record: DiskRecord = new Map(),
  detours = new Map<string, Detour>(),
): Disk {
  const { alias = [], transpiler } = settings
  const answers = new Map<string, unknown>()
  const texts = new Map<string, { readonly key: string; readonly content: FileText }>()
  const listings = new Map<string, readonly FolderEntry[] | undefined>()
  const packages = new Map<string, Tracked<Package | undefined>>()
  let resolver: Resolve | undefined
  let findOptions = compilerOptionsFinder(transpiler)
  let asked = new Set<string>()

  /** The first fingerprint stands: results made from it are still in use, and must miss if the answer moves on. */
  function note(key: string, print: string): void {
    record.getOrInsert(key, print)
  }

  function ask<T>(key: string, look: () => T, printOf: (answer: T) => string): T {
    asked.add(key)
    if (answers.has(key)) return answers.get(key) as T
    const answer = look()
    answers.set(key, answer)
    note(key, printOf(answer))
    return answer
  }

  function read(file: string): FileText {
    let known = texts.get(file)
    if (!known) {
      const stats = statOf(file)
      const content: FileText = stats ? textOf(file, stats) : { type: 'missing' }
      texts.set(file, (known = { key: keyOf('read', file), content }))
      note(known.key, readPrint(stats, content))
    }
    asked.add(known.key)
    return known.content
  }

  function hash(file: string): string {
    const key = keyOf('read', file)
    asked.add(key)
    note(key, statPrint(statOf(file)))
    return sha256(readFileSync(file))
  }

  function entriesIn(folder: string): readonly FolderEntry[] | undefined {
    return listings.getOrInsertComputed(folder, entriesOf)
  }

  const list = (folder: string): readonly FolderEntry[] | undefined =>
    ask(keyOf('list', folder), () => entriesIn(folder), listPrint)

  const realPath = (path: string): string | undefined =>
    ask(
      keyOf('real', path),
      () => realPathOf(path),
      (real) => real ?? '',
    )

  const resolveAs = (key: string, specifier: string, importer: string, by: 'import' | 'require'): Resolution =>
    ask(
      key,
      () => detours.get(key) ?? (resolver ??= createResolver(settings, entriesIn))(specifier, importer, by),
      resolutionPrint,
    )

  const resolve: Files['resolve'] = (specifier, importer, by) =>
    resolveAs(resolveKey(specifier, importer, by, alias), specifier, importer, by)

  // A broken tsconfig is for the compiler to report.
  const typeScriptRulesOf = (file: string): TypeScriptRules =>
    ask(
      keyOf('tsconfig', file),
      () =>
        rulesOf(
          unlessItFails(() => findOptions(file)),
          transpiler,
        ),
      JSON.stringify,
    )

  function findPackage(folder: string): Package | undefined {
    const manifest = manifestIn(read(inFolder(folder, 'package.json')))
    if (manifest) return { folder, manifest }
    const [, parent] = upwardsFrom(folder)
    return parent === undefined ? undefined : packageAt(parent)
  }

  function packageAt(folder: string): Package | undefined {
    const found = packages.getOrInsertComputed(folder, () => track(() => findPackage(folder)))
    dependOn(found.inputs)
    return found.value
  }

  const addToAsked = (key: string): unknown => asked.add(key)
  const dependOn = (inputs: Inputs): void => inputs.forEach(addToAsked)

  /** What inner work asked counts for the outer work too. */
  function returnTo(outer: Set<string>): void {
    const inner = asked
    asked = outer
    dependOn(inner)
  }

  function track<T>(work: () => T): Tracked<T> {
    const outer = asked
    const inputs = (asked = new Set())
    try {
      return { value: work(), inputs }
    } finally {
      returnTo(outer)
    }
  }

  async function trackAsync<T>(work: () => Promise<T>): Promise<Tracked<T>> {
    const outer = asked
    const inputs = (asked = new Set())
    return { value: await work().finally(() => returnTo(outer)), inputs }
  }

  function currentPrint(key: string, known: string): string {
    const question = questionOf(key)
    const path = question[1]
    switch (question[0]) {
      case 'read':
        return isTextPrint(known) ? textPrint(textOf(path)) : statPrint(statOf(path))
      case 'list':
        return listPrint(list(path))
      case 'real':
        return realPath(path) ?? ''
      case 'tsconfig':
        return JSON.stringify(typeScriptRulesOf(path))
      default:
        return resolutionPrint(resolveAs(key, question[2], path, question[0]))
    }
  }

  /** JSON may be a package.json or a tsconfig, and any other path may be new or gone: each can redirect an import. */
  const isPlainEdit = (file: string): boolean =>
    !file.endsWith('.json') && Boolean(record.get(keyOf('read', file))) && realPathOf(file) === file

  function refresh(changed?: readonly string[]): Inputs {
    const isNarrow = changed?.every(isPlainEdit)
    texts.clear()
    listings.clear()
    resolver = undefined
    findOptions = compilerOptionsFinder(transpiler)
    if (!isNarrow) {
      answers.clear()
      packages.clear()
    }
    const stale = new Set<string>()
    for (const key of changed && isNarrow ? changed.map((file) => keyOf('read', file)) : record.keys()) {
      const known = record.get(key) ?? ''
      if (currentPrint(key, known) !== known) stale.add(key)
    }
    for (const key of stale) {
      record.delete(key)
      answers.delete(key)
    }
    return stale
  }

  function keepOnly(inputs: Inputs): void {
    texts.clear()
    asked = new Set()
    for (const key of record.keys()) {
      if (inputs.has(key)) continue
      record.delete(key)
      answers.delete(key)
      detours.delete(key)
      packages.clear()
    }
  }

  const packageOf = (file: string): Package | undefined => packageAt(folderOf(file))
  return {
    record,
    detours,
    read,
    hash,
    list,
    realPath,
    resolve,
    typeScriptRulesOf,
    packageOf,
    track,
    trackAsync,
    dependOn,
    refresh,
    keepOnly,
  }
}
