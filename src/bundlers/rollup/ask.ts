import type { NormalizedInputOptions, OutputOptions, PluginContext } from 'rolldown'
import type { AskBundler } from '../../project/build.ts'

export const isCommonJs = ({ format }: OutputOptions = {}): boolean => format === 'cjs' || format === 'commonjs'

/** For Rolldown, and so for Vite's builds. */
export const askRolldown =
  (context: PluginContext, _: NormalizedInputOptions, output: OutputOptions | undefined): AskBundler =>
  async ({ specifier, importer, by }) => {
    const kind = by === 'require' ? 'require-call' : 'import-statement'
    const found = await context.resolve(specifier, importer, { kind })
    if (!found) return undefined
    const { id, external } = found
    return external ? { type: 'external', id, by: isCommonJs(output) ? 'require' : by } : { type: 'bundled', id }
  }

/** How Rollup's plugins tell each other of a `require`, which Rollup itself doesn't know. */
const AS_REQUIRE = { custom: { 'node-resolve': { isRequire: true } } }

/** Rollup names its outputs only after the build, and leaves out what no plugin resolves. */
export function askRollup(context: PluginContext, { plugins }: NormalizedInputOptions): AskBundler {
  // Without that plugin, CommonJS is ours to convert.
  const followsRequire = plugins.some((plugin) => 'name' in plugin && plugin.name === 'commonjs')
  return async ({ specifier, importer, by }) => {
    if (by === 'require' && !followsRequire) return undefined
    const found = await context.resolve(specifier, importer, by === 'require' ? AS_REQUIRE : undefined)
    const { id, external } = found ?? { id: specifier, external: true }
    return external ? { type: 'external', id, by: 'import' } : { type: 'bundled', id }
  }
}
