import { dirname, resolve } from 'pathe'
import type { GoodBuild } from '../project/build.ts'
import { loadEsbuild } from '../project/esbuild.ts'
import { statOf } from '../project/probes.ts'

const REQUIRE = `import { createRequire } from 'node:module'; const require = createRequire(import.meta.url);`

export interface Converted {
  readonly code: string
  readonly map: string
  /** The files that went into it. */
  readonly inputs: readonly string[]
}

export const isCommonJsPlugin = ({ model }: GoodBuild, file: string): boolean =>
  model.plugins.some(({ candidate, module }) => module.exportForm !== 'default' && candidate.file === file)

/**
 * A CommonJS plugin, with what it requires, as one ES module: for Rollup and for Vite's dev server, which run no other
 * sort. With `leavesPackages`, Node requires those itself.
 */
export async function asModule(
  file: string,
  { config }: GoodBuild,
  { leavesPackages = false } = {},
): Promise<Converted> {
  const folder = dirname(file)
  const { outputFiles, metafile } = await loadEsbuild().build({
    entryPoints: [file],
    absWorkingDir: folder,
    outfile: `${file}.js`,
    write: false,
    bundle: true,
    format: 'esm',
    platform: config.side === 'client' ? 'browser' : 'node',
    packages: leavesPackages ? 'external' : 'bundle',
    define: config.define,
    conditions: [...config.conditions],
    sourcemap: 'external',
    metafile: true,
    logLevel: 'silent',
  })
  const textOf = (ending: string): string => outputFiles.find(({ path }) => path.endsWith(ending))!.text
  const hasExternals = Object.values(metafile.outputs).some(({ imports }) => imports.length > 0)
  const map: { mappings: string } = JSON.parse(textOf('.js.map'))
  return {
    code: `${hasExternals ? REQUIRE : ''}\n${textOf('.js')}`,
    map: JSON.stringify({ ...map, mappings: `;${map.mappings}` }),
    inputs: Object.keys(metafile.inputs)
      .map((input) => resolve(folder, input))
      .filter(statOf),
  }
}
