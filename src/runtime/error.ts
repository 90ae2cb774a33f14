export type PluginErrorCode =
  | 'UNKNOWN_EXTENSION'
  | 'NOT_STARTED'
  | 'ALREADY_STARTED'
  | 'LOAD_FAILED'
  | 'PLUGIN_FAILED'
  | 'PLUGIN_TIMEOUT'
  | 'INVALID_OPTIONS'
  | 'INVALID_MANIFEST'
  | 'DATA_MISMATCH'

export interface PluginErrorDetails {
  readonly plugin?: string
  readonly extension?: string
  readonly cause?: unknown
}

/** What the registry throws at run time. */
export class PluginError extends Error {
  declare readonly code: PluginErrorCode
  /** The name of the plugin at fault, if one is. */
  declare readonly plugin?: string
  /** The id of the extension at fault, if one is. */
  declare readonly extension?: string
  /** For a command-line host to exit with. */
  declare readonly exitCode: 4

  constructor(code: PluginErrorCode, message: string, details?: PluginErrorDetails) {
    super(message)
    Object.assign(this, { name: 'PluginError', code, exitCode: 4, ...details })
  }
}

/** Says what a plugin, or one of its extensions, did. */
export function failure(code: PluginErrorCode, what: string, details: PluginErrorDetails): PluginError {
  const reason = (details.cause as Error | undefined)?.message ?? details.cause
  const end = typeof reason === 'string' ? `: ${reason}` : '.'
  return new PluginError(code, `"${details.extension ?? details.plugin}" ${what}${end}`, details)
}
