import { readdirSync } from 'node:fs'
import { defineConfig } from 'rolldown'
import { lazyDeserializer, OXC_GENERATED } from './scripts/lazy-deserializer.js'

const isPackage = (id) => /^[@a-z]/.test(id)
const scriptsIn = (folder) =>
  readdirSync(folder, { recursive: folder !== 'src' })
    .filter((file) => file.endsWith('.ts'))
    .map((file) => `./${folder}/${file}`)

const forBrowsers = ['./src/index.ts', './src/runtime.ts']

export default defineConfig([
  // Node pays for each file that it loads, so the tools ship as a few chunks.
  {
    input: scriptsIn('src').filter((file) => !forBrowsers.includes(file)),
    external: (id) => isPackage(id) && !OXC_GENERATED.test(id),
    plugins: [lazyDeserializer()],
    platform: 'node',
    output: { dir: 'dist', cleanDir: true, chunkFileNames: 'chunk-[name].js' },
  },
  // The runtime keeps its files, so that an app's bundler can drop or defer each one.
  {
    input: [...forBrowsers, ...scriptsIn('src/runtime')],
    external: isPackage,
    platform: 'neutral',
    output: { dir: 'dist', preserveModules: true, preserveModulesRoot: 'src' },
  },
])
