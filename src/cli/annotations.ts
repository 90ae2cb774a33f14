import { relative, resolve } from 'pathe'
import type { Diagnostic } from '../diagnostics/diagnostic.ts'
import { printable } from '../shared/text.ts'

const escapeText = (text: string): string => printable(text).replaceAll('%', '%25')

const escapeProperty = (text: string): string => escapeText(text).replaceAll(':', '%3A').replaceAll(',', '%2C')

/** A workflow command, which GitHub Actions shows beside the line. Its paths start at the top of the checkout. */
export function annotationOf({ severity, code, message, hint, file, line, column }: Diagnostic, root: string): string {
  const path = file && relative(process.env.GITHUB_WORKSPACE ?? process.cwd(), resolve(root, file))
  const place = path ? `,file=${escapeProperty(path)},line=${line},col=${column}` : ''
  return `::${severity} title=${code}${place}::${escapeText(message)}${hint ? `%0A${escapeText(hint)}` : ''}`
}
