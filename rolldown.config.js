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

/**
 * Each chunk has these modules, and all that they import which no earlier chunk has. A module that lands in too heavy a
 * chunk makes all its importers load that, which test/project/loading.test.ts would notice.
 */
const CHUNKS = {
  disk: [
    'project/files',
    'project/findings',
    'project/bytecode',
    'project/esbuild',
    'shared/suggest',
    'shared/slice-id',
    'syntax/language',
    'slicer/source-map',
    'compiler/5-emit/modules/js',
    'diagnostics/catalogue/bundlers',
  ],
  cli: ['cli/main'],
  builder: ['project/builder', 'project/listing', 'project/check', 'compiler/may-cut'],
  answer: ['cli/answer'],
  schemas: ['compiler/json-schemas', 'compiler/3-check/api-version'],
  parse: ['syntax/parse', 'syntax/scopes'],
  reader: ['reader/index'],
  examine: ['compiler/examine'],
  emit: ['compiler/5-emit/modules/index', 'compiler/5-emit/types/index'],
  bundling: [
    'bundlers/rollup/build',
    'bundlers/rollup/hoisting',
    'bundlers/generate',
    'bundlers/aliases',
    'bundlers/platform',
    'bundlers/commonjs',
    'bundlers/vite/spelling',
    'bundlers/vite/surroundings',
  ],
  hooks: ['node/hooks/imports', 'node/hooks/answers', 'node/hooks/guard'],
  plans: ['node/plans'],
}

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
    plugins: [
      lazyDeserializer(),
      cachedChunks(['builder', 'schemas', 'parse', 'reader', 'examine'], './src/project/bytecode.ts'),
    ],
    platform: 'node',
    output: {
      dir: 'dist',
      cleanDir: true,
      banner: creditsOf,
      comments: { jsdoc: false },
      chunkFileNames: 'chunk-[name].js',
      codeSplitting: {
        groups: Object.entries(CHUNKS).map(([name, modules], index) => chunkOf(name, modules, 100 - index)),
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
