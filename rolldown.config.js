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

/** A module, with all that it imports and no chunk of higher priority has. */
const chunkOf = (name, file, priority) => ({ name, priority, test: (id) => id === resolve(file) })

const forBrowsers = ['./src/index.ts', './src/runtime.ts']

export default defineConfig([
  // Node pays for each file that it loads, so the tools ship as a few chunks.
  {
    input: scriptsIn('src').filter((file) => !forBrowsers.includes(file)),
    external: (id) => isPackage(id) && !OXC_GENERATED.test(id) && !isInlined(id),
    plugins: [lazyDeserializer(), cachedChunks(['examine', 'reader', 'parse'])],
    platform: 'node',
    output: {
      dir: 'dist',
      cleanDir: true,
      banner: creditsOf,
      comments: { jsdoc: false },
      chunkFileNames: 'chunk-[name].js',
      codeSplitting: {
        groups: [
          chunkOf('examine', './src/compiler/examine.ts', 1),
          chunkOf('reader', './src/reader/index.ts', 2),
          chunkOf('parse', './src/syntax/parse.ts', 3),
          chunkOf('builder', './src/project/builder.ts', 4),
        ],
      },
    },
  },
  // The runtime keeps its files, so that an app's bundler can drop or defer each one.
  {
    input: [...forBrowsers, ...scriptsIn('src/runtime')],
    external: isPackage,
    platform: 'neutral',
    output: { dir: 'dist', preserveModules: true, preserveModulesRoot: 'src' },
  },
])
