import { readdirSync } from 'node:fs'
import { resolve } from 'node:path'
import { defineConfig } from 'rolldown'
import { cachedChunks } from './scripts/cached-chunks.js'
import { creditsOf, isInlined } from './scripts/inlined-packages.js'
import { lazyDeserializer, OXC_GENERATED } from './scripts/lazy-deserializer.js'

const isPackage = (id) => /^[@a-z]/.test(id)
const scriptsIn = (folder) =>
  readdirSync(folder, { recursive: folder !== 'src', encoding: 'utf8' })
    .filter((file) => file.endsWith('.ts'))
    .map((file) => `./${folder}/${file}`)

/** Some modules, with all that they import and no chunk of higher priority has. */
const chunkOf = (name, modules, priority) => ({
  name,
  priority,
  test: (id) => modules.some((module) => id === resolve(`src/${module}.ts`)),
})

const forBrowsers = ['./src/index.ts', './src/runtime.ts']

export default defineConfig([
  // Node pays for each file that it loads, so the tools ship as a few chunks.
  {
    input: scriptsIn('src').filter((file) => !forBrowsers.includes(file)),
    external: (id) => isPackage(id) && !OXC_GENERATED.test(id) && !isInlined(id),
    plugins: [lazyDeserializer(), cachedChunks(['examine', 'reader', 'parse'], './src/project/bytecode.ts')],
    platform: 'node',
    output: {
      dir: 'dist',
      cleanDir: true,
      banner: creditsOf,
      comments: { jsdoc: false },
      chunkFileNames: 'chunk-[name].js',
      codeSplitting: {
        groups: [
          chunkOf('examine', ['compiler/examine'], 1),
          chunkOf('reader', ['reader/index'], 2),
          chunkOf('parse', ['syntax/parse'], 3),
          chunkOf('builder', ['project/builder', 'project/listing', 'project/check'], 4),
          chunkOf('cli', ['cli/main'], 5),
          chunkOf('disk', ['project/files', 'project/findings', 'project/bytecode', 'shared/suggest'], 6),
        ],
      },
    },
  },
  // Each config imports this, so it is one file.
  { input: './src/index.ts', external: isPackage, platform: 'neutral', output: { dir: 'dist' } },
  // The runtime keeps its files, so that an app's bundler can drop or defer each one.
  {
    input: ['./src/runtime.ts', ...scriptsIn('src/runtime')],
    external: isPackage,
    platform: 'neutral',
    output: { dir: 'dist', preserveModules: true, preserveModulesRoot: 'src' },
  },
])
