import { resolve } from 'pathe'
import { dependenciesOf } from '../../compiler/1-discover/packages.ts'
import * as report from '../../diagnostics/catalogue/config.ts'
import type { Problem } from '../../diagnostics/problem.ts'
import type { Files } from '../../shared/files.ts'
import { isRecord } from '../../shared/json.ts'
import { inFolder, isRelative } from '../../shared/paths.ts'
import type { BuilderSettings } from '../build.ts'
import { CONTRACT_RULES } from './contract-rules.ts'
import { importHostModule } from './import.ts'

/** What the package in the root offers to a host, as the host's users will import it. */
function ownEntries(host: unknown, root: string, files: Files): string[] | undefined {
  const own = files.packageOf(inFolder(root, 'package.json'))
  if (own?.folder !== root || !isRecord(own.manifest.pluginEntries)) return undefined
  const { name, exports, pluginEntries } = own.manifest
  const subpaths = [pluginEntries[String(host)]].flat().filter((subpath) => typeof subpath === 'string')
  // A package can import itself by name only through `exports`.
  return subpaths.map((subpath) => (exports ? `${String(name)}${subpath.slice(1)}` : subpath))
}

/** For a plugin's author, who has a host's contract and no config: the contract, with just the author's plugins. */
export async function configForAuthor(
  { specifier, plugins }: NonNullable<BuilderSettings['contract']>,
  root: string,
  files: Files,
): Promise<{ written: Record<string, unknown>; problem?: undefined } | { problem: Problem }> {
  const importer = inFolder(root, 'package.json')
  const found = [specifier, resolve(root, specifier)]
    .map((each) => files.resolve(each, importer, 'import'))
    .find(({ type }) => type === 'file')
  // Nothing resolves from under a package.json that doesn't parse.
  if (found?.type !== 'file')
    return { problem: dependenciesOf(root, files).problem ?? report.noContract({ specifier }) }
  const imported = await importHostModule(found.file, files)
  const start = { file: found.file, start: 0, end: 0 }
  if (imported.error !== undefined)
    return { problem: report.doesNotLoad({ error: imported.error }, imported.at ?? start) }

  const { default: first, contract: named } = imported.exports
  const contract = [first, named, isRecord(first) && first.default].find((each) => isRecord(each) && 'kinds' in each)
  if (!isRecord(contract)) return { problem: report.notAContract({ specifier }, start) }

  const written = Object.fromEntries(Object.entries(contract).filter(([key]) => Object.hasOwn(CONTRACT_RULES, key)))
  // A host's own config names its built-ins from its own folder.
  if (Array.isArray(written.builtins)) {
    written.builtins = written.builtins.map((from) =>
      typeof from === 'string' && isRelative(from) ? resolve(found.file, '..', from) : from,
    )
  }
  const entries = plugins?.length ? plugins : ownEntries(contract.name, root, files)
  if (entries?.length === 0)
    return { problem: report.offersNothing({ host: String(contract.name) }, { file: importer, start: 0, end: 0 }) }
  return { written: { ...written, dts: false, ...(entries && { dirs: [], plugins: entries }) } }
}
