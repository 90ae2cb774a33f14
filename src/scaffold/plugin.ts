import { homedir } from 'node:os'
import { resolve } from 'pathe'
import type { Config } from '../compiler/config.ts'
import type { Model } from '../compiler/model.ts'
import * as report from '../diagnostics/catalogue/scaffold.ts'
import type { Problem } from '../diagnostics/problem.ts'
import { statOf } from '../project/probes.ts'
import { fromRoot, inFolder, isInside } from '../shared/paths.ts'
import { brokenSchemasIn } from './broken-schemas.ts'
import { extensionFor, isOccupied, type NewFiles } from './files.ts'
import { linkToHost, packageFiles } from './package.ts'
import { planSamples } from './plan.ts'
import type { Sample } from './sample.ts'
import { pluginSource, type Typing } from './source.ts'

export interface Request {
  /** A valid name for a plugin. */
  readonly name: string
  readonly isPackage?: boolean
  /** The specifier that the contract came by, where there is no config. */
  readonly contract?: string
}

export type Scaffold =
  | { readonly problem: Problem }
  | { readonly problem?: undefined; readonly files: NewFiles; readonly samples: readonly Sample[] }

/** Of `@acme/search` it is `acme-search`. It serves as a file's name too, so it has nothing that a folder would skip. */
const namespaceOf = (name: string): string => name.replace(/[^\w-]+/g, '-').replace(/^[_-]+/, '') || 'plugin'

/** The first folder that takes a new file on sight, the project's own before any other. */
function pluginFolder({ dirs, root }: Config): string | undefined {
  const folders = dirs
    .filter(({ acknowledge }) => !acknowledge)
    .map(({ path }) => ({ path, folder: resolve(root, path.replace(/^~(?=[/\\]|$)/, homedir)) }))
    .filter(({ path, folder }) => !/[*?[{(]/.test(path) || statOf(folder))
    .map(({ folder }) => folder)
  return folders.find((folder) => isInside(root, folder)) ?? folders[0]
}

function clash(name: string, namespace: string, model: Model | undefined): Problem | undefined {
  const isLike = (a: string | undefined, b: string) => a?.toLowerCase() === b.toLowerCase()
  for (const { meta } of model?.plugins ?? []) {
    if (isLike(meta.name, name)) return report.nameTaken({ what: 'name', name }, meta.nameAt)
    if (isLike(meta.namespace, namespace))
      return report.nameTaken({ what: 'namespace', name: namespace }, meta.namespaceAt)
  }
  const isSkipped = model?.skipped.some(
    (skip) => isLike(skip.what, name) || skip.ids?.some((id) => id.startsWith(`${namespace}/`)),
  )
  return isSkipped ? report.nameTaken({ what: 'name', name }) : undefined
}

/** The files of a new plugin that fits the contract and collides with nothing in the model. It writes none of them. */
export async function scaffoldPlugin(request: Request, config: Config, model: Model | undefined): Promise<Scaffold> {
  const { name, isPackage } = request
  const { contract, root } = config
  const namespace = namespaceOf(name)
  const folder = isPackage ? inFolder(root, name.replace(/^@.*\//, '')) : pluginFolder(config)
  if (!folder) return { problem: report.noFolder({}) }
  const [broken] = brokenSchemasIn(contract)
  if (broken) return { problem: broken }
  const samples = await planSamples(namespace, contract, model)

  let files: NewFiles
  if (isPackage) {
    if (!contract.name) return { problem: report.hostHasNoName({}) }
    const from = await linkToHost(request.contract ?? config.file ?? '', root, folder)
    const source = pluginSource({ name, namespace }, contract, samples, { isTypeScript: false, from })
    files = packageFiles(folder, name, contract.name, from, source)
  } else {
    const extension = extensionFor(root, config.file)
    const ownTypes = config.dts ? { registry: config.id } : undefined
    const typing: Typing = {
      isTypeScript: extension.endsWith('ts'),
      from: request.contract ? await linkToHost(request.contract, root, folder) : ownTypes,
    }
    const source = pluginSource({ name, namespace, version: '0.1.0' }, contract, samples, typing)
    files = new Map([[inFolder(folder, namespace + extension), source]])
  }

  const occupied = [...files.keys()].find(isOccupied)
  const problem = occupied ? report.fileExists({ path: fromRoot(root, occupied) }) : clash(name, namespace, model)
  return problem ? { problem } : { files, samples }
}
