export { conform, type ConformOptions } from './conformance/index.ts'
export type { CheckResult } from './conformance/result.ts'
