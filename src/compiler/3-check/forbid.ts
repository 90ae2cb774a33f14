import { resolve } from 'pathe'
import picomatch from 'picomatch'
import * as report from '../../diagnostics/catalogue/forbid.ts'
import * as reportReading from '../../diagnostics/catalogue/read.ts'
import type { Note, Problem } from '../../diagnostics/problem.ts'
import { type Files, perFile, type Span, type Tracked } from '../../shared/files.ts'
import { fromRoot, installedFolderOf, isOurs, isRelative, isScript, packageNameAt } from '../../shared/paths.ts'
import { parseWhole } from '../../syntax/parse.ts'
import { reachOf } from '../../syntax/reach.ts'
import type { Config, Contract } from '../config.ts'

interface Audit {
  readonly problems: Problem[]
  readonly imported: { readonly file: string; readonly at: Span }[]
}

const COMPONENT = /\.(?:vue|svelte|astro|html)$/

const bare = (specifier: string): string => specifier.replace(/^node:/, '')

/** A component's scripts, with all else blanked so that offsets still hold. */
const scriptsOf = (text: string): string =>
  text
    .split(/(?<=^---\r?\n)([^]*?)(?=^---)|(?<=<script\b(?:"[^"]*"|'[^']*'|[^>"'])*>)([^]*?)(?=<\/script>)/m)
    .map((part, index) => (index % 3 === 0 ? ' '.repeat(part.length) : part))
    .join('')

/** A rule covers a module and its subpaths, or is a glob. `node:*` is every built-in. */
function importRule(rules: readonly string[]): (name: string, isBuiltin: boolean) => string | undefined {
  const tests = rules.map((rule) => {
    const name = bare(rule)
    const matches = name.includes('*')
      ? picomatch([name, `${name}/**`])
      : (other: string) => other === name || other.startsWith(`${name}/`)
    return { rule, matches }
  })
  return (name, isBuiltin) =>
    tests.find(({ rule, matches }) => (isBuiltin || !rule.startsWith('node:')) && matches(name))?.rule
}

/** A rule that starts with `./` or `../` is a path from the root: a file, with or without its extension, a folder or a glob. */
function fileRule(rules: readonly string[], root: string): (file: string) => string | undefined {
  const written = new Map(rules.map((rule) => [fromRoot(root, resolve(root, rule)), rule]))
  const pathAgainst = importRule([...written.keys()])
  return (file) => {
    const path = fromRoot(root, file)
    return written.get(pathAgainst(path, false) ?? pathAgainst(path.replace(/\.\w+$/, ''), false) ?? '')
  }
}

/** Gives what a plugin, or anything that it imports, reaches for against the contract's `forbid`. */
export function forbidder(
  forbid: NonNullable<Contract['forbid']>,
  { root }: Config,
  builtins: Tracked<ReadonlySet<string>>,
  files: Files,
): (entry: string) => Problem[] {
  const ruleAgainst = importRule(forbid.imports.filter((rule) => !isRelative(rule)))
  const ruleAgainstFile = fileRule(forbid.imports.filter(isRelative), root)
  function packageOf(file: string): string | undefined {
    const folder = installedFolderOf(root, file)
    return folder && packageNameAt(folder)
  }

  const audit = perFile(files, (file): Audit => {
    const result: Audit = { problems: [], imported: [] }
    const content = isScript(file) || COMPONENT.test(file) ? files.read(file) : undefined
    if (!content) return result
    if (content.type !== 'text') return { ...result, problems: [report.unseen({}, { file, start: 0, end: 0 })] }
    const parsed = isScript(file) ? parseWhole(file, content.text) : parseWhole(`${file}.ts`, scriptsOf(content.text))
    if (parsed.problem) {
      const { type, message, start, end } = parsed.problem
      return { ...result, problems: [reportReading.failure({ type, message, at: { file, start, end } })] }
    }

    const { imports, globals } = reachOf(parsed.program)
    for (const { specifier, by, start, end } of imports) {
      const at = { file, start, end }
      if (specifier === undefined) {
        result.problems.push(report.computedImport({}, at))
        continue
      }
      const found = files.resolve(specifier, file, by)
      // An alias, or a path into node_modules, leads to a module under another name.
      const target =
        found.type === 'builtin'
          ? found.name
          : found.type === 'file' && packageOf(found.file) !== packageOf(file)
            ? packageOf(found.file)
            : undefined
      const isBuiltin = found.type === 'builtin' || specifier.startsWith('node:')
      const rule =
        (isRelative(specifier) ? undefined : ruleAgainst(bare(specifier), isBuiltin)) ??
        (target && ruleAgainst(target, isBuiltin)) ??
        (found.type === 'file' ? ruleAgainstFile(found.file) : undefined)
      if (rule) result.problems.push(report.forbiddenImport({ specifier, rule }, at))
      else if (found.type === 'file' && !isOurs(specifier) && !/[?&](?:raw|url)\b/.test(found.suffix))
        result.imported.push({ file: found.file, at })
    }
    for (const { name, start, end } of globals) {
      const rule = forbid.globals.find((global) => name === global || name.startsWith(`${global}.`))
      if (rule) result.problems.push(report.forbiddenGlobal({ rule }, { file, start, end }))
    }
    return result
  })

  return (entry) => {
    files.dependOn(builtins.inputs)
    const importedAt = new Map<string, Span | undefined>([[entry, undefined]])
    function chainTo(file: string): Note[] {
      const chain: Note[] = []
      for (let at = importedAt.get(file); at; at = importedAt.get(at.file)) chain.push({ message: 'imported here', at })
      return chain
    }

    const problems: Problem[] = []
    for (const file of importedAt.keys()) {
      const { problems: found, imported } = audit(file)
      for (const problem of found)
        problems.push(problem.code === 'forbidden' ? { ...problem, notes: chainTo(file) } : problem)
      for (const next of imported)
        if (!importedAt.has(next.file) && !builtins.value.has(next.file)) importedAt.set(next.file, next.at)
    }
    return problems
  }
}
