import { normalize } from 'pathe'
import type { Compiler } from 'webpack'
import type { Surroundings } from '../../project/build.ts'
import { isRecord } from '../../shared/json.ts'
import { aliasesOf, extensionAliasOf } from '../aliases.ts'

type Definition = readonly [key: string, code: string]

/** A string is code, and an object defines each of its members. What is computed for each module stays unknown. */
function flatten(key: string, value: unknown): Definition[] {
  if (typeof value === 'string') return [[key, value]]
  if (value === null || !['object', 'function'].includes(typeof value)) return [[key, String(value)]]
  if (!isRecord(value) || Object.getPrototypeOf(value) !== Object.prototype) return []
  return Object.entries(value).flatMap(([name, member]) => flatten(key ? `${key}.${name}` : name, member))
}

function definitionsOf(plugin: unknown, { webpack }: Compiler): Definition[] {
  if (plugin instanceof webpack.EnvironmentPlugin) {
    return plugin.keys.map((key) => {
      const value = process.env[key] ?? plugin.defaultValues[key]
      return [`process.env.${key}`, JSON.stringify(value) ?? 'undefined']
    })
  }
  if (!(plugin instanceof webpack.DefinePlugin)) return []
  // Rspack's plugin keeps only the arguments that it was made with.
  return flatten('', plugin.definitions ?? (plugin as { _args?: unknown[] })._args?.[0])
}

function modeDefinitions(compiler: Compiler): Record<string, unknown> {
  const { mode, optimization } = compiler.options
  if (!optimization.nodeEnv) return {}
  const nodeEnv = JSON.stringify(optimization.nodeEnv)
  const isDevelopment = mode === 'development'
  const env = { MODE: nodeEnv, DEV: isDevelopment, PROD: !isDevelopment, SSR: sideOf(compiler) === 'server' }
  return { 'process.env.NODE_ENV': nodeEnv, 'import.meta.env': 'rspack' in compiler ? {} : env }
}

/** A target that is both, as Electron's renderer is, or neither, has no side. */
function sideOf({ platform: { web, node } }: Compiler): Surroundings['side'] {
  if (web && !node) return 'client'
  return node && !web ? 'server' : undefined
}

/** The options must have their defaults by now, which is only after all plugins were applied. */
export function surroundingsOf(compiler: Compiler): Surroundings {
  const { resolve, plugins } = compiler.options
  const forImports = (key: 'conditionNames' | 'mainFields' | 'extensions'): string[] =>
    (resolve.byDependency?.esm?.[key] ?? ['...'])
      .flatMap((each) => (each === '...' ? (resolve[key] ?? []) : each))
      .flat()
  const { alias = {} } = resolve
  return {
    root: normalize(compiler.context),
    side: sideOf(compiler),
    // Of two definitions of one key, the first wins.
    define: Object.fromEntries(
      [
        ...plugins.flatMap((plugin) => definitionsOf(plugin, compiler)),
        ...flatten('', modeDefinitions(compiler)),
      ].reverse(),
    ),
    alias: aliasesOf(
      Array.isArray(alias)
        ? alias.map((entry) => [entry.onlyModule ? `${entry.name}$` : entry.name, entry.alias] as const)
        : Object.entries(alias),
    ),
    conditions: forImports('conditionNames').filter((name) => name !== 'import'),
    mainFields: forImports('mainFields'),
    extensions: forImports('extensions'),
    extensionAlias: extensionAliasOf(resolve.extensionAlias),
  }
}
