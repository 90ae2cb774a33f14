export { PluginError } from './runtime/error.ts'
