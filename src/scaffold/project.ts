import { resolve } from 'pathe'
import { literal } from '../compiler/5-emit/modules/js.ts'
import { createBuilder } from '../project/builder.ts'
import { TOOL_SURROUNDINGS } from '../project/check.ts'
import { createFiles } from '../project/files.ts'
import { bytesOf } from '../project/probes.ts'
import { inFolder } from '../shared/paths.ts'
import { extensionFor, isOccupied, type NewFiles, packageAround } from './files.ts'
import { scaffoldPlugin } from './plugin.ts'

const STARTER = { apiVersion: 1, kinds: { commands: {} } }
const FOLDERS = ['src/plugins', 'src/extensions', 'src/registry-plugins']
const SCRIPT_ENDINGS = ['ts', 'mts', 'cts', 'js', 'mjs', 'cjs']

/** Each entry of ours, and the package that shows its bundler is used. One that others are built on comes after them. */
const BUNDLERS = [
  ['vite', 'vite'],
  ['rspack', '@rspack/core'],
  ['webpack', 'webpack'],
  ['rolldown', 'rolldown'],
  ['rollup', 'rollup'],
  ['esbuild', 'esbuild'],
] as const

function configSource(name: unknown, folder: string): string {
  const lines = [
    ...(typeof name === 'string' && name
      ? ['// Installed packages offer themselves under this name.', `name: ${literal(name)},`]
      : []),
    'apiVersion: 1,',
    '// What plugins can add. Give a kind a `shape` to have its fields checked.',
    'kinds: { commands: {} },',
    ...(folder === FOLDERS[0] ? [] : [`dirs: [${literal(folder)}],`]),
  ]
  const body = lines.map((line) => `  ${line}\n`).join('')
  return `import { defineConfig } from 'unplugin-registry'\n\nexport default defineConfig({\n${body}})\n`
}

/** Many apps keep other things in `src/plugins`, and each of those would fail the build. */
async function chooseFolder(root: string) {
  for (const folder of FOLDERS) {
    const input = { ...STARTER, packages: false, dirs: [{ path: folder, optional: true }] }
    const build = await createBuilder(input, { ...TOOL_SURROUNDINGS, root }, { ignoresConfigFile: true }).build()
    const holdsPlugins = build.model?.plugins.some(({ module }) => module.meta?.namespace)
    if (holdsPlugins || build.problems.length === 0) return { folder, build }
  }
  return undefined
}

/** A config, and a first plugin where there is none. It writes neither. */
export async function scaffoldProject(root: string, configFile?: string): Promise<NewFiles> {
  const { folder = '', build } = (await chooseFolder(root)) ?? {}
  const file = configFile ?? inFolder(root, `registry.config${extensionFor(root)}`)
  const files = new Map([[file, configSource(packageAround(root)?.manifest.name, folder || FOLDERS[0]!)]])
  if (!build?.ok || build.model.plugins.length > 0) return files
  const example = await scaffoldPlugin({ name: 'hello' }, { ...build.config, file }, build.model)
  return example.problem ? files : new Map([...files, ...example.files])
}

/** What is left to the user, since we edit none of their files. Each is a paragraph. */
export function remainingSteps(root: string, configPath?: string): string[] {
  const { dependencies, devDependencies } = packageAround(root)?.manifest ?? {}
  const declared = { ...Object(dependencies), ...Object(devDependencies) }
  const configOf = (entry: string) =>
    SCRIPT_ENDINGS.map((ending) => `${entry}.config.${ending}`).find((name) => isOccupied(resolve(root, name)))
  const [entry] =
    BUNDLERS.find(([each]) => configOf(each)) ?? BUNDLERS.find(([, name]) => Object.hasOwn(declared, name)) ?? []
  const isInstalled =
    createFiles({ root }).resolve('unplugin-registry', inFolder(root, 'package.json'), 'import').type === 'file'
  const bundlerConfig = entry && configOf(entry)
  const isAdded = bundlerConfig && bytesOf(resolve(root, bundlerConfig))?.includes(`unplugin-registry/${entry}`)
  const options = configPath ? `{ config: ${literal(configPath)} }` : ''
  const install = isInstalled ? [] : ['Install the package:\n  npm install --save-dev unplugin-registry']
  if (isAdded && !configPath) return install
  return [
    ...install,
    entry
      ? `Add the plugin to ${bundlerConfig ?? `your ${entry} config`}:\n  import registry from 'unplugin-registry/${entry}'\n  plugins: [registry(${options})]`
      : 'Run your app with the registry, or add the plugin for your bundler, such as unplugin-registry/vite:\n  node --import unplugin-registry/register app.js',
  ]
}
