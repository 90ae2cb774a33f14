import type { ResolvedConfig } from 'vite'
import type { Surroundings } from '../../project/build.ts'

type Environment = ResolvedConfig['environments'][string]

const codeOf = (value: unknown): string => (typeof value === 'string' ? value : (JSON.stringify(value) ?? 'undefined'))

/** A library and a server keep `process.env` for whoever runs them. */
function definitionsOf(config: ResolvedConfig, environment: Environment): Record<string, string> {
  const keepsEnv = environment.keepProcessEnv || (config.command === 'build' && config.build.lib)
  const env = { ...config.env, SSR: environment.consumer === 'server' }
  return Object.fromEntries([
    ...(keepsEnv ? [] : [['process.env.NODE_ENV', JSON.stringify(process.env.NODE_ENV || config.mode)]]),
    ['import.meta.env', JSON.stringify(env)],
    ...Object.entries(env).map(([key, value]) => [`import.meta.env.${key}`, JSON.stringify(value)]),
    ...Object.entries(environment.define ?? {}).map(([key, value]) => [key, codeOf(value)]),
  ])
}

export function surroundingsOf(config: ResolvedConfig, name: string): Surroundings {
  const environment = config.environments[name]!
  const { conditions, mainFields, extensions } = environment.resolve
  const mode = config.isProduction ? 'production' : 'development'
  return {
    root: config.root,
    side: environment.consumer,
    define: definitionsOf(config, environment),
    alias: config.resolve.alias.map(({ find, replacement }) => ({ find, replacement })),
    conditions: conditions.map((condition) => (condition === 'development|production' ? mode : condition)),
    mainFields: [...mainFields, 'main'],
    extensions,
    transpiler: 'rolldown',
  }
}
