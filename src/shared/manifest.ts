import type { FileText } from './files.ts'
import { isRecord, parseJson } from './json.ts'

/** The fields of a package.json, or nothing if it is missing or broken. */
export function manifestIn(content: FileText): Record<string, unknown> | undefined {
  const value = content.type === 'text' ? parseJson(content.text).value : undefined
  return isRecord(value) ? value : undefined
}
