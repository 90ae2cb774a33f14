import type { PluginBuild } from 'esbuild'
import type { AskBundler, Destination, ImportByName } from '../../project/build.ts'
import { keyOf } from '../../project/questions.ts'
import { folderOf } from '../../shared/paths.ts'
import { NAME } from '../ids.ts'
import { formatOf } from './surroundings.ts'

async function destinationOf(
  build: PluginBuild,
  { specifier, importer, by }: ImportByName,
): Promise<Destination | undefined> {
  const { path, external, errors } = await build.resolve(specifier, {
    importer,
    namespace: 'file',
    resolveDir: folderOf(importer),
    kind: by === 'require' ? 'require-call' : 'import-statement',
  })
  if (errors.length > 0) return undefined
  if (!external) return { type: 'bundled', id: path }
  return { type: 'external', id: path, by: formatOf(build.initialOptions) === 'esm' ? by : 'require' }
}

/** Make one for each build. */
export function askEsbuild(build: PluginBuild): AskBundler {
  const answers = new Map<string, Promise<Destination | undefined>>()
  return (each) => {
    // esbuild sets up a new resolver for each question. Only a plugin can tell two files of one folder apart.
    const isAlone = build.initialOptions.plugins?.every(({ name }) => name === NAME)
    const from = isAlone ? folderOf(each.importer) : each.importer
    return answers.getOrInsertComputed(keyOf(each.by, from, each.specifier), () => destinationOf(build, each))
  }
}
