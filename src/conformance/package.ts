import type { Package } from '../shared/files.ts'
import { isRecord } from '../shared/json.ts'
import { fromRoot, isInside, isOurs } from '../shared/paths.ts'
import { quote, quoteAll } from '../shared/text.ts'
import { exportedFile, namedPackageOf, offeredSubpaths } from './locate.ts'
import { omissionsOf } from './published.ts'
import { type CheckResult, verdict } from './result.ts'
import type { Subject } from './subjects.ts'

const namesIn = (list: unknown): string[] => Object.keys(isRecord(list) ? list : {})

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
  const subpaths = offered.length > 0 ? offered : ['.', ...namesIn(exports)]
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
  const hostName = build.config.contract.name
  const published = home && home.folder !== own.folder && !build.config.file ? String(home.manifest.name) : undefined
  const expected = published ?? hostName
  // A host that is no package can't be a peer.
  if ((contractFile && !home) || expected === undefined) return []

  const { peerDependencies, dependencies, devDependencies } = own.manifest
  const isHost = (name: string): boolean => name === expected || name.split('/').at(-1) === hostName
  const peers = namesIn(peerDependencies).filter((name) => !isOurs(name))
  // A contract that is an object, or is spread into a user's config, doesn't say which package it came from.
  const isCertain = published !== undefined || namesIn(devDependencies).some(isHost)
  const peer = peers.find(isHost) ?? (isCertain ? undefined : peers[0])
  const copied = namesIn(dependencies).find(isHost)
  const fault = copied
    ? `${quote(copied)} is in "dependencies", so users could get a second copy of the host. Make it a peer alone.`
    : !peer && `Add ${quote(expected)} to "peerDependencies" in package.json, with the versions that it works with.`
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
