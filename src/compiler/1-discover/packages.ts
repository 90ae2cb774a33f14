import { resolve } from 'pathe'
import * as report from '../../diagnostics/catalogue/discover.ts'
import type { Problem } from '../../diagnostics/problem.ts'
import type { Files, Span } from '../../shared/files.ts'
import { isRecord, parseJson } from '../../shared/json.ts'
import { byCodePoint } from '../../shared/order.ts'
import { folderOf, inFolder, isInside, isScript, packageNameOf, upwardsFrom } from '../../shared/paths.ts'
import { quote, quoteAll } from '../../shared/text.ts'
import type { Candidate } from '../model.ts'
import type { Search } from './search.ts'

const REQUIRED_FIELDS = ['dependencies', 'devDependencies']
const DEPENDENCY_FIELDS = [...REQUIRED_FIELDS, 'optionalDependencies', 'peerDependencies']

interface Manifest {
  readonly file: string
  readonly text: string
}

function nearestManifest(folders: Iterable<string>, path: string, files: Files): Manifest | undefined {
  for (const folder of folders) {
    const file = inFolder(folder, path)
    const content = files.read(file)
    if (content.type !== 'missing') return { file, text: content.type === 'text' ? content.text : '' }
  }
  return undefined
}

const storesAbove = (root: string, files: Files): string[] =>
  [...upwardsFrom(root)].flatMap((folder) => files.realPath(inFolder(folder, 'node_modules')) ?? [])

/** The project's direct dependencies, and a way to find each as Node would. */
export function dependenciesOf(root: string, files: Files) {
  const own = nearestManifest(upwardsFrom(root), 'package.json', files)
  const { value, problem } = own ? parseManifest(own) : {}
  const declaredIn = (fields: readonly string[]): Map<string, unknown> =>
    new Map(fields.flatMap((field) => (isRecord(value) && isRecord(value[field]) ? Object.entries(value[field]) : [])))
  const names = [...declaredIn(DEPENDENCY_FIELDS).keys()].sort(byCodePoint)
  const stores = names.length > 0 ? storesAbove(root, files) : []
  const find = (name: string) => nearestManifest(stores, `${name}/package.json`, files)
  return { problem, own, names, required: declaredIn(REQUIRED_FIELDS), find }
}

/** Where a string is first written in a package.json. */
function placeOf({ file, text }: Manifest, word: string): Span {
  const start = text.indexOf(JSON.stringify(word))
  return start < 0 ? { file, start: 0, end: 0 } : { file, start, end: start + word.length + 2 }
}

function parseManifest({ file, text }: Manifest, name?: string): { value?: unknown; problem?: Problem } {
  const { value, error, offset = 0 } = parseJson(text)
  return error ? { problem: report.brokenManifest({ name, error }, { file, start: offset, end: offset }) } : { value }
}

/** The subpaths that a package offers to this host, as they are written. */
function offersOf(name: string, manifest: Manifest, { config, problems, skipped }: Search): unknown[] | undefined {
  const host = config.contract.name
  const { value, problem } = parseManifest(manifest, name)
  if (problem) problems.push(problem)
  const offers = isRecord(value) ? value.pluginEntries : undefined
  if (!isRecord(offers)) return offers === undefined ? undefined : [undefined]
  if (host !== undefined && Object.hasOwn(offers, host)) {
    const subpaths = [offers[host]].flat()
    if (subpaths.length === 0) skipped.push({ what: name, reason: 'its list of entries for this host is empty' })
    return subpaths
  }
  const here = host === undefined ? 'the config has no "name"' : `this host is ${quote(host)}`
  const reason = `it offers itself to ${quoteAll(Object.keys(offers)) || 'no host'}, and ${here}`
  if (!config.plugins.some(({ from }) => packageNameOf(from) === name)) skipped.push({ what: name, reason })
  return undefined
}

/** Nothing if the package doesn't offer itself to this host. */
function entriesOf(name: string, manifest: Manifest, search: Search): Candidate[] | undefined {
  const { config, files, problems } = search
  const host = config.contract.name!
  const subpaths = offersOf(name, manifest, search)
  if (!subpaths) return undefined

  const at = placeOf(manifest, 'pluginEntries')
  return subpaths.flatMap((subpath) => {
    if (typeof subpath !== 'string' || !subpath.startsWith('.')) {
      problems.push(report.malformedEntries({ name, host }, at))
      return []
    }
    const specifier = subpath === '.' || subpath === './' ? name : name + subpath.slice(1)
    const climbs = subpath.split(/[/\\]/).includes('..')
    const found = climbs ? undefined : files.resolve(specifier, inFolder(config.root, 'package.json'), 'import')
    if (found && (found.type !== 'file' || !isScript(found.file))) {
      const reason = found.type === 'missing' ? found.reason : 'it is not a script'
      problems.push(report.missingEntry({ name, subpath, reason }, at))
    } else if (!found || !isInside(files.realPath(folderOf(manifest.file)) ?? '', found.file)) {
      problems.push(report.entryOutside({ name, subpath }, at))
    } else return { file: found.file, layer: 'packages', specifier }
    return []
  })
}

/** What a bare package name in `plugins` stands for, where that package offers itself to this host. */
export function offeredBy(name: string, search: Search): Candidate[] | undefined {
  const { config, files } = search
  if (config.contract.name === undefined || packageNameOf(name) !== name || /^[.~]/.test(name)) return undefined
  const manifest = nearestManifest(storesAbove(config.root, files), `${name}/package.json`, files)
  return manifest && entriesOf(name, manifest, search)
}

/** The lock vouches for installed packages. One that is linked from a folder is in no lock, but can be looked at there. */
function noteUninstalled(name: string, range: unknown, own: Manifest, search: Search): void {
  const { config, files, problems, skipped } = search
  const [, path] = /^(?:file|link):(.*)/.exec(String(range)) ?? []
  const source = path && nearestManifest([resolve(folderOf(own.file), path)], 'package.json', files)
  const isPlugin = source && offersOf(name, source, { ...search, problems: [], skipped: [] })
  if (isPlugin && !config.disable.plugins.includes(name))
    problems.push(report.notInstalled({ name }, placeOf(own, name)))
  else skipped.push({ what: name, reason: 'it is a dependency, but is not installed' })
}

/** Nothing of a dependency is read but its package.json, unless it offers itself to this host. */
export function offeredByPackages(search: Search): Candidate[] {
  const { config, files, problems } = search
  if (!config.packages) return []
  const { problem, own, names, required, find } = dependenciesOf(config.root, files)
  if (config.contract.name === undefined) {
    // Such a host takes no package, but `list` should say why.
    for (const name of names) {
      const manifest = find(name)
      if (manifest) offersOf(name, manifest, { ...search, problems: [] })
    }
    return []
  }
  if (problem) problems.push(problem)

  return names.flatMap((name) => {
    if (config.plugins.some(({ from }) => from === name)) return []
    const manifest = find(name)
    if (!manifest) {
      if (own && required.has(name)) noteUninstalled(name, required.get(name), own, search)
      return []
    }
    if (!config.disable.plugins.includes(name)) return entriesOf(name, manifest, search) ?? []
    const excused: Search = { ...search, problems: [] }
    const candidates = entriesOf(name, manifest, excused) ?? []
    if (excused.problems.length > 0) search.skipped.push({ what: name, reason: 'it is disabled in the config' })
    return candidates
  })
}
