import type { Package } from '../shared/files.ts'
import { isRecord } from '../shared/json.ts'
import { fromRoot, isInside } from '../shared/paths.ts'
import { quote, quoteAll } from '../shared/text.ts'
import { exportedFile, namedPackageOf, offeredSubpaths } from './locate.ts'
import { omissionsOf } from './published.ts'
import { type CheckResult, verdict } from './result.ts'
import type { Subject } from './subjects.ts'

/** The package that the plugin is published as, unless it is just a file of a project. */
function packageOf({ plugin: { candidate, source }, files, isNamedAsPackage }: Subject): Package | undefined {
  const found = namedPackageOf(candidate.file, files)
  if (!found || source === 'builtin') return undefined
  if (isNamedAsPackage || candidate.layer === 'packages') return found
  const isEntry = found.manifest.pluginEntries !== undefined || exportedFile(found, '.', files) === candidate.file
  return candidate.layer === 'plugins' && isEntry ? found : undefined
}

function checkOffer(own: Package, host: string): CheckResult {
  const fault =
    offeredSubpaths(own, host).length === 0 &&
    `No host will find the plugin. Add "pluginEntries": { ${quote(host)}: "." } to package.json.`
  return verdict('pluginEntries', fault, `The package offers itself to ${quote(host)}.`)
}

function checkExports(own: Package, { plugin, build, files }: Subject): CheckResult {
  const { file } = plugin.candidate
  const offered = offeredSubpaths(own, build.config.contract.name)
  const { exports } = own.manifest
  const subpaths = offered.length > 0 ? offered : ['.', ...Object.keys(isRecord(exports) ? exports : {})]
  const subpath = subpaths.find((each) => each.startsWith('.') && exportedFile(own, each, files) === file)
  const path = quote(`./${fromRoot(own.folder, file)}`)
  const fault =
    !subpath && `"exports" in package.json does not map ${quote(subpaths[0])} to ${path}, so users can't import it.`
  return verdict('exports', fault, `${quote(subpath)} is ${path}.`)
}

function checkFiles(own: Package, { plugin, files }: Subject): CheckResult {
  const omittedBy = omissionsOf(own, files)
  const sources = new Set([plugin.candidate.file, ...plugin.module.files])
  const omitted = [...sources].filter((file) => isInside(own.folder, file) && omittedBy(file))
  const paths = omitted.map((file) => fromRoot(own.folder, file))
  const fault =
    omitted[0] &&
    `${omittedBy(omitted[0])} leaves ${quoteAll(paths)} out of the package. Add each to "files" in package.json.`
  return verdict('files', fault, 'The plugin and all that it imports would be published.')
}

function checkPeer(own: Package, { build, files, contractFile }: Subject): CheckResult[] {
  const home = contractFile === undefined ? undefined : namedPackageOf(contractFile, files)
  // A host that is no package can't be a peer.
  if (contractFile && !home) return []
  const hostName = build.config.contract.name
  const packageName = home && home.folder !== own.folder ? String(home.manifest.name) : hostName
  if (packageName === undefined) return []

  const hostAmong = (list: unknown): string | undefined =>
    Object.keys(isRecord(list) ? list : {}).find(
      (name) => name === packageName || (hostName && name.includes(hostName) && !name.includes('plugin')),
    )
  const peer = hostAmong(own.manifest.peerDependencies)
  const { dependencies } = own.manifest
  const isBundled = isRecord(dependencies) && Object.hasOwn(dependencies, peer ?? packageName)
  const fault = isBundled
    ? `${quote(peer ?? packageName)} is in "dependencies", so users could get a second copy of the host. List it in "peerDependencies" alone.`
    : !peer &&
      `Add ${quote(packageName)} to "peerDependencies" in package.json, with the versions that the plugin works with.`
  return [verdict('peer', fault, `${quote(peer)} is a peer dependency.`)]
}

/** What would be published. Nothing for a plugin that is no package. */
export function checkPackage(subject: Subject): CheckResult[] {
  const own = packageOf(subject)
  if (!own) return []
  const host = subject.build.config.contract.name
  return [
    ...(host === undefined ? [] : [checkOffer(own, host)]),
    checkExports(own, subject),
    checkFiles(own, subject),
    ...checkPeer(own, subject),
  ]
}
