// build.js <bundler> <app>: builds src/<app>.js into dist/<app>.
import { writeFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { promisify } from 'node:util'

const [bundler, app] = process.argv.slice(2)
const [input, dir] = [resolve(`src/${app}.js`), resolve(`dist/${app}`)]
const output = { dir, entryFileNames: 'main.js' }
const TYPESCRIPT = /\.ts$/

async function pack(run, plugins, rule) {
  const stats = await promisify(run)({
    mode: 'production',
    target: 'node',
    entry: input,
    output: { path: dir, filename: 'main.cjs', chunkFilename: '[id].cjs' },
    optimization: { minimize: false },
    module: { rules: [{ test: TYPESCRIPT, ...rule }] },
    plugins,
  })
  if (stats.hasErrors()) throw new Error(stats.toString('errors-only'))
}

const BUILDS = {
  vite: ({ build }, plugins) =>
    build({
      configFile: false,
      logLevel: 'error',
      plugins,
      build: { outDir: dir, modulePreload: false, rolldownOptions: { input, output: { entryFileNames: 'main.js' } } },
    }),
  rolldown: ({ build }, plugins) => build({ input, output, plugins }),
  async rollup({ rollup }, plugins) {
    const { stripTypes } = await import('./strip-types.js')
    const typescript = { name: 'typescript', transform: { filter: { id: TYPESCRIPT }, handler: stripTypes } }
    await (await rollup({ input, plugins: [...plugins, typescript] })).write(output)
  },
  esbuild: ({ build }, plugins) =>
    build({ entryPoints: { main: input }, outdir: dir, bundle: true, splitting: true, format: 'esm', plugins }),
  webpack: (webpack, plugins) => pack(webpack.default, plugins, { loader: `${import.meta.dirname}/strip-types.js` }),
  rspack: ({ rspack }, plugins) =>
    pack(rspack, plugins, {
      loader: 'builtin:swc-loader',
      options: { jsc: { target: 'es2022', parser: { syntax: 'typescript' } } },
    }),
}

/** The peer: it runs and checks the plugins, and writes an app with inlined data and a chunk for each. */
async function writeTable() {
  const { execute, pluginFiles } = await import('./execute.js')
  const { commands, panels } = await execute('esbuild')
  const positions = new Map(pluginFiles().map((file, position) => [file, position]))
  const textOf = (table) =>
    JSON.stringify(JSON.stringify(table.list().map(({ id, file, data }) => [id, positions.get(file), data])))
  writeFileSync(
    input,
    `const loaders = [${Array.from(positions.keys(), (file) => `() => import('.${file}')`).join(',\n')}]
function table(text) {
  const entries = new Map(JSON.parse(text).map(([id, owner, data]) => [id, { id, owner, data }]))
  async function load(id) {
    const { default: plugin } = await loaders[entries.get(id).owner]()
    const [, kind, name] = id.split('/')
    return (typeof plugin === 'function' ? plugin() : plugin)[kind][name]
  }
  return { list: () => [...entries.values()], load }
}
globalThis.tables = { commands: table(${textOf(commands)}), panels: table(${textOf(panels)}) }`,
  )
}

const [library, registry] = await Promise.all([
  import(bundler === 'rspack' ? '@rspack/core' : bundler),
  app === 'registry' && import(`unplugin-registry/${bundler}`),
  app === 'table' && writeTable(),
])
await BUILDS[bundler](library, registry ? [registry.default()] : [])
