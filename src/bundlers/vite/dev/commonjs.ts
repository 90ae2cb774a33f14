import { build } from 'esbuild'
import { dirname, resolve } from 'pathe'
import type { Surroundings } from '../../../project/build.ts'
import { statOf } from '../../../project/probes.ts'
import type { Loaded } from '../../supply.ts'

const REQUIRE = `import { createRequire } from 'node:module'; const require = createRequire(import.meta.url);`

/** Vite's dev server runs CommonJS only from installed packages, so a plugin of the project is made an ES module. */
export async function asModule(
  file: string,
  { side, define, conditions = [] }: Surroundings,
): Promise<Loaded & { readonly inputs: readonly string[] }> {
  const folder = dirname(file)
  const { outputFiles, metafile } = await build({
    entryPoints: [file],
    absWorkingDir: folder,
    outfile: `${file}.js`,
    write: false,
    bundle: true,
    format: 'esm',
    sourcemap: 'external',
    metafile: true,
    logLevel: 'silent',
    define,
    conditions: [...conditions],
    ...(side === 'server' && { platform: 'node', packages: 'external', banner: { js: REQUIRE } }),
  })
  const textOf = (ending: string): string => outputFiles.find(({ path }) => path.endsWith(ending))!.text
  const inputs = Object.keys(metafile.inputs).map((input) => resolve(folder, input))
  return { code: textOf('.js'), map: textOf('.js.map'), inputs: inputs.filter(statOf) }
}
