export { check, type CheckResult } from './node/check.ts'
export { type LoadedRegistry, loadRegistry } from './node/load-registry.ts'
export type { Diagnostic } from './diagnostics/diagnostic.ts'
