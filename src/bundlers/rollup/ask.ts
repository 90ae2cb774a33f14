import type { OutputOptions, PluginContext } from 'rolldown'
import type { AskBundler } from '../../project/build.ts'

export const isCommonJs = ({ format }: OutputOptions = {}): boolean => format === 'cjs' || format === 'commonjs'

/** For Rolldown, and so for Vite's builds. */
export const askRolldown =
  (context: PluginContext, output: OutputOptions | undefined): AskBundler =>
  async ({ specifier, importer, by }) => {
    const kind = by === 'require' ? 'require-call' : 'import-statement'
    const found = await context.resolve(specifier, importer, { kind })
    if (!found) return undefined
    const { id, external } = found
    return external ? { type: 'external', id, by: isCommonJs(output) ? 'require' : by } : { type: 'bundled', id }
  }

/** Rollup knows no `require`, names its outputs only after the build, and leaves out what no plugin resolves. */
export const askRollup =
  (context: PluginContext): AskBundler =>
  async ({ specifier, importer, by }) => {
    if (by === 'require') return undefined
    const { id, external } = (await context.resolve(specifier, importer)) ?? { id: specifier, external: true }
    return external ? { type: 'external', id, by } : { type: 'bundled', id }
  }
