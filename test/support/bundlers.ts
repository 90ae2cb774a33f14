import fs from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect } from 'vitest'
import { startNode } from './processes.ts'
import { CHECKOUT, type Project } from './project.ts'

export const BUNDLERS = ['vite', 'rollup', 'rolldown', 'esbuild', 'webpack', 'rspack'] as const
export type Bundler = (typeof BUNDLERS)[number]

export interface BundleOptions {
  entry?: string
  side?: 'server' | 'client'
  /** The config's list of plugins, as code. `registry` and `side` are in scope. */
  plugins?: string
  /** More keys for the bundler's config, as code. They replace those of the same name. */
  more?: string
  /** What Node runs in place of the bundler's usual command, up to the config's name. */
  command?: string[]
}

const COMPILE = join(CHECKOUT, 'fixtures/bundlers/compile.js')
const urlOf = (path: string) => JSON.stringify(pathToFileURL(path))
export const installed = (path: string) => join(CHECKOUT, 'node_modules', path)

const webpackLike = (more: string) => `export default {
  mode: 'production', entry, plugins, devtool: 'source-map',
  target: side === 'server' ? 'node26' : ['web', 'es2022'],
  optimization: { minimize: false },
  output: { filename: 'main.js', chunkFilename: '[id].js', module: true, publicPath: '', clean: true },
  ${more}
}`
const OUTPUT = `output: { dir: 'dist', format: 'es', entryFileNames: 'main.js', sourcemap: true }`
const SWC = `{ loader: 'builtin:swc-loader', options: { jsc: { parser: { syntax: 'typescript', tsx: true } } } }`

/** Each writes dist/main.js as an ES module, with source maps, and compiles TypeScript and JSX. */
const CONFIGS: Record<Bundler, (more: string) => string> = {
  vite: (more) => `export default {
    plugins, logLevel: 'warn',
    build: {
      ssr: side === 'server', sourcemap: true, minify: false, modulePreload: false,
      rolldownOptions: { input: entry, output: { entryFileNames: 'main.js' } },
    },
    ${more}
  }`,
  rollup: (more) => `import { rollupPlugin } from ${urlOf(COMPILE)}
    export default { input: entry, plugins: [plugins, rollupPlugin], external: [/^node:/], ${OUTPUT}, ${more} }`,
  rolldown: (more) => `export default {
    input: entry, plugins, platform: side === 'server' ? 'node' : 'browser', ${OUTPUT}, ${more}
  }`,
  esbuild: (more) => `import { build, context } from ${urlOf(installed('esbuild/lib/main.js'))}
    const options = {
      entryPoints: { main: entry }, outdir: 'dist', plugins, bundle: true, splitting: true, format: 'esm',
      sourcemap: true, platform: side === 'server' ? 'node' : 'browser', ${more}
    }
    if (process.argv.includes('--watch')) await (await context({ ...options, logLevel: 'info' })).watch()
    else await build(options).catch(() => (process.exitCode = 1))`,
  webpack: (more) =>
    webpackLike(`experiments: { outputModule: true },
      module: { rules: [{ test: /\\.(tsx?|jsx)$/, loader: ${JSON.stringify(COMPILE)} }] }, ${more}`),
  rspack: (more) => webpackLike(`module: { rules: [{ test: /\\.(tsx?|jsx)$/, ...${SWC} }] }, ${more}`),
}

const COMMANDS: Record<Bundler, string[]> = {
  vite: [installed('.bin/vite'), 'build', '--configLoader', 'native', '--config'],
  rollup: [installed('.bin/rollup'), '--config'],
  rolldown: [installed('.bin/rolldown'), '--config'],
  esbuild: [],
  webpack: [installed('.bin/webpack-cli'), '--config'],
  rspack: [installed('.bin/rspack'), 'build', '--config'],
}

/** Writes the bundler's config, and gives the arguments that make Node run its own command on it. */
function configure(project: Project, bundler: Bundler, options: BundleOptions) {
  const { entry = 'src/main.js', side = 'server', more = '' } = options
  const { plugins = bundler === 'rollup' ? 'registry({ side })' : 'registry()' } = options
  const file = `${bundler}.config.mjs`
  project.write({
    dist: null,
    [file]: `import registry from 'unplugin-registry/${bundler}'
      const entry = './${entry}', side = '${side}', plugins = [${plugins}]
      ${CONFIGS[bundler](more)}\n`,
  })
  return [...(options.command ?? COMMANDS[bundler]), file]
}

/** Builds the project into `dist` with the bundler's own command. */
export async function bundle(project: Project, bundler: Bundler, options: BundleOptions = {}) {
  const { status, stdout, stderr } = await project.node(...configure(project, bundler, options))
  return { status, output: stdout + stderr }
}

/** Gives the lines that the last build prints when Node runs it. */
export async function runBundle(project: Project) {
  const { status, stdout, stderr } = await project.node('--enable-source-maps', 'dist/main.js')
  expect(status, stderr).toBe(0)
  return stdout.trimEnd().split('\n')
}

export async function bundleAndRun(project: Project, bundler: Bundler, options: BundleOptions = {}) {
  const { status, output } = await bundle(project, bundler, options)
  expect(status, output).toBe(0)
  return runBundle(project)
}

/** Starts the bundler's own watch mode, until the test ends. */
export const watchBundle = (project: Project, bundler: Bundler, options: BundleOptions = {}) =>
  startNode(project.root, [...configure(project, bundler, options), '--watch'])

/** Each file in `dist`, by name, with its text. */
export const builtFiles = (project: Project) =>
  Object.fromEntries(
    fs
      .readdirSync(join(project.root, 'dist'), { recursive: true, encoding: 'utf8' })
      .filter((file) => fs.statSync(join(project.root, 'dist', file)).isFile())
      .map((file) => [file, project.read(`dist/${file}`)]),
  )
