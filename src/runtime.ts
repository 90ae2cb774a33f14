export { PluginError, type PluginErrorCode } from './runtime/error.ts'
