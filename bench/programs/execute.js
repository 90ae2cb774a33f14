// The peers that learn what plugins hold by running them.
import { readdirSync } from 'node:fs'
import { resolve } from 'node:path'

export const pluginFiles = () =>
  readdirSync('src/plugins').map((name) => `./src/plugins/${name.endsWith('.ts') ? name : `${name}/index.ts`}`)

const LOADERS = {
  // One minified script that never touches the disk is the quickest to print and to evaluate.
  async esbuild(files) {
    const [esbuild, vm] = await Promise.all([import('esbuild'), import('node:vm')])
    const lines = files.map((file, index) => `import _${index} from '${file}'; collect(_${index})`)
    const { outputFiles } = await esbuild.build({
      stdin: { contents: lines.join('\n'), resolveDir: '.' },
      bundle: true,
      write: false,
      minifyWhitespace: true,
      minifyIdentifiers: true,
    })
    const plugins = []
    vm.compileFunction(outputFiles[0].text, ['collect'])((plugin) => plugins.push(plugin))
    return plugins
  },

  async jiti(files) {
    const { createJiti } = await import('jiti')
    const load = createJiti(resolve('index.js'), { fsCache: resolve('node_modules/.cache/jiti') })
    return files.map((file) => load(resolve(file)).default)
  },
}

export async function execute(loader) {
  const files = pluginFiles()
  const [plugins, { tablesOf }] = await Promise.all([LOADERS[loader](files), import('../template/src/by-hand.js')])
  return tablesOf(files.map((file, index) => [file, plugins[index]]))
}
