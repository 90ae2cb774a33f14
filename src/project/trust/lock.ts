import * as report from '../../diagnostics/catalogue/trust.ts'
import type { Problem } from '../../diagnostics/problem.ts'
import type { Files } from '../../shared/files.ts'
import { isRecord, parseJson } from '../../shared/json.ts'
import { byCodePoint } from '../../shared/order.ts'
import { inFolder } from '../../shared/paths.ts'

const LOCK_VERSION = 1

/** What was acknowledged of one package or folder. */
export interface Seal {
  readonly version?: string
  /** Each file's path inside it, to its SHA-256. */
  readonly files: ReadonlyMap<string, string>
}

export type Section = 'packages' | 'folders'

export type Lock = Readonly<Record<Section, ReadonlyMap<string, Seal>>>

export const EMPTY_LOCK: Lock = { packages: new Map(), folders: new Map() }

export const lockFileOf = (root: string): string => inFolder(root, 'registry.lock.json')

const isHash = (entry: [string, unknown]): entry is [string, string] =>
  typeof entry[1] === 'string' && /^[\da-f]{64}$/.test(entry[1])

function sealsOf(section: unknown = {}): Map<string, Seal> | undefined {
  if (!isRecord(section)) return undefined
  const seals = new Map<string, Seal>()
  for (const [name, seal] of Object.entries(section)) {
    if (!isRecord(seal) || !isRecord(seal.files)) return undefined
    const hashes = Object.entries(seal.files)
    if (!hashes.every(isHash)) return undefined
    seals.set(name, { version: typeof seal.version === 'string' ? seal.version : undefined, files: new Map(hashes) })
  }
  return seals
}

/** A missing lock is an empty one. */
export function readLock(
  root: string,
  files: Pick<Files, 'read'>,
): { lock: Lock; problem?: undefined } | { problem: Problem } {
  const file = lockFileOf(root)
  const content = files.read(file)
  if (content.type === 'missing') return { lock: EMPTY_LOCK }
  const text = content.type === 'text' ? content.text : ''
  const marker = text.search(/^<{7}|^={7}|^>{7}/m)
  if (marker >= 0) return { problem: report.lockHasMarkers({}, { file, start: marker, end: marker + 7 }) }

  const { value, error, offset = 0 } = parseJson(text)
  const at = { file, start: offset, end: offset }
  if (!isRecord(value)) return { problem: report.lockDoesNotParse({ error: error ?? 'it is not an object' }, at) }
  if (typeof value.lockVersion === 'number' && value.lockVersion > LOCK_VERSION) {
    return { problem: report.lockIsNewer({ version: value.lockVersion }, at) }
  }
  const packages = sealsOf(value.packages)
  const folders = sealsOf(value.folders)
  if (value.lockVersion === LOCK_VERSION && packages && folders) return { lock: { packages, folders } }
  const key = value.lockVersion !== LOCK_VERSION ? 'lockVersion' : packages ? 'folders' : 'packages'
  const start = Math.max(0, text.indexOf(`"${key}"`))
  const complaint =
    key === 'lockVersion' ? `is not ${LOCK_VERSION}` : 'has an entry that is not a list of files with their hashes'
  return { problem: report.lockDoesNotParse({ error: `"${key}" ${complaint}` }, { file, start, end: start }) }
}

/** Written by hand, since an object would put keys that look like numbers first. */
function block(entries: Iterable<readonly [string, string]>): string {
  const lines = Array.from(entries, ([key, value]) => `${JSON.stringify(key)}: ${value}`)
  return lines.length === 0 ? '{}' : `{\n${`  ${lines.join(',\n')}`.replaceAll('\n', '\n  ')}\n}`
}

function sorted<T>(map: ReadonlyMap<string, T>, print: (value: T) => string): string {
  return block([...map].sort(([a], [b]) => byCodePoint(a, b)).map(([key, value]) => [key, print(value)]))
}

export function printLock({ packages, folders }: Lock): string {
  const printSeal = ({ version, files }: Seal): string =>
    block([
      ...(version ? [['version', JSON.stringify(version)] as const] : []),
      ['files', sorted(files, (hash) => `"${hash}"`)],
    ])
  return `${block([
    ['lockVersion', String(LOCK_VERSION)],
    ['packages', sorted(packages, printSeal)],
    ['folders', sorted(folders, printSeal)],
  ])}\n`
}
