import type { BuildOptions, Format } from 'esbuild'
import { resolve } from 'pathe'
import type { Surroundings } from '../../project/build.ts'
import { platformDefaults } from '../platform.ts'

export const formatOf = ({ format, platform }: BuildOptions): Format =>
  format ?? (platform === 'neutral' ? 'esm' : platform === 'node' ? 'cjs' : 'iife')

function nodeEnvOf(options: BuildOptions): Record<string, string> {
  const { platform = 'browser', define = {}, minify, minifyWhitespace, minifyIdentifiers, minifySyntax } = options
  if (platform !== 'browser' || 'process' in define || 'process.env' in define) return {}
  const isMinified = minify || (minifyWhitespace && minifyIdentifiers && minifySyntax)
  return { 'process.env.NODE_ENV': isMinified ? '"production"' : '"development"' }
}

export function surroundingsOf(options: BuildOptions): Surroundings {
  const { platform = 'browser', alias = {} } = options
  const root = resolve(options.absWorkingDir ?? '.')
  const defaults = platformDefaults(platform)
  return {
    root,
    side: defaults.side,
    define: { ...nodeEnvOf(options), ...options.define },
    // The longest name wins, and a path is relative to the working directory.
    alias: Object.entries(alias)
      .sort(([a], [b]) => b.length - a.length)
      .map(([find, target]) => ({ find, replacement: target.startsWith('.') ? resolve(root, target) : target })),
    conditions: [...(defaults.conditions ?? []), ...(options.conditions ?? (platform === 'neutral' ? [] : ['module']))],
    transpiler: 'esbuild',
    mainFields: options.mainFields ?? defaults.mainFields,
    extensions: options.resolveExtensions ?? ['.tsx', '.ts', '.jsx', '.js', '.css', '.json'],
  }
}
