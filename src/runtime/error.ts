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

/** What the registry throws at run time. */
export class PluginError extends Error {
  declare readonly code: PluginErrorCode
  /** The name of the plugin at fault, if one is. */
  declare readonly plugin?: string
  /** The id of the extension at fault, if one is. */
  declare readonly extension?: string
  /** For a command-line host to exit with. */
  declare readonly exitCode: 4

  constructor(code: PluginErrorCode, message: string, plugin?: string, extension?: string, cause?: unknown) {
    const reason = (cause as Error | undefined)?.message ?? cause
    super(typeof reason === 'string' ? `${message}: ${reason}` : message)
    Object.assign(this, { name: 'PluginError', code, plugin, extension, cause, exitCode: 4 })
  }
}
