import { relative, resolve } from 'pathe'
import { importHostModule } from '../project/config/import.ts'
import { createFiles } from '../project/files.ts'
import { VERSION } from '../project/version.ts'
import { isRecord } from '../shared/json.ts'
import { inFolder, isRelative, packageNameOf } from '../shared/paths.ts'
import type { NewFiles } from './files.ts'

/** How a package's author reaches the host. */
export interface HostLink {
  /** The contract's module, as it is spelled from the folder that will import it. */
  readonly contract: string
  readonly exportName: string
  /** The host's package, and the range to ask for. */
  readonly peer?: readonly [name: string, range: string]
}

/** `specifier` is spelled from the root, and is known to lead to a contract. */
export async function linkToHost(specifier: string, root: string, folder: string): Promise<HostLink> {
  const files = createFiles({ root })
  const find = (each: string) => files.resolve(each, inFolder(root, 'package.json'), 'import')
  const isBare = !isRelative(specifier) && !/^[#/]|^\w:/.test(specifier) && find(specifier).type === 'file'
  const [file = ''] = [specifier, resolve(root, specifier)]
    .map(find)
    .flatMap((found) => (found.type === 'file' ? found.file : []))

  const imported = await importHostModule(file, files)
  const first = imported.error === undefined && imported.exports.default
  const { name: ownName, version } = files.packageOf(file)?.manifest ?? {}
  const name = isBare ? packageNameOf(specifier) : ownName
  return {
    contract: isBare ? specifier : relative(folder, file).replace(/^(?!\.\.\/)/, './'),
    exportName: isRecord(first) && 'kinds' in first ? 'default' : 'contract',
    peer: typeof name === 'string' ? [name, typeof version === 'string' ? `^${version}` : '*'] : undefined,
  }
}

/** A package that can be published as it is: plain JavaScript, with no build step. */
export function packageFiles(folder: string, name: string, host: string, link: HostLink, source: string): NewFiles {
  const contract = /^[\w@./-]+$/.test(link.contract) ? link.contract : JSON.stringify(link.contract)
  const manifest = {
    name,
    version: '0.1.0',
    description: `A plugin for ${host}.`,
    type: 'module',
    exports: { '.': './index.js' },
    files: ['index.js'],
    pluginEntries: { [host]: '.' },
    scripts: {
      check: `unplugin-registry check --contract ${contract}`,
      test: `unplugin-registry conform --contract ${contract}`,
    },
    peerDependencies: link.peer && Object.fromEntries([link.peer]),
    devDependencies: { 'unplugin-registry': `^${VERSION}` },
  }
  const readme = [
    `# ${name}`,
    `${manifest.description} Install it, then review it and let it in:`,
    ['```sh', `npm install ${name}`, `npx unplugin-registry acknowledge ${name}`, '```'].join('\n'),
  ]
  return new Map([
    [inFolder(folder, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`],
    [inFolder(folder, 'index.js'), source],
    [inFolder(folder, 'README.md'), `${readme.join('\n\n')}\n`],
  ])
}
