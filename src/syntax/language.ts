/** JSX is allowed in every JavaScript file, as it is under Babel and in many bundlers' set-ups. */
export type Language = 'jsx' | 'ts' | 'tsx'

export const languageOf = (file: string): Language =>
  file.endsWith('.tsx') ? 'tsx' : /\.[cm]?ts$/.test(file) ? 'ts' : 'jsx'
